-- What a writer does in Neovim. It runs as a coroutine, so that Neovim reads keys between the steps.
local TIMEOUT = 300 -- Seconds. The first run downloads the models.

local function sleep(milliseconds)
  local session = coroutine.running()
  vim.defer_fn(function() coroutine.resume(session) end, milliseconds)
  coroutine.yield()
end

local function wait_until(what, condition)
  local deadline = os.time() + TIMEOUT
  while not condition() do
    assert(os.time() < deadline, 'timed out waiting for ' .. what)
    sleep(50)
  end
end

local function wait_for_underlines(words)
  wait_until('underlines on: ' .. words, function()
    local underlined = vim.tbl_map(function(d)
      return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    end, vim.diagnostic.get(0, { lnum = 0 }))
    return table.concat(underlined, ' ') == words
  end)
end

local function act_on(word, filter)
  vim.fn.search(word)
  vim.lsp.buf.code_action({ filter = filter, apply = true })
end

local function session()
  wait_for_underlines('recieve tommorow')
  act_on('recieve', function(action) return action.isPreferred end)
  wait_for_underlines('tommorow')
  act_on('tommorow', function(action) return action.title:find("project's dictionary") end)
  wait_for_underlines('')

  vim.o.completeopt = 'menuone'
  vim.api.nvim_input('GA necc')
  wait_until('the completion menu', function()
    -- The server offers nothing until its model has loaded.
    if vim.fn.pumvisible() == 0 then
      vim.api.nvim_input('<C-x><C-o>')
      sleep(4000)
    end
    return vim.fn.pumvisible() == 1
  end)
  vim.api.nvim_input('<C-y><Esc>:wq<CR>')
end

coroutine.wrap(function()
  local ok, failure = pcall(session)
  if not ok then
    io.stderr:write(failure, '\n', vim.inspect(vim.diagnostic.get(0)))
    vim.cmd.cquit()
  end
end)()
