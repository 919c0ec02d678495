// Starts `qigen lsp` for rule files, and again whenever its settings change.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  // Each restart waits for the one before, so that no two servers run at once.
  let restarting = start();
  const listener = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("qigen")) {
      restarting = restarting.then(deactivate).then(start);
    }
  });
  context.subscriptions.push(listener);
  await restarting;
}

async function start() {
  const settings = vscode.workspace.getConfiguration("qigen");
  const command = settings.get("path", "qigen");
  /** @type {string[]} */
  const folders = settings.get("rules", []);
  const args = ["lsp", ...folders.map((folder) => `--rules=${folder}`)];
  client = new LanguageClient("qigen", { command, args }, { documentSelector: [{ language: "qigen" }] });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Install qigen, or check the settings under "qigen".`);
  }
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

module.exports = { activate, deactivate };
