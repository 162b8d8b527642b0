--- Polynomials in unknown integers, over any ring of coefficients.

--- A coefficient for each monomial, which is its unknowns' numbers in order, as characters.
---@alias Polynomial table<string, any>

---@class Polynomials
---@field ring { add: function, multiply: function } the coefficients' methods
---@field unknowns any[] what each number stands for
---@field private numbers table<any, integer>
local Polynomials = {}
Polynomials.__index = Polynomials

---@param ring table
---@return Polynomials
function Polynomials.over(ring)
  return setmetatable({ ring = ring, unknowns = {}, numbers = {} }, Polynomials)
end

--- A multiple of the unknown that `key` stands for.
---@param key any
---@param coefficient any
---@return Polynomial
function Polynomials:unknown(key, coefficient)
  if not self.numbers[key] then
    table.insert(self.unknowns, key)
    self.numbers[key] = #self.unknowns
  end
  return { [utf8.char(self.numbers[key])] = coefficient ~= 0 and coefficient or nil }
end

---@param sum Polynomial
---@param monomial string
---@param coefficient any
function Polynomials:add_term(sum, monomial, coefficient)
  local total = self.ring:add(sum[monomial] or 0, coefficient)
  sum[monomial] = total ~= 0 and total or nil
end

---@param ... Polynomial
---@return Polynomial
function Polynomials:sum(...)
  local sum = {}
  for _, addend in ipairs({ ... }) do
    for monomial, coefficient in pairs(addend) do
      self:add_term(sum, monomial, coefficient)
    end
  end
  return sum
end

---@param a Polynomial
---@param b Polynomial
---@return Polynomial
function Polynomials:product(a, b)
  local product = {}
  for left, x in pairs(a) do
    for right, y in pairs(b) do
      local numbers = { utf8.codepoint(left .. right, 1, -1) }
      table.sort(numbers)
      self:add_term(product, utf8.char(table.unpack(numbers)), self.ring:multiply(x, y))
    end
  end
  return product
end

---@param a Polynomial
---@param factor any
---@return Polynomial
function Polynomials:scaled(a, factor)
  return self:product(a, { [""] = factor })
end

return Polynomials
