-- Drives a headless Neovim as a user would, with the lines that `docs/editors.md` gives, and `qigen` on the PATH.
-- `scripts/editors` runs it: nvim --clean --headless -l editors/neovim/drive.lua

local PATIENCE_MS = 60000

local function await(what, is_done)
  assert(vim.wait(PATIENCE_MS, is_done, 10), "waited in vain for " .. what)
end

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), ("expected %s, found %s"):format(vim.inspect(wanted), vim.inspect(found)))
end

--- Puts the cursor on a text in a line.
local function go_to(line, text)
  vim.api.nvim_win_set_cursor(0, { line, assert(vim.fn.getline(line):find(text, 1, true)) - 1 })
end

local function file_name()
  return vim.fn.expand("%:t")
end

local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(assert(page:match("```lua\n(.-)```"))))()

local folder = vim.fn.tempname() .. "/我的 棋"
vim.fn.mkdir(folder, "p")
vim.fn.writefile({
  "variant 底本 extends xiangqi",
  "zone 大营 = a1..i3",
  "piece horse { 退: step backward, within 大营, quiet }",
}, folder .. "/底本.rules")
vim.fn.writefile({
  "variant 新棋 extends 底本",
  "piece chariot { 𩧢跳: step diagonal, within 大菅, quiet }",
  "piece cannon { 跳: step diagonal, within palace, quiet }",
  'test 斜走 { allows "a1b2" }',
}, folder .. "/新棋.rules")
vim.cmd.edit(vim.fn.fnameescape(folder .. "/新棋.rules"))
local child = vim.api.nvim_get_current_buf()

-- A diagnostic stands at the slip, and its quick fix mends it.
await("a diagnostic", function()
  return #vim.diagnostic.get(child) > 0
end)
local found = vim.diagnostic.get(child)[1]
expect(found.message, "there is no `大菅` in this game\nhelp: did you mean `大营`?")
expect(vim.api.nvim_buf_get_text(child, found.lnum, found.col, found.end_lnum, found.end_col, {}), { "大菅" })
go_to(2, "大菅")
vim.lsp.buf.code_action({ apply = true })
await("the fix", function()
  return #vim.diagnostic.get(child) == 0
end)
expect(vim.fn.getline(2), "piece chariot { 𩧢跳: step diagonal, within 大营, quiet }")

await("the test's result", function()
  local hint = vim.lsp.inlay_hint.get({ bufnr = child })[1]
  return hint ~= nil and hint.inlay_hint.label == "✓ passes"
end)
await("the colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(child, 1, #"piece ") or {})[1]
  return token ~= nil and token.type == "class"
end)

-- In a line that is half typed, the parent's zone is the best completion.
vim.fn.append(4, "piece horse { 𩧢: step forward, to 大")
local client = vim.lsp.get_clients({ bufnr = child })[1]
local line_end = { line = 4, character = vim.str_utfindex(vim.fn.getline(5), client.offset_encoding) }
local params = { textDocument = vim.lsp.util.make_text_document_params(child), position = line_end }
local best = client:request_sync("textDocument/completion", params, PATIENCE_MS, child).result[1]
vim.lsp.util.apply_text_edits({ best.textEdit }, child, client.offset_encoding)
expect(vim.fn.getline(5), "piece horse { 𩧢: step forward, to 大营")

-- A definition in the user's own parent, and one in a bundled game.
for _, case in ipairs({ { 2, "大营", "底本.rules" }, { 3, "palace", "xiangqi.rules" } }) do
  local line, name, parent = unpack(case)
  go_to(line, name)
  vim.lsp.buf.definition()
  await(parent, function()
    return file_name() == parent
  end)
  expect(vim.fn.getline("."):sub(vim.fn.col(".") - #"zone "):match("^zone (%S+)"), name)
  vim.api.nvim_set_current_buf(child)
end

-- A rename changes both files, and the unfinished line too.
go_to(2, "大营")
vim.lsp.buf.rename("中军")
await("the rename", function()
  return vim.fn.getline(2):find("中军") ~= nil
end)
expect(vim.fn.getline(5), "piece horse { 𩧢: step forward, to 中军")
expect(vim.fn.getbufline(folder .. "/底本.rules", 2, 3), {
  "zone 中军 = a1..i3",
  "piece horse { 退: step backward, within 中军, quiet }",
})

print("Neovim " .. tostring(vim.version()) .. " got every answer\n")
