--- What a user's Lua file declares, checked. docs/own-kernels.md describes each key, and
--- runtime/ops/own/own.h the definition that holds the file.

local Script = require("templates.own.script")
local failure = require("gen.failure")
local settings = require("gen.settings")

---@class OwnBuffer
---@field name string
---@field role string
---@field type? string
---@field per_item? integer
---@field extra? integer
---@field file? string

---@class Declaration
---@field field? string
---@field size? integer
---@field check_sizes? integer[]
---@field buffers OwnBuffer[]
---@field numbers? { name: string, value: integer }[]
---@field axes? Axis[]
---@field forbid? fun(variant: Variant): any
---@field shared_bytes? integer|fun(variant: Variant, element_bytes: integer): any

---@class Definition
---@field name string
---@field script Script
---@field kernel string the kernel text
---@field declared Declaration
---@field inputs string the hashes of the files that its buffers are tuned on

local declaration = {}

local USUAL_SIZE = 1 << 24
local USUAL_CHECK_SIZES = { 4333, 1, 31, 33, 237, 1024 }

---@param about string
---@param test fun(value: any): any
---@return Rule
local function optional(about, test)
  return { about = about, test = test }
end

---@param rule Rule
---@return Rule
local function required(rule)
  return { about = rule.about, test = rule.test, required = true }
end

---@param least integer
---@param log_most integer
---@return Rule
local function whole(least, log_most)
  return optional(("a whole number from %d to 2^%d"):format(least, log_most), function(value)
    return math.type(value) and value % 1 == 0 and value >= least and value <= 2 ^ log_most
  end)
end

---@param about string
---@param pattern string
---@param longest integer
---@return Rule
local function text(about, pattern, longest)
  return optional(about, function(value)
    return type(value) == "string" and #value <= longest and value:find(pattern)
  end)
end

---@param ... string
---@return Rule
local function one_of(...)
  local words, allowed = { ... }, {}
  for _, word in ipairs(words) do
    allowed[word] = true
  end
  return optional('one of "' .. table.concat(words, '", "') .. '"', function(value)
    return allowed[value]
  end)
end

---@param least integer
---@param most integer
---@param item? Rule
---@return Rule
local function list(least, most, item)
  local about = ("a list of %d to %d entries"):format(least, most)
  return optional(item and about .. ", each " .. item.about or about, function(value)
    local sound = type(value) == "table" and #value >= least and #value <= most
    for key, entry in pairs(sound and value or {}) do
      sound = sound and math.type(key) == "integer" and (not item or item.test(entry))
    end
    return sound
  end)
end

local IDENTIFIER = text("a C identifier of up to 48 characters", "^[%a_][%w_]*$", 48)
local WORD = text("a lower-case word of up to 24 characters", "^%l[%l%d_]*$", 24)
local FUNCTION = optional("a function", function(value)
  return type(value) == "function"
end)
local AXIS_VALUE = optional("an integer from 0 up or a lower-case word", function(value)
  return math.type(value) == "integer" and value >= 0 or WORD.test(value)
end)

local FILE_RULES = {
  field = text("a field's name or modulus", "^[%w^+ :-]+$", 260),
  size = whole(1, 40),
  check_sizes = list(1, 16, whole(1, 20)),
  buffers = required(list(1, 16)),
  numbers = list(0, 16),
  axes = list(0, 12),
  forbid = FUNCTION,
  shared_bytes = optional("a whole number or a function", function(value)
    return whole(0, 30).test(value) or FUNCTION.test(value)
  end),
}

local OTHER_FORMATS = { csv = true, hex = true, json = true, npy = true, npz = true, txt = true }
local RAW_FILE = optional("the path of a raw binary file, not text or NumPy's", function(value)
  return type(value) == "string"
    and value:find("^[^%c]+$")
    and not OTHER_FORMATS[value:lower():match("%.(%w+)$")]
end)

