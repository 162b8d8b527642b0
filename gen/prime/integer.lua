--- The IR of prime fields: exact integers, written with the operators + - * << and >>.
---
--- Every value has a range, which its constructor derives from its operands'. The emitter gives a
--- value as many 32-bit words as that range needs, so nothing overflows.

local big = require("gen.prime.big")
local estimate = require("gen.prime.estimate")

---@class Range
---@field least Big
---@field most Big

---@class Integer: Range
---@field [integer] Integer the operands
---@field operation string the name of its constructor
---@field bits? integer the operation's count of bits
---@field amount? Big the operation's constant
---@field words? string[] an input's C expressions, lowest first
---@field definition? Integer what another function put in an input
---@operator add(Integer|Big): Integer
---@operator sub(Integer|Big): Integer
---@operator mul(Integer|Big): Integer
---@operator shl(integer): Integer
---@operator shr(integer): Integer
local Integer = {}
Integer.__index = Integer

local integer = {}

local ZERO = big.of(0)

---@param operation string
---@param least Big
---@param most Big
---@param new table its operands and constants
---@return Integer
local function make(operation, least, most, new)
  new.operation, new.least, new.most = operation, least, most
  return setmetatable(new, Integer)
end

--- A constant, unless it is a value already.
---@param value Integer|Big
---@return Integer
function integer.of(value)
  if getmetatable(value) == Integer then
    return value --[[@as Integer]]
  end
  ---@cast value Big
  return make("constant", value, value, {})
end

--- Any number in a range.
---@param least Big
---@param most Big
---@return Integer
function integer.input(least, most)
  return make("input", least, most, {})
end

--- An input that holds what another function computed.
---@param definition Integer
---@return Integer
function integer.stored(definition)
  return make("input", definition.least, definition.most, { definition = definition })
end

---@return boolean
function Integer:is_zero()
  return self.least:is_zero() and self.most:is_zero()
end

---@return boolean
function Integer:is_signed()
  return self.least:is_negative()
end

--- The bits that hold any value in the range, with the sign if it can be negative.
---@return integer
function Integer:size()
  return math.max(self.least:bits(), self.most:bits()) + (self:is_signed() and 1 or 0)
end

--- The 32-bit words that do.
---@return integer
function Integer:width()
  return math.max(1, (self:size() + 31) // 32)
end

function Integer.__add(a, b)
  b = integer.of(b)
  if a:is_zero() or b:is_zero() then
    return a:is_zero() and b or a
  end
  return make("add", a.least + b.least, a.most + b.most, { a, b })
end

function Integer.__sub(a, b)
  b = integer.of(b)
  return b:is_zero() and a or make("subtract", a.least - b.most, a.most - b.least, { a, b })
end

function Integer.__mul(a, b)
  b = integer.of(b)
  assert(not a:is_signed() and not b:is_signed(), "a factor can be negative")
  if b.operation == "constant" and not b:is_zero() and b.most == big.power(b:size() - 1) then
    return a << b:size() - 1
  end
  return make("multiply", a.least * b.least, a.most * b.most, { a, b })
end

function Integer.__shl(a, bits)
  return bits == 0 and a or make("shift", a.least << bits, a.most << bits, { a, bits = bits })
end

---@param value Integer
---@param bits integer
---@return boolean
local function fits(value, bits)
  return not value:is_signed() and value:size() <= bits
end

--- Rounds down.
function Integer.__shr(a, bits)
  if bits == 0 or fits(a, bits) then
    return bits == 0 and a or integer.of(ZERO)
  end
  return make("high", a.least >> bits, a.most >> bits, { a, bits = bits })
end

--- The value mod 2^bits.
---@param bits integer
---@return Integer
function Integer:low(bits)
  return fits(self, bits) and self or make("low", ZERO, big.power(bits) - 1, { self, bits = bits })
end

--- (self + other) / 2^bits. The proof shows that this leaves no remainder.
---@param other Integer
---@param bits integer at most 64
---@return Integer
function Integer:cancel(other, bits)
  local sum = self + other
  return make("cancel", sum.least >> bits, sum.most >> bits, { sum, bits = bits })
end

--- The value, plus `amount` if it is negative.
---@param amount Big
---@return Integer
function Integer:lift(amount)
  local least, most = big.min(ZERO, self.least + amount), big.max(self.most, amount - 1)
  return make("lift", least, most, { self, amount = amount })
end

--- The value, less `amount` if it has reached 2^bits. It must be below twice that.
---@param bits integer whole words
---@param amount Big at most 2^bits
---@return Integer
function Integer:drop_carry(bits, amount)
  assert(fits(self, bits + 1), "there can be more than a carry")
  local most = big.max(big.power(bits) - 1, self.most - amount)
  return make("drop_carry", ZERO, most, { self, bits = bits, amount = amount })
end

--- self - multiple, where that is an estimate of self, as in Barrett's method. The two are large
--- and move together, so the range comes from gen.prime.estimate.
---@param multiple Integer
---@return Integer
function Integer:less_estimate(multiple)
  local difference = self - multiple
  if difference ~= self then
    difference.least, difference.most = estimate(self, multiple)
  end
  return difference
end

return integer
