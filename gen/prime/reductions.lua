--- The ways to make a number smaller without changing its class modulo p.

local big = require("gen.prime.big")

---@class PrimeReduction
---@field name string
--- One step. It may divide by a power of two as well, and then returns the exponent.
---@field step fun(field: PrimeField, x: Integer): Integer, integer?
---@field suits? fun(field: PrimeField): boolean
---@field divides? boolean its step does so by a word
---@field has_quotient? boolean a factor is prepared with its quotient by p

local reductions = {}

--- The longest quotient that Barrett's method estimates at once, so that its product fits.
local QUOTIENT_BITS = 66

--- Adds the multiple of p that clears the low word, and drops that word.
---@param field PrimeField
---@param x Integer
---@return Integer
---@return integer
local function montgomery(field, x)
  local multiple = (x:low(field.word_bits) * field.cancelling):low(field.word_bits)
  return x:cancel(multiple * field.prime, field.word_bits), field.word_bits
end

--- Estimates the quotient from the top word and the reciprocal of p, which leaves less than 3 p.
---@param field PrimeField
---@param x Integer
---@return Integer
local function barrett(field, x)
  if x:size() - field.degree > QUOTIENT_BITS then
    return x:low(32) + (barrett(field, x >> 32) << 32)
  end
  local dropped = math.max(0, math.min(x:size() - field.word_bits, field.degree - 1))
  local precision = math.max(x:size(), dropped + field.word_bits)
  local quotient = (x >> dropped) * (big.power(precision) // field.prime) >> (precision - dropped)
  return x:less_estimate(quotient * field.prime)
end

--- What 2^degree is worth.
---@param field PrimeField
---@return Big
local function tail(field)
  return big.power(field.degree) - field.prime
end

--- Folds the bits above the prime's back down. In Goldilocks 2^64 is 2^32 - 1, and 2^96 is -1.
---@param field PrimeField
---@param x Integer
---@return Integer
local function solinas(field, x)
  local low, high = x:low(field.degree), x >> field.degree
  if not field.is_goldilocks then
    return low + high * tail(field)
  end
  return low + high:low(32) * tail(field) - (high >> 32)
end

---@type PrimeReduction[]
reductions.ALL = {
  { name = "montgomery", step = montgomery, divides = true },
  { name = "barrett", step = barrett },
  {
    name = "solinas",
    step = solinas,
    suits = function(field)
      return 2 * tail(field):bits() <= field.degree
    end,
  },
  { name = "shoup", step = barrett, has_quotient = true },
}

---@param name AxisValue
---@return PrimeReduction?
function reductions.named(name)
  for _, reduction in ipairs(reductions.ALL) do
    if reduction.name == name then
      return reduction
    end
  end
end

return reductions