local BUFFER_RULES = {
  name = required(IDENTIFIER),
  role = required(one_of("input", "output", "in_place", "consumed")),
  type = one_of("element", "u8", "u16", "u32", "u64"),
  per_item = whole(0, 30),
  extra = whole(0, 40),
  file = RAW_FILE,
}

local NUMBER_RULES = { name = required(IDENTIFIER), value = required(whole(0, 62)) }

local AXIS_RULES = {
  name = required(WORD),
  values = required(list(1, 64, AXIS_VALUE)),
  default = AXIS_VALUE,
  plain = AXIS_VALUE,
  group = WORD,
}

--- Checks each entry of a list, and that no two have one name.
---@param script Script
---@param key string
---@param entries table[]?
---@param rules table<string, Rule>
---@param taken table<string, boolean>
local function check_entries(script, key, entries, rules, taken)
  for _, entry in ipairs(entries or {}) do
    local name = type(entry) == "table" and entry.name
    local clues = { key, type(name) == "string" and name or nil }
    script:check(entry, "an entry of " .. key, rules, clues)
    if taken[name] then
      script:refuse(clues, "the name %s is taken: choose another", name)
    end
    taken[entry.name] = true
  end
end

--- The keywords of C and C++ that could pass for names. A C compiler would let some by on `host`.
local KEYWORDS = [[
  and auto bool break case catch char class const default delete do double else false float for
  friend if inline int long namespace new not operator or private protected public register restrict
  return short signed static struct switch template this throw true try union unsigned using virtual
  void while xor ]]

--- The names that a buffer or a number cannot have.
---@return table<string, boolean>
local function reserved_members()
  local reserved = { size = true }
  for keyword in KEYWORDS:gmatch("%l+") do
    reserved[keyword] = true
  end
  return reserved
end

--- What the launch needs of the axes that it reads.
local LAUNCH_VALUES = {
  block = optional("multiples of 32 up to 1024", function(value)
    return whole(32, 10).test(value) and value % 32 == 0
  end),
  items = optional("numbers from 1 to 1024", whole(1, 10).test),
  waves = optional('numbers from 1 to 1024, or "all"', function(value)
    return whole(1, 10).test(value) or value == "all"
  end),
}

---@param script Script
---@param axis Axis
local function check_axis_values(script, axis)
  local rule, offered = LAUNCH_VALUES[axis.name], {}
  for _, value in ipairs(axis.values --[[@as AxisValue[] ]]) do
    offered[value] = true
    if rule and not rule.test(value) then
      script:refuse({ "axes", axis.name }, "the values of %s must be %s", axis.name, rule.about)
    end
  end
  for _, key in ipairs({ "default", "plain" }) do
    if axis[key] and not offered[axis[key]] then
      script:refuse({ "axes", axis.name, key }, "%s must be one of the axis's values", key)
    end
  end
end

---@param script Script
---@param buffers OwnBuffer[]
local function check_buffers(script, buffers)
  local has_result = false
  for _, buffer in ipairs(buffers) do
    has_result = has_result or buffer.role == "output" or buffer.role == "in_place"
    if buffer.per_item == 0 and (buffer.extra or 0) == 0 and not buffer.file then
      script:refuse({ "buffers", buffer.name }, "%s is empty: give it `extra`", buffer.name)
    end
  end
  if not has_result then
    script:refuse({ "buffers" }, 'variants are compared by an "output" or "in_place": declare one')
  end
end

--- Files suit one size, and nothing puts them back after a run.
---@param script Script
---@param declared Declaration
local function check_files(script, declared)
  for _, buffer in ipairs(declared.buffers) do
    local clues = { "buffers", buffer.name }
    if buffer.file and buffer.role ~= "input" then
      script:refuse(clues, '%s has a file, so its role must be "input"', buffer.name)
    elseif buffer.file and (not declared.size or declared.check_sizes) then
      script:refuse(clues, "%s has a file: give the size it suits, and no check_sizes", buffer.name)
    end
  end
