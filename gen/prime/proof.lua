--- Proves a circuit of integers, for every input.
---
--- Ranges: each output must lie within what its type allows. Congruence: each must equal its claim
--- modulo p, as a polynomial whose unknowns are the inputs, the parts that shifts keep, and whether
--- each correction was made.

local Polynomials = require("gen.prime.polynomial")
local Residues = require("gen.prime.residues")

local proof = {}

--- What one output must be.
---@class Claim
---@field range Range
---@field terms? any[][] each a coefficient and its factors

--- Values as polynomials modulo one number.
---@class Expansion
---@field residues Residues
---@field ring Polynomials
---@field known table<Integer, Polynomial>
---@field quotients table<Integer, table<integer, table>> a key for each x >> k
local Expansion = {}
Expansion.__index = Expansion

---@param residues Residues
---@return Expansion
function Expansion.modulo(residues)
  local new = { residues = residues, ring = Polynomials.over(residues), known = {}, quotients = {} }
  return setmetatable(new, Expansion)
end

--- A multiple of the unknown that stands for value[1] >> value.bits.
---@param value Integer
---@param coefficient integer
---@return Polynomial
function Expansion:quotient(value, coefficient)
  local keys = self.quotients[value[1]] or {}
  self.quotients[value[1]], keys[value.bits] = keys, keys[value.bits] or {}
  return self.ring:unknown(keys[value.bits], coefficient)
end

---@param a Polynomial
---@return Polynomial
function Expansion:negated(a)
  local negated = {}
  for monomial, coefficient in pairs(a) do
    negated[monomial] = self.residues:subtract(0, coefficient)
  end
  return negated
end

--- Each operation's polynomial.
---@type table<string, fun(expansion: Expansion, value: Integer): Polynomial>
local RULES = {}

function RULES.input(expansion, value)
  return value.definition and expansion:of(value.definition) or expansion.ring:unknown(value, 1)
end

function RULES.constant(expansion, value)
  return expansion.ring:sum({ [""] = expansion.residues:of(value.most) })
end

function RULES.add(expansion, value)
  return expansion.ring:sum(expansion:of(value[1]), expansion:of(value[2]))
end

function RULES.subtract(expansion, value)
  return expansion.ring:sum(expansion:of(value[1]), expansion:negated(expansion:of(value[2])))
end

function RULES.multiply(expansion, value)
  return expansion.ring:product(expansion:of(value[1]), expansion:of(value[2]))
end

function RULES.shift(expansion, value)
  return expansion.ring:scaled(expansion:of(value[1]), expansion.residues:power_of_two(value.bits))
end

function RULES.high(expansion, value)
  return expansion:quotient(value, 1)
end

function RULES.low(expansion, value)
  local high = expansion:quotient(value, expansion.residues:power_of_two(value.bits))
  return expansion.ring:sum(expansion:of(value[1]), expansion:negated(high))
end

function RULES.lift(expansion, value)
  local correction = expansion.ring:unknown(value, expansion.residues:of(value.amount))
  return expansion.ring:sum(expansion:of(value[1]), correction)
end

RULES.drop_carry = RULES.lift

--- The division is exact if the sum is zero modulo the power of two. Its operands are expanded no
--- further than earlier divisions, which mean nothing there.
function RULES.cancel(expansion, value)
  if expansion.residues.modulus & 1 == 0 then
    return expansion.ring:unknown(value, 1)
  end
  local remainder = Expansion.modulo(Residues.new(1 << value.bits)):of(value[1])
  assert(next(remainder) == nil, "a division by a power of two can leave a remainder")
  return expansion.ring:scaled(expansion:of(value[1]), expansion.residues:power_of_two(-value.bits))
end

---@param value Integer
---@return Polynomial
function Expansion:of(value)
  self.known[value] = self.known[value] or RULES[value.operation](self, value)
  return self.known[value]
end

--- Raises an error unless every output keeps its claim.
---@param residues Residues modulo p
---@param outputs Integer[]
---@param claims Claim[]
function proof.check(residues, outputs, claims)
  local expansion = Expansion.modulo(residues)
  for index, output in ipairs(outputs) do
    local range, terms = claims[index].range, claims[index].terms
    local is_within = range.least <= output.least and output.most <= range.most
    assert(is_within, "a result can be out of range")
    local difference = expansion:negated(expansion:of(output))
    for _, term in ipairs(terms or {}) do
      local product = { [""] = term[1] }
      for i = 2, #term do
        product = expansion.ring:product(expansion:of(term[i]), product)
      end
      difference = expansion.ring:sum(difference, product)
    end
    assert(not terms or next(difference) == nil, "a result is not congruent to its claim")
  end
end

return proof
