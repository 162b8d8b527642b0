--- Binary fields, and the constants that their reductions need.

local poly = require("gen.poly")

--- GF(2)[x] / f, where f = x^n + tail. For a tower, f describes the isomorphic field in which its
--- products are worked out.
---@class Field
---@field name string
---@field degree integer n
---@field words integer 64-bit words in an element
---@field bytes integer of an element in memory
---@field tower boolean
---@field prime? Big only a PrimeField has one, and it has none of the members below
---@field modulus Poly f
---@field tail Poly
---@field spare integer the bits of an element's words above its degree
---@field aligned_tail Poly x^spare tail, which equals x^(64 words) in the field
---@field reciprocal Poly x^(n + 64 words) // f, without its leading term
---@field package powers Poly[]
local Field = {}
Field.__index = Field

local field = {}

local TOWER_MODULI = {
  [8] = "0x11b",
  [16] = "0x1002d",
  [32] = "0x10000008d",
  [64] = "0x1000000000000001b",
  [128] = "0x100000000000000000000000000000087",
}

---@param degree integer
---@return integer
local function bytes_for(degree)
  if degree > 32 then
    return (degree + 63) // 64 * 8
  end
  return degree > 16 and 4 or (degree + 7) // 8
end

--- The field of a problem, whose modulus the runtime has already found to be irreducible.
---@param problem Settings `field` is the name; `modulus` ("0x11b") or `tower` (a degree) defines it
---@return Field
function field.from_facts(problem)
  local modulus = poly.parse(problem.modulus or TOWER_MODULI[problem.tower])
  local degree = modulus:degree()
  local words = (degree + 63) // 64
  local tail = modulus + poly.monomial(degree)
  return setmetatable({
    name = problem.field,
    degree = degree,
    words = words,
    bytes = bytes_for(degree),
    tower = problem.tower ~= nil,
    modulus = modulus,
    tail = tail,
    spare = 64 * words - degree,
    aligned_tail = tail << (64 * words - degree),
    reciprocal = poly.monomial(degree + 64 * words) // modulus + poly.monomial(64 * words),
    powers = { poly.ONE },
  }, Field)
end

--- x^exponent mod f.
---@param exponent integer
---@return Poly
function Field:power_of_x(exponent)
  local powers = self.powers
  for i = #powers, exponent do
    powers[i + 1] = (powers[i] << 1) % self.modulus
  end
  return powers[exponent + 1]
end

--- a b mod f.
---@param a Poly
---@param b Poly
---@return Poly
function Field:multiply(a, b)
  return a * b % self.modulus
end

return field