end

---@param name string
---@param kernel string
local function check_kernel(name, kernel)
  local include = ("\n" .. kernel):find('\n#include "')
  if include then
    local line = select(2, kernel:sub(1, include - 1):gsub("\n", "")) + 1
    failure.argument("%s.cu:%d: a kernel is stored whole, so it cannot include files", name, line)
  elseif not kernel:find("%f[%w_]kernel%s*%(") then
    failure.argument("%s.cu:1: define `DEVICE void kernel(const Arguments *arguments)`", name)
  end
end

--- Splits a definition, and runs and checks its Lua file.
---@param definition string
---@return Definition
function declaration.read(definition)
  local manifest, files = definition:match("^([^\n]*)\n(.*)$")
  local name, split = manifest:match("name=([^,]*)"), settings.parse(manifest).script_bytes
  local script = Script.new(name .. ".lua", files:sub(1, split))
  local declared = script:run()
  script:check(declared, "what the file returns", FILE_RULES, {})
  local members = reserved_members()
  check_entries(script, "buffers", declared.buffers, BUFFER_RULES, members)
  check_entries(script, "numbers", declared.numbers, NUMBER_RULES, members)
  local arithmetic_axes = { clmul = true, karatsuba = true, reduce = true, steps = true }
  check_entries(script, "axes", declared.axes, AXIS_RULES, arithmetic_axes)
  for _, axis in ipairs(declared.axes or {}) do
    check_axis_values(script, axis)
  end
  check_buffers(script, declared.buffers)
  check_files(script, declared)
  check_kernel(name, files:sub(split + 1))
  local inputs = {}
  for hash in manifest:gmatch(",file=%d+ %d+ (%x+)") do
    inputs[#inputs + 1] = hash
  end
  return {
    name = name,
    script = script,
    kernel = files:sub(split + 1),
    declared = declared,
    inputs = table.concat(inputs, " "),
  }
end

--- A buffer's length for each item, and beside that. One that only its file gives has neither.
---@param buffer OwnBuffer
---@return integer per_item
---@return integer extra
function declaration.length(buffer)
  return buffer.per_item or (buffer.file and not buffer.extra and 0 or 1), buffer.extra or 0
end

--- A line for each buffer: its file, if it has one.
---@param _ nil
---@param draft string
---@return string
function declaration.list_files(_, draft)
  local lines = {}
  for index, buffer in ipairs(declaration.read(draft).declared.buffers) do
    lines[index] = buffer.file or ""
  end
  return table.concat(lines, "\n")
end

--- Completes the manifest of a definition that has only its name, script_bytes and files.
---@param _ nil
---@param draft string
---@return string definition
function declaration.define(_, draft)
  local declared = declaration.read(draft).declared
  local manifest, files = draft:match("^([^\n]*)\n(.*)$")
  local parts = { manifest, "field=" .. (declared.field or "gf128") }
  parts[#parts + 1] = ("size=%d"):format(declared.size or USUAL_SIZE)
  for _, size in ipairs(declared.check_sizes or USUAL_CHECK_SIZES) do
    parts[#parts + 1] = ("check=%d"):format(size)
  end
  for _, buffer in ipairs(declared.buffers) do
    local kind = ("%s %s %s"):format(buffer.name, buffer.role, buffer.type or "element")
    parts[#parts + 1] = ("buffer=%s %d %d"):format(kind, declaration.length(buffer))
  end
  for _, number in ipairs(declared.numbers or {}) do
    parts[#parts + 1] = ("number=%s %d"):format(number.name, number.value)
  end
  return table.concat(parts, ",") .. "\n" .. files
end

--- The file and line that give a definition's field, which only the runtime can check.
---@param _ nil
---@param definition string
---@return string
function declaration.locate_field(_, definition)
  local script = declaration.read(definition).script
  return ("%s:%d"):format(script.file, script:line_of({ "field" }))
end

return declaration
