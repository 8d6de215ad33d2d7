-- Save as ~/.config/nvim/lsp/corrigo.lua, and put vim.lsp.enable('corrigo') in init.lua.
return {
  cmd = { 'corrigo-ls' },
  filetypes = { 'text', 'markdown', 'tex', 'rst', 'html', 'typst', 'asciidoc', 'org', 'gitcommit', 'mail' },
  root_markers = { 'corrigo.toml', '.git' },
}
