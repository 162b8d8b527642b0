--- The functions of one field and variant, each built when it is first asked for.

local circuit = require("gen.ir.circuit")
local counts = require("gen.ir.counts")
local functions = require("gen.arithmetic.functions")
local node = require("gen.ir.node")
local packed = require("gen.arithmetic.packed")
local passes = require("gen.ir.passes")
local sliced = require("gen.arithmetic.sliced")
local teams = require("gen.arithmetic.teams")
local tower = require("gen.arithmetic.tower")
local wide = require("gen.arithmetic.wide")
local working = require("gen.arithmetic.working")

---@class Parameter
---@field name string
---@field type string
---@field words Wide its inputs

--- A definition, built.
---@class Routine
---@field name string as C knows it
---@field definition FieldFunction
---@field library Library
---@field result string its type
---@field parameters Parameter[]
---@field outputs Node[]? a circuit's, after the passes
---@field schedule Node[]? what to compute first
---@field callees Routine[]
---@field counts Counts of one call, its callees included
---@field text string? its statements, once it has been proved

---@class Library
---@field method Method
---@field prefix string of its functions' names
---@field polynomial Library where a tower works out its products; in any other basis, itself
---@field private routines table<string, Routine|false>
local Library = {}
Library.__index = Library

local library = {}

--- Types that are a plain u64 in C.
library.SCALARS = { u64 = true, Packed = true }

---@param type string
---@return integer
function library.word_bits(type)
  return type == "Sliced" and 32 or 64
end

--- Types whose words are laid out by the function that makes them.
local MADE_BY = {
  Unreduced = function(self)
    return self.method:parts(self:inputs("Element", "a"), self:inputs("Element", "b"))
  end,
  Factor = function(self)
    return self.method.preparation.prepare(self.method, self:inputs("Element", "r"))
  end,
  Partial = function(self)
    local a, r = self:inputs("Element", "a"), self:inputs("Factor", "r")
    return self.method.preparation.parts(self.method, a, r)
  end,
}

---@param method Method
---@return Library
function library.new(method)
  local polynomial = setmetatable({ method = method, prefix = "gf_", routines = {} }, Library)
  polynomial.polynomial = polynomial
  if not method.field.tower or method.convert ~= "always" then
    return polynomial
  end
  polynomial.prefix = "gf_polynomial_"
  local own = { method = method, prefix = "gf_", routines = {}, polynomial = polynomial }
  return setmetatable(own, Library)
end

--- The bits that each word of a type can have.
---@param type string
---@param bits? integer if a value is narrower than its type
---@return integer[]
function Library:masks(type, bits)
  local field, masks = self.method.field, {}
  if MADE_BY[type] then
    for i, word in ipairs(MADE_BY[type](self)) do
      masks[i] = word.possible
    end
  elseif type == "Sliced" then
    for i = 1, 8 * field.bytes do
      masks[i] = i <= (bits or field.degree) and 1 or 0
    end
  elseif type == "Packed" then
    masks[1] = packed.repeated((1 << field.degree) - 1, 8 * field.bytes)
  else
    bits = bits or (type == "WordProduct" and 128 or field.degree)
    for i = 1, (bits + 63) // 64 do
      masks[i] = -1 >> math.max(0, 64 * i - bits)
    end
  end
  return masks
end

--- The input nodes of a C variable.
---@param type string
---@param name string
---@param bits? integer
---@return Wide
function Library:inputs(type, name, bits)
  local masks = self:masks(type, bits)
  return wide.build(#masks, function(i)
    local expression = library.SCALARS[type] and name or ("%s.word[%d]"):format(name, i - 1)
    return node.input(expression, masks[i], library.word_bits(type))
  end)
end

--- How often a routine calls each function.
---@param routine Routine
---@return table<string, number>
local function calls_of(routine)
  local calls, seen = {}, {}
  for name in (routine.definition.body or ""):gmatch("gf_([%w_]+)") do
    calls[name] = (calls[name] or 0) + 1
  end
  for _, word in ipairs((circuit.order(routine.outputs or {}))) do
    local pair = word.operation:match("^call_") and word[1].hash .. " " .. word[2].hash
    if pair and not seen[pair] then
      seen[pair] = true
      local name = functions.subroutine(word)
      calls[name] = (calls[name] or 0) + 1
    end
  end
  return routine.definition.calls or calls
end

--- Builds a function that the library does not keep. `Library:routine` is the usual way.
---@param name string without its prefix
---@param definition FieldFunction
---@return Routine
function Library:build(name, definition)
  local result, list = definition.signature:match("^(%w+) %((.*)%)$")
  local routine = { name = self.prefix .. name, definition = definition, library = self }
  routine.result, routine.parameters, routine.callees = result, {}, {}
  local arguments = {}
  for type, parameter in list:gmatch("(%w+) (%w+)") do
    local words = self:inputs(type, parameter, (definition.bits or {})[parameter])
    table.insert(arguments, words)
    table.insert(routine.parameters, { name = parameter, type = type, words = words })
  end
  if definition.build then
    local outputs, schedule = definition.build(self.method, table.unpack(arguments))
    routine.outputs, routine.schedule = schedule and outputs or passes.run(outputs), schedule
  end
  routine.counts = counts.of(routine.outputs or {})
  for callee, times in pairs(calls_of(routine)) do
    table.insert(routine.callees, self:routine(callee))
    counts.add(routine.counts, self:routine(callee).counts, times)
  end
  table.sort(routine.callees, function(a, b)
    return a.name < b.name
  end)
  return routine
end

--- The function of this name, if there is one.
---@param name string without its prefix
---@return Routine?
function Library:routine(name)
  local inner = name:match("^polynomial_(.*)$")
  if inner and self.polynomial ~= self then
    return self.polynomial:routine(inner)
  end
  if self.routines[name] == nil then
    local method = self.method
    local definition = functions.find(method, name)
      or packed.find(method, name)
      or sliced.find(method, name)
      or teams.find(method, name)
    if self.polynomial ~= self then
      definition = tower.find(method, name, definition)
    elseif method.convert ~= "always" then
      definition = working.find(method, name, definition)
    end
    self.routines[name] = definition and self:build(name, definition) or false
  end
  return self.routines[name] or nil
end

return library
