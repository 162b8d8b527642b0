--- Integers of any size, with the operators + - * // << >> < and <=. Shifts and quotients round
--- down. A Lua integer may stand for either operand, except of ==.

--- Digits in base 2^16, lowest first. The last is the sign: 0, or -1 for a negative number.
---@class Big
---@field [integer] integer
---@operator add(Big|integer): Big
---@operator sub(Big|integer): Big
---@operator mul(Big|integer): Big
---@operator idiv(Big|integer): Big
---@operator shl(integer): Big
---@operator shr(integer): Big
---@operator unm: Big
local Big = {}
Big.__index = Big

local big = {}

local BITS = 16
local BASE = 1 << BITS

--- Makes a number of digits that may be of any size and sign.
---@param digits integer[]
---@return Big
local function carried(digits)
  local carry, count = 0, 0
  while count < #digits or (carry ~= 0 and carry ~= -1) do
    count = count + 1
    carry = carry + (digits[count] or 0)
    digits[count], carry = carry % BASE, carry // BASE
  end
  while digits[count] == carry % BASE do
    digits[count], count = nil, count - 1
  end
  digits[count + 1] = carry
  return setmetatable(digits, Big)
end

---@param value Big|integer
---@return Big
function big.of(value)
  if type(value) == "number" then
    return carried({ value })
  end
  return value --[[@as Big]]
end

--- The number whose 64 bits are a Lua integer's.
---@param word integer
---@return Big
function big.unsigned(word)
  return carried({ word % BASE, word >> BITS })
end

---@param exponent integer
---@return Big
function big.power(exponent)
  return big.of(1) << exponent
end

---@param a Big|integer
---@param b Big|integer
---@param sign integer
---@return Big
local function combine(a, b, sign)
  local left, right, digits = big.of(a), big.of(b), {}
  for i = 1, math.max(#left, #right) do
    digits[i] = (left[i] or 0) + sign * (right[i] or 0)
  end
  return carried(digits)
end

function Big.__add(a, b)
  return combine(a, b, 1)
end

function Big.__sub(a, b)
  return combine(a, b, -1)
end

function Big.__unm(a)
  return combine(0, a, -1)
end

function Big.__mul(a, b)
  local digits, right = {}, big.of(b)
  for i, digit in ipairs(big.of(a)) do
    for j = 1, #right do
      digits[i + j - 1] = (digits[i + j - 1] or 0) + digit * right[j]
    end
  end
  return carried(digits)
end

function Big.__shl(a, bits)
  local digits, whole = {}, bits // BITS
  for i = 1, whole + #a do
    digits[i] = (a[i - whole] or 0) * (1 << bits % BITS)
  end
  return carried(digits)
end

function Big.__shr(a, bits)
  local aligned = a << (-bits % BITS)
  local first = math.min((bits + BITS - 1) // BITS + 1, #aligned)
  return carried(table.move(aligned, first, #aligned, 1, {}))
end

--- For a dividend that is not negative, and a positive divisor.
function Big.__idiv(a, b)
  local quotient, rest, divisor = big.of(0), big.of(a), big.of(b)
  for bit = rest:bits() - divisor:bits(), 0, -1 do
    if divisor << bit <= rest then
      quotient, rest = quotient + big.power(bit), rest - (divisor << bit)
    end
  end
  return quotient
end

function Big.__lt(a, b)
  return (a - b):is_negative()
end

function Big.__le(a, b)
  return not (b - a):is_negative()
end

function Big.__eq(a, b)
  return (a - b):is_zero()
end

---@return boolean
function Big:is_negative()
  return self[#self] < 0
end

---@return boolean
function Big:is_zero()
  return #self == 1 and self[1] == 0
end

--- The bits that differ from the sign's, up to the highest.
---@return integer
function Big:bits()
  local top, bits = ((self[#self - 1] or self[1]) ~ self[#self]) % BASE, math.max(#self - 2, 0)
  bits = bits * BITS
  while top > 0 do
    top, bits = top >> 1, bits + 1
  end
  return bits
end

--- The index-th 32 bits in two's complement, from 1.
---@param index integer
---@return integer
function Big:word(index)
  local low, high = self[2 * index - 1] or self[#self], self[2 * index] or self[#self]
  return low % BASE | high % BASE << BITS
end

---@param a Big
---@param b Big
---@return Big
function big.min(a, b)
  return a < b and a or b
end

---@param a Big
---@param b Big
---@return Big
function big.max(a, b)
  return a < b and b or a
end

return big
