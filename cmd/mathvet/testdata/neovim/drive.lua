-- Does what an author would to the note that is open, and saves it. Any error ends Neovim with status 1.
local function await(what, holds)
  assert(vim.wait(60000, holds, 10), 'gave up waiting for ' .. what)
end

local function ask(method, params)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 60000)))
  return assert(answer.result, method .. ': ' .. vim.inspect(answer))
end

local function hover(line, column)
  vim.api.nvim_win_set_cursor(0, { line + 1, column })
  return ask('textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16')).contents.value
end

local function drive()
  if vim.lsp.config then
    dofile('init.lua')
  else -- before 0.11
    vim.lsp.buf_attach_client(0, vim.lsp.start_client({ cmd = { 'mathvet', 'lsp' }, root_dir = vim.fn.getcwd() }))
  end
  local published = 0
  local publish = vim.lsp.handlers['textDocument/publishDiagnostics']
  vim.lsp.handlers['textDocument/publishDiagnostics'] = function(...)
    publish(...)
    published = published + 1
  end
  await('the first check', function() return published > 0 end)
  assert(#vim.diagnostic.get(0) == 0, 'the correct note has ' .. vim.inspect(vim.diagnostic.get(0)))

  local line = vim.fn.search('+ BA', 'n') - 1
  local text = vim.fn.getline(line + 1)
  local sign, equals = text:find('+ BA', 1, true) - 1, text:find('=', 1, true) - 1
  assert(hover(line, equals):find('^proved'), hover(line, equals))
  assert(hover(line, sign + 2):find('^B: a matrix'), hover(line, sign + 2))

  vim.api.nvim_buf_set_text(0, line, sign, line, sign + 1, { '-' })
  await('the finding', function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.lnum == line and found.col == sign and found.end_col == sign + 1, vim.inspect(found))
  assert(found.severity == vim.diagnostic.severity.ERROR and found.message:find('the left side is'), vim.inspect(found))
  assert(hover(line, equals):find('^refuted'), hover(line, equals))

  local params = vim.lsp.util.make_range_params(0, 'utf-16')
  params.context = { diagnostics = {} }
  local repair = ask('textDocument/codeAction', params)[1]
  assert(repair.isPreferred, vim.inspect(repair))
  vim.lsp.util.apply_workspace_edit(repair.edit, 'utf-16')
  await('the finding to go', function() return #vim.diagnostic.get(0) == 0 end)
  assert(vim.fn.getline(line + 1) == text, vim.fn.getline(line + 1))
  vim.cmd('write done')
end

local ok, why = pcall(drive)
if not ok then
  io.stderr:write(why .. '\n')
end
vim.cmd(ok and 'qall!' or 'cquit!')
