--- Arithmetic modulo a number of up to 64 bits, on Lua integers that are read as unsigned.

---@class Residues
---@field modulus integer 0 stands for 2^64
local Residues = {}
Residues.__index = Residues

---@param modulus integer
---@return Residues
function Residues.new(modulus)
  return setmetatable({ modulus = modulus }, Residues)
end

---@param a integer
---@param b integer
---@return integer
function Residues:subtract(a, b)
  return math.ult(a, b) and a - b + self.modulus or a - b
end

---@param a integer
---@param b integer
---@return integer
function Residues:add(a, b)
  return self:subtract(a, self.modulus - b)
end

---@param a integer
---@param b integer any word
---@return integer
function Residues:multiply(a, b)
  local product = 0
  while b ~= 0 do
    product = b & 1 == 1 and self:add(product, a) or product
    a, b = self:add(a, a), b >> 1
  end
  return product
end

---@param base integer
---@param exponent integer any word
---@return integer
function Residues:power(base, exponent)
  local power = 1
  while exponent ~= 0 do
    power = exponent & 1 == 1 and self:multiply(power, base) or power
    base, exponent = self:multiply(base, base), exponent >> 1
  end
  return power
end

--- 2^exponent. A negative exponent needs an odd modulus.
---@param exponent integer
---@return integer
function Residues:power_of_two(exponent)
  return self:power(exponent < 0 and (self.modulus >> 1) + 1 or 2, math.abs(exponent))
end

---@param number Big
---@return integer
function Residues:of(number)
  local residue = number:is_negative() and self.modulus - 1 or 0
  for i = (number:bits() + 31) // 32, 1, -1 do
    residue = self:add(self:multiply(residue, 1 << 32), self:multiply(1, number:word(i)))
  end
  return residue
end

return Residues
