--- The ways to multiply two words: the `clmul` axis, and shifts for products by constants.

local node = require("gen.ir.node")
local poly = require("gen.poly")

--- If an operand is a constant, it is the second.
---@class Multiplier
---@field low fun(a: Node, b: Node): Node the low word of the carry-less product
---@field high fun(a: Node, b: Node): Node
---@field square? fun(a: Node): Node, Node both words of a square
---@field subroutine? fun(a: Node, b: Node): Node[] both words, where `low` and `high` are calls

---@type table<string, Multiplier>
local multipliers = {}

---@param name string
---@return fun(a: Node, b: Node): Node
local function instruction(name)
  return function(a, b)
    return node.make(name, { a, b })
  end
end

multipliers.clmad = {
  low = instruction("clmad_lo"),
  high = instruction("clmad_hi"),
  square = function(a)
    return multipliers.clmad.low(a, a), multipliers.clmad.high(a, a)
  end,
}

--- The sum of a's shifts by a constant's exponents, each plus `offset`.
---@param offset integer
---@return fun(a: Node, constant: Node): Node
local function shifts(offset)
  return function(a, constant)
    local terms = {}
    for i, exponent in ipairs(poly.from_words({ constant.constant }):exponents()) do
      terms[i] = a << (exponent + offset)
    end
    return node.sum(terms)
  end
end

multipliers.shifts = { low = shifts(0), high = shifts(-64) }

--- The word if a bit of the half is set, and else zero.
---@param word Node
---@param half Node
---@param bit integer
---@return Node
local function picked(word, half, bit)
  local mask = node.make("spread", { half }, bit)
  return node.join(node.low(word) & mask, node.high(word) & mask)
end

--- The sum of a's shifts, each plus `offset`, that the bits of a small factor pick.
---@param offset integer
---@return fun(a: Node, small: Node): Node
local function masks(offset)
  return function(a, small)
    local terms = {}
    for bit = 0, poly.bit_length(small.possible) - 1 do
      terms[bit + 1] = picked(a << (bit + offset), node.low(small), bit)
    end
    return node.sum(terms)
  end
end

multipliers.masks = { low = masks(0), high = masks(-64) }

--- A square has the bits of its root with a zero after each.
---@param a Node
---@return Node low
---@return Node high
local function square_by_spreading(a)
  local function spread(half)
    local word = node.join(half & 0xffff, half >> 16)
    word = (word ~ (word << 8)) & 0x00ff00ff00ff00ff
    word = (word ~ (word << 4)) & 0x0f0f0f0f0f0f0f0f
    word = (word ~ (word << 2)) & 0x3333333333333333
    return (word ~ (word << 1)) & 0x5555555555555555
  end
  return spread(node.low(a)), spread(node.high(a))
end

--- The carry-less product of two halves by integer multiplies. Each operand is split into classes
--- of bits `gap` apart. A column then sums fewer than 2^gap ones, so its carries stop short of the
--- next column of its class.
---@param a Node
---@param b Node
---@return Node
local function product_with_holes(a, b)
  local bits = math.min(poly.bit_length(a.possible), poly.bit_length(b.possible))
  local gap = bits <= 6 and 2 or bits <= 21 and 3 or 4
  local comb = 0
  for position = 0, 63, gap do
    comb = comb | 1 << position
  end
  local product = node.ZERO
  for class = 0, gap - 1 do
    local columns = node.ZERO
    for i = 0, gap - 1 do
      local j = (class - i) % gap
      columns = columns
        ~ node.make("imad", { a & (comb << i & 0xffffffff), b & (comb << j & 0xffffffff) })
    end
    product = product ~ (columns & (comb << class))
  end
  return product
end

multipliers.imad = {
  low = instruction("call_lo"),
  high = instruction("call_hi"),
  square = square_by_spreading,
  -- Karatsuba on the halves, unless an operand has only one.
  subroutine = function(a, b)
    local a0, a1, b0, b1 = node.low(a), node.high(a), node.low(b), node.high(b)
    local low, high = product_with_holes(a0, b0), product_with_holes(a1, b1)
    local middle = high == node.ZERO and product_with_holes(a0, b1) ~ product_with_holes(a1, b0)
      or product_with_holes(a0 ~ a1, b0 ~ b1) ~ low ~ high
    return { low ~ (middle << 32), high ~ (middle >> 32) }
  end,
}

multipliers.lop3 = {
  low = instruction("call_lo"),
  high = instruction("call_hi"),
  square = square_by_spreading,
  -- Horner's rule on both halves of b at once, so that they share each shift of the sum.
  subroutine = function(a, b)
    local low, high = node.ZERO, node.ZERO
    for bit = 31, 0, -1 do
      local lower, upper = picked(a, node.low(b), bit), picked(a, node.high(b), bit)
      high = (high << 1) ~ (low >> 63) ~ (upper >> 32)
      low = (low << 1) ~ lower ~ (upper << 32)
    end
    return { low, high }
  end,
}

return multipliers
