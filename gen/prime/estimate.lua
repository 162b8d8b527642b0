--- The range of a number less an estimate of it.
---
--- Both are written as polynomials, in which x >> k is (x - r) / 2^k for an unknown r below 2^k.
--- Their large terms then cancel, and the rest are bounded one by one.

local Polynomials = require("gen.prime.polynomial")
local big = require("gen.prime.big")

local INTEGERS = {
  add = function(_, a, b)
    return a + b
  end,
  multiply = function(_, a, b)
    return a * b
  end,
}

local ONE = big.of(1)

--- A value as a polynomial over a power of two.
---@param ring Polynomials
---@param value Integer
---@return Polynomial numerator
---@return integer bits of the denominator
local function expand(ring, value)
  local operation, a, b = value.operation, value[1], value[2]
  if value.definition then
    return expand(ring, value.definition)
  elseif operation == "constant" then
    return { [""] = value.most }, 0
  elseif operation == "multiply" then
    local left, left_bits = expand(ring, a)
    local right, right_bits = expand(ring, b)
    return ring:product(left, right), left_bits + right_bits
  elseif operation == "shift" then
    local whole, bits = expand(ring, a)
    return ring:scaled(whole, ONE << value.bits), bits
  elseif operation == "high" then
    local whole, bits = expand(ring, a)
    local dropped = { least = big.of(0), most = big.power(value.bits) - 1 }
    return ring:sum(whole, ring:unknown(dropped, -(ONE << bits))), bits + value.bits
  elseif operation == "cancel" and a.operation == "add" then
    local left, left_bits = expand(ring, a[1])
    local right, right_bits = expand(ring, a[2])
    local sum = ring:sum(ring:scaled(left, ONE << right_bits), ring:scaled(right, ONE << left_bits))
    return sum, left_bits + right_bits + value.bits
  end
  return ring:unknown(value, ONE), 0
end

---@param value Integer
---@param estimate Integer
---@return Big least
---@return Big most
return function(value, estimate)
  local ring = Polynomials.over(INTEGERS)
  local left, left_bits = expand(ring, value)
  local right, right_bits = expand(ring, estimate)
  local difference =
    ring:sum(ring:scaled(left, ONE << right_bits), ring:scaled(right, -(ONE << left_bits)))
  ---@type Big, Big
  local least, most = big.of(0), big.of(0)
  for monomial, coefficient in pairs(difference) do
    ---@type Big, Big
    local low, high = coefficient, coefficient
    for _, number in utf8.codes(monomial) do
      ---@type Range
      local unknown = ring.unknowns[number]
      local size = big.max(unknown.most, -unknown.least)
      if unknown.least:is_negative() then
        high = big.max(high, -low) * size
        low = -high
      else
        low = big.min(low * unknown.least, low * size)
        high = big.max(high * unknown.least, high * size)
      end
    end
    least, most = least + low, most + high
  end
  local bits = left_bits + right_bits
  return (least + big.power(bits) - 1) >> bits, most >> bits
end
