-- Prints the first error of a rule file with the text that it underlines, then renames a list and saves.
vim.cmd.edit("rules/main.rules")
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
assert(vim.wait(90000, function() return #errors() > 0 end), "no findings came")
local found = errors()[1]
local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
io.stdout:write(found.code .. " " .. text[1])

vim.fn.search("@absent")
vim.lsp.buf.rename("否定")
assert(vim.wait(60000, function() return vim.bo.modified end), "nothing was renamed")
vim.cmd("wall")
vim.cmd("qall")
