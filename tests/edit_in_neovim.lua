-- Drives `wherefore lsp` through Neovim's own client, on an empty pattern file. $WHEREFORE is the program.

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

local function expect_in(text, wanted)
  assert(text:find(wanted, 1, true), wanted .. " is not in " .. text)
end

local function await_faults(count)
  local has_count = function() return #vim.diagnostic.get(0) == count end
  assert(vim.wait(120000, has_count), vim.inspect(vim.diagnostic.get(0)) .. " should number " .. count)
  return vim.diagnostic.get(0)
end

local function ask(method, line, character)
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    position = { line = line or 0, character = character or 0 },
    options = { tabSize = 4, insertSpaces = true },
  }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000)))
  return answer.result
end

local function edit()
  local config = { name = "wherefore", cmd = { vim.env.WHEREFORE, "lsp" } }
  -- `start` came with Neovim 0.8.
  vim.lsp.buf_attach_client(0, (vim.lsp.start or vim.lsp.start_client)(config))
  vim.api.nvim_buf_set_lines(0, 0, -1, true, {
    "group Material",
    "plan Leap cost 30 {",
    "  Fork(leap, _, _)",
    '    say "𝕏", leap.from in knigts',
    "    play  leap",
    "}",
  })

  -- Neovim counts bytes, and the protocol UTF-16 units.
  local fault = await_faults(1)[1]
  expect({ fault.lnum, fault.col, fault.end_col }, { 3, 29, 35 })
  expect_in(fault.message, "did you mean `knights`?")
  vim.api.nvim_buf_set_text(0, 3, 33, 3, 33, { "h" })
  await_faults(0)

  expect_in(ask("hover", 2, 3).contents.value, "pattern Fork(")
  expect_in(ask("hover", 4, 11).contents.value, "leap: Move")
  local labels = vim.tbl_map(function(item) return item.label end, ask("completion", 3, 19))
  expect({ vim.tbl_contains(labels, "victim"), vim.tbl_contains(labels, "knights") }, { true, false })

  local fork = ask("definition", 2, 3)[1]
  expect_in(vim.fn.readfile(vim.uri_to_fname(fork.uri))[fork.range.start.line + 1], "pattern Fork(")

  vim.lsp.util.apply_text_edits(ask("formatting"), vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd("write")
end

local is_done, fault = xpcall(edit, debug.traceback)
io.stderr:write(fault or "")
vim.cmd(is_done and "quitall!" or "cquit")
