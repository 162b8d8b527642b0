--- One variant's arithmetic in a prime field. Each step reduces only as far as the next one needs.

local big = require("gen.prime.big")
local integer = require("gen.prime.integer")
local reductions = require("gen.prime.reductions")

---@class PrimeMethod
---@field field PrimeField
---@field reduction PrimeReduction
---@field adds string?
---@field is_roomy boolean sums grow into a third word, and products by 2^k are shifts
---@field word Big 2^word_bits
---@field loose Big a bound that fits a word, and is cheap to reach
---@field addend Big the bound below which two numbers have a sum that fits a word, or else p
local Method = {}
Method.__index = Method

--- Three words leave a number of this size the room for five layers of butterflies and a bias.
local ROOMY_BITS = 89

--- The order of 2 in Goldilocks is twice this.
local HALF_TURN = 96

---@param field PrimeField
---@param variant Variant
---@return PrimeMethod
function Method.new(field, variant)
  local word, p = big.power(field.word_bits), field.prime
  local fitting = word // p
  return setmetatable({
    field = field,
    reduction = reductions.named(variant.reduce),
    adds = variant.adds,
    is_roomy = field.is_goldilocks and variant.reduce == "solinas",
    word = word,
    loose = fitting < 2 and word or p * (fitting < 4 and 2 or 4),
    addend = p * big.max(big.of(1), fitting >> 1),
  }, Method)
end

--- The least multiple of p that makes x no less than zero.
---@param x Integer
---@return Big
function Method:bias(x)
  local p = self.field.prime
  return x:is_signed() and (p - 1 - x.least) // p * p or big.of(0)
end

--- Brings x into [0, bound) by conditional corrections, each of which halves its range.
---@param x Integer
---@param bound Big at least p
---@return Integer
function Method:settle(x, bound)
  local p, bias = self.field.prime, self:bias(x)
  if x:is_signed() then
    x = (x.most + bias < bound or p < bias and self.is_roomy) and x + bias or x:lift(bias)
  end
  if self.is_roomy and self.word <= x.most then
    while p * 2 <= x.most do
      x = self.reduction.step(self.field, x)
    end
    x = bound == self.word and x:drop_carry(self.field.word_bits, p) or x
  end
  while bound <= x.most do
    local multiple = p << (x.most // p):bits() - 1
    x = (x - multiple):lift(multiple)
  end
  return x
end

---@param x Integer
---@return Integer
function Method:canonical(x)
  return self:settle(x, self.field.prime)
end

--- Makes x fit to be added to another like it.
---@param x Integer
---@return Integer
function Method:summand(x)
  return self.is_roomy and x or self:settle(x, self.addend)
end

--- Whether a step of the reduction is a better way to shrink x than corrections are.
---@param x Integer
---@return boolean
function Method:is_large(x)
  if self.is_roomy then
    return x:size() > ROOMY_BITS
  end
  return self.field.prime * 4 <= x.most
end

--- A small number that is congruent to x 2^exponent.
---@param x Integer
---@param exponent integer
---@return Integer
function Method:reduce(x, exponent)
  while self:is_large(x) or self.reduction.divides and exponent < 0 do
    local smaller, divided = self.reduction.step(self.field, x)
    x, exponent = smaller, exponent + (divided or 0)
  end
  return exponent == 0 and x or self:times_constant(x, self.field.residues:power_of_two(exponent))
end

--- The exponent of the power of two that a prepared factor is multiplied by.
---@return integer
function Method:factor_bits()
  local reduction = self.reduction
  return (reduction.divides or reduction.has_quotient) and self.field.word_bits or 0
end

--- The parts of a Factor. Shoup's are w and the quotient in w 2^word_bits = quotient p + scaled.
---@param scaled Integer w 2^factor_bits mod p
---@return Integer[]
function Method:factor(scaled)
  local field = self.field
  if not self.reduction.has_quotient then
    return { scaled }
  end
  local quotient = (scaled * field.cancelling):low(field.word_bits)
  return { scaled:cancel(quotient * field.prime, field.word_bits), quotient }
end

--- A small number that is congruent to x times the factor's w.
---@param x Integer
---@param factor Integer[]
---@return Integer
function Method:times(x, factor)
  x = self:settle(x, self.word)
  if self.reduction.has_quotient then
    local quotient = x * factor[2] >> self.field.word_bits
    return (x * factor[1]):less_estimate(quotient * self.field.prime)
  end
  return self:reduce(x * factor[1], -self:factor_bits())
end

--- k, if the constant is 2^k for a k that makes a shift the best way to multiply by it.
---@param constant integer
---@return integer?
function Method:shift_for(constant)
  local power = 1
  for k = 0, self.is_roomy and HALF_TURN - 1 or 0 do
    if power == constant then
      return k
    end
    power = self.field.residues:add(power, power)
  end
end

---@param x Integer
---@param constant integer below p
---@return Integer
function Method:times_constant(x, constant)
  local field, shift = self.field, self:shift_for(constant)
  if shift then
    return shift == 0 and x or self:reduce(x << shift, 0)
  end
  local w = big.unsigned(constant)
  if self.reduction.has_quotient then
    return self:times(x, { integer.of(w), integer.of((w << field.word_bits) // field.prime) })
  end
  local scaled = field.residues:multiply(constant, field.residues:power_of_two(self:factor_bits()))
  return self:times(x, { integer.of(big.unsigned(scaled)) })
end

--- The element that a product of two elements, or a sum of such, stands for; plus c.
---@param product Integer
---@param c? Integer
---@return Integer
function Method:element(product, c)
  local reduced = self:reduce(product, -self.field.form_bits)
  return self:canonical(c and self:summand(reduced) + c or reduced)
end

return Method
