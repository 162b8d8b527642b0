--- Writes the man page to standard output. Its commands and flags are read from the command's own
--- help, so the two cannot differ.
--- Usage: lua manual.lua TEMPLATE GFTUNE VERSION

local template_path, program, version = ...

---@class Help
---@field usage string
---@field prose string[]
---@field sections table<string, string[][]> each row's term and its meaning, by heading

---@param words string
---@return Help
local function read_help(words)
  local pipe = assert(io.popen(("'%s' %s --help"):format(program, words)))
  local help = { usage = pipe:read("l"):match("^usage: (.*)"), prose = {}, sections = {} }
  local rows
  for line in pipe:lines() do
    local term, meaning = line:match("^  (.-)  +(.*)")
    if line:find("^%w+:$") then
      rows = {}
      help.sections[line:sub(1, -2)] = rows
    elseif term then
      rows[#rows + 1] = { term, meaning }
    elseif line ~= "" then
      help.prose[#help.prose + 1] = line
    end
  end
  assert(pipe:close())
  return help
end

---@param text string
---@return string
local function roff(text)
  return "\\&" .. text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("%^", "\\(ha")
end

local lines = {}

---@param rows string[][]
---@param known table<string, boolean> the rows to leave out; these are added to it
local function write_rows(rows, known)
  for _, row in ipairs(rows) do
    local key = table.concat(row, "\n")
    if not known[key] then
      lines[#lines + 1] = (".TP\n.B %s\n%s"):format(roff(row[1]), roff(row[2]))
    end
    known[key] = true
  end
end

---@param help Help
---@param shared table<string, boolean> flags that are described elsewhere
local function write_command(help, shared)
  lines[#lines + 1] = ".SS " .. roff(help.usage)
  for _, line in ipairs(help.prose) do
    lines[#lines + 1] = roff(line) .. "\n.br"
  end
  write_rows(help.sections.flags, setmetatable({}, { __index = shared }))
end

local shared = {}
local tune = read_help("tune")
lines[#lines + 1] = ".SH COMMON FLAGS"
write_rows(read_help("doctor").sections.flags, shared)
lines[#lines + 1] = ".SH COMMANDS"
for _, command in ipairs(read_help("").sections.commands) do
  write_command(read_help(command[1]), shared)
end
lines[#lines + 1] = ".SH OPERATIONS"
write_rows(tune.sections.operations, {})
lines[#lines + 1] = ".SH RUNNING AN OPERATION"
local run = read_help("run")
for _, flag in ipairs(run.sections.flags) do
  shared[table.concat(flag, "\n")] = true
end
for _, operation in ipairs(run.sections.operations) do
  write_command(read_help("run " .. operation[1]), shared)
end

local file <close> = assert(io.open(template_path))
local values = { VERSION = version, HELP = table.concat(lines, "\n") }
io.write((file:read("a"):gsub("@(%u+)@", values)))
