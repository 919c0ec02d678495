// The TextMate grammar, run by the same libraries as in VS Code.

const assert = require("node:assert/strict");
const { readFileSync, readdirSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const GRAMMAR = join(__dirname, "../syntaxes/qigen.tmLanguage.json");
const VARIANTS = join(__dirname, "../../../variants");

const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR),
});

/**
 * Each token of a line that is not blank, with the first two parts of its scope.
 * @param {string} line
 */
async function tokenise(line) {
  const grammar = await registry.loadGrammar("source.qigen");
  assert(grammar);
  const tokens = grammar.tokenizeLine(line, textmate.INITIAL).tokens.map((token) => ({
    text: line.slice(token.startIndex, token.endIndex).trim(),
    scope: token.scopes[1]?.split(".").slice(0, 2).join("."),
  }));
  return tokens.filter((token) => token.text);
}

test("each sort of token gets its scope", async () => {
  /** @type {[line: string, text: string, scope: string][]} */
  const samples = [
    ['piece 马 N "#" { 跳: step forward }', "piece", "storage.type"],
    ['piece 马 N "#" { 跳: step forward }', "马", "entity.name"],
    ['piece 马 N "#" { 跳: step forward }', "N", "constant.character"],
    ['piece 马 N "#" { 跳: step forward }', '"#"', "string.quoted"],
    ['piece 马 N "#" { 跳: step forward }', "跳", "entity.name"],
    ['piece 马 N "#" { 跳: step forward }', "forward", "support.constant"],
    ["  drop: from hand # to do", "drop", "entity.name"],
    ["  drop: from hand # to do", "hand", "keyword.control"],
    ["  drop: from hand # to do", "# to do", "comment.line"],
    ["lines cross = d1-e2", "e2", "constant.other"],
    ["board 9x10 points", "9x10", "constant.numeric"],
    ["remove move-limit, pawn's no-return", "move-limit", "variable.other"],
    ["remove move-limit, pawn's no-return", "no-return", "variable.other"],
    ["end odd: no moves->loss", "moves", "keyword.control"],
  ];
  for (const [line, text, scope] of samples) {
    const token = (await tokenise(line)).find((token) => token.text === text);
    assert.equal(token?.scope, scope, `${text} in ${line}`);
  }
});

test("in the bundled games only punctuation has no scope, and each statement opens as one", async () => {
  const files = readdirSync(VARIANTS, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".rules"));
  assert(files.length > 0);
  for (const file of files) {
    for (const line of readFileSync(join(VARIANTS, file), "utf8").split("\n")) {
      const tokens = await tokenise(line);
      for (const token of tokens.filter((token) => !token.scope)) {
        assert.match(token.text, /^[\s{}(),:]+$/, `${file}: ${line}`);
      }
      if (/^\w/.test(line)) {
        assert.match(tokens[0]?.scope ?? "", /^(storage|keyword|entity)/, `${file}: ${line}`);
      }
    }
  }
});
