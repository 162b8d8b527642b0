--- The functions of one prime field and variant, for gen.arithmetic.writer.

local Method = require("gen.prime.method")
local big = require("gen.prime.big")
local counts = require("gen.ir.counts")
local emit = require("gen.prime.emit")
local functions = require("gen.prime.functions")
local integer = require("gen.prime.integer")
local proof = require("gen.prime.proof")
local settings = require("gen.settings")

---@class PrimeRoutine: Routine
---@field definition PrimeFunction
---@field library PrimeLibrary
---@field outputs Integer[]?
---@field arguments any[]
---@field statements string[]?

---@class PrimeLibrary: Library
---@field method PrimeMethod
---@field private routines table<string, PrimeRoutine|false>
local Library = {}
Library.__index = Library

--- Types that are one word of memory. The others are structures of 32-bit words.
local WHOLE = { Element = true, Loose = true }

local ELEMENT = [[
#include "templates/prelude/words.h"

#define FIELD_DEGREE %d
#define ELEMENT_BYTES %d
#define ELEMENT_WORDS 1

typedef u%d Word;

/* An element of %s, as it lies in memory: %s. */
typedef struct {
  Word word[1];
} Element;
]]

local STRUCTURES = {
  Factor = "An element, prepared for many products.",
  Lazy = "A number that is congruent to an element, and small enough for a transform's sums.",
  Unreduced = ("A sum of up to 2^%d products that has yet to be reduced."):format(
    functions.LOG_MOST_PRODUCTS
  ),
}

---@param field PrimeField
---@param variant Variant
---@return PrimeLibrary
function Library.new(field, variant)
  local method = Method.new(field, variant)
  return setmetatable({ method = method, prefix = "gf_", routines = {} }, Library)
end

--- The 32-bit words of each part of a type.
---@param type string
---@return integer
function Library:width(type)
  if WHOLE[type] or type == "Factor" then
    return self.method.field.word_bits // 32
  end
  return functions.parts(self.method, type, true)[1]:width()
end

--- The inputs that stand for a C variable.
---@param type string
---@param name string
---@return Integer[]
function Library:inputs(type, name)
  local parts, width = functions.parts(self.method, type), self:width(type)
  for index, part in ipairs(parts) do
    part.words = {}
    for i = 1, part:width() do
      local halves = { "low32(%s.word[0])", "high32(%s.word[0])" }
      local format = WHOLE[type] and width == 2 and halves[i] or "%s.word[%d]"
      part.words[i] = format:format(name, (index - 1) * width + i - 1)
    end
  end
  return parts
end

--- What a function's `build` gets for a parameter.
---@param type string
---@param name string
---@param length integer?
---@return Integer|Integer[]
function Library:argument(type, name, length)
  local list = {}
  for i = 1, length or 0 do
    list[i] = self:inputs(type, ("%s[%d]"):format(name, i - 1))[1]
  end
  list = length and list or self:inputs(type, name)
  return (length or type == "Factor") and list or list[1]
end

--- Appends the statements that hand back a circuit's results.
---@param statements string[]
---@param type string
---@param results string[][]
---@param is_array boolean
local function add_results(statements, type, results, is_array)
  statements[#statements + 1] = not is_array and type .. " result;" or nil
  for index, words in ipairs(results) do
    local name = is_array and ("out[%d]"):format(index - 1) or "result"
    local first = is_array and 0 or (index - 1) * #words
    for i, word in ipairs(WHOLE[type] and { emit.joined(words) } or words) do
      table.insert(statements, ("%s.word[%d] = %s;"):format(name, first + i - 1, word))
    end
  end
  statements[#statements + 1] = not is_array and "return result;" or nil
end

---@param routine PrimeRoutine
---@param type string of its result
function Library:build_circuit(routine, type)
  local method, definition = self.method, routine.definition
  local built = definition.build(method, table.unpack(routine.arguments))
  routine.outputs = built.operation and { built } or built
  local widths, width = {}, self:width(type)
  for i in ipairs(routine.outputs) do
    widths[i] = width
  end
  local statements, results, total = emit.statements(routine.outputs, widths, method)
  add_results(statements, type, results, definition.length ~= nil)
  routine.statements, routine.counts = statements, total
end

--- Builds a function that the library does not keep. `Library:routine` is the usual way.
---@param name string without its prefix
---@param definition PrimeFunction
---@return PrimeRoutine
function Library:build(name, definition)
  local result, list = definition.signature:match("^(%w+) %((.*)%)$")
  local routine = { name = self.prefix .. name, definition = definition, library = self }
  routine.result, routine.parameters, routine.arguments = result, {}, {}
  routine.callees, routine.counts = {}, counts.none()
  for type, parameter in list:gmatch("(%w+) (%w+)") do
    table.insert(routine.arguments, self:argument(type, parameter, definition.length))
    table.insert(routine.parameters, { name = parameter, type = type })
  end
  if definition.length then
    local input = { type = "const " .. routine.parameters[1].type, name = "*in" }
    routine.result, routine.parameters = "void", { { type = result, name = "*out" }, input }
  end
  if definition.build then
    self:build_circuit(routine, result)
  end
  local calls = {}
  for callee in (definition.body or ""):gmatch("gf_([%w_]+)") do
    calls[callee] = definition.calls and definition.calls[callee] or 1
  end
  for i, callee in ipairs(settings.names(calls)) do
    routine.callees[i] = self:routine(callee)
    counts.add(routine.counts, routine.callees[i].counts, calls[callee])
  end
  return routine
end

--- The function of this name, if there is one.
---@param name string without its prefix
---@return PrimeRoutine?
function Library:routine(name)
  if self.routines[name] == nil then
    local definition = functions.find(self.method, name)
    self.routines[name] = definition and self:build(name, definition) or false
  end
  return self.routines[name] or nil
end

--- Proves a circuit, and returns its statements.
---@param routine PrimeRoutine
---@return string[]
function Library:proved_statements(routine)
  local method, definition, claims = self.method, routine.definition, {}
  local type = definition.signature:match("^%w+")
  local ranges = functions.parts(method, type, true)
  if type == "Element" then
    ranges = { integer.input(big.of(0), method.field.prime - 1) }
  end
  for i in ipairs(routine.outputs) do
    local terms = definition.claim(method, i, table.unpack(routine.arguments))
    claims[i] = { range = ranges[definition.length and 1 or i], terms = terms }
  end
  proof.check(method.field.residues, routine.outputs, claims)
  return table.move(routine.statements, 1, #routine.statements, 1, {})
end

--- The field's macros, and the definitions of the types that are used.
---@param used table<string, boolean>
---@return string[]
function Library:types(used)
  local field = self.method.field
  local form = field.form_bits > 0 and ("x 2^%d mod p"):format(field.form_bits) or "an integer"
  local parts = { ELEMENT:format(field.degree, field.bytes, field.word_bits, field.name, form) }
  if used.Loose then
    parts[2] = "/* A word that is congruent to an element. */\ntypedef Element Loose;\n"
  end
  for _, type in ipairs(settings.names(STRUCTURES)) do
    if used[type] then
      local words = self:width(type) * #functions.parts(self.method, type)
      local alignment = type == "Factor" and ("ALIGNED(%d) "):format(4 * words) or ""
      local format = "/* %s */\ntypedef struct %s{\n  u32 word[%d];\n} %s;\n"
      table.insert(parts, format:format(STRUCTURES[type], alignment, words, type))
    end
  end
  return parts
end

return Library
