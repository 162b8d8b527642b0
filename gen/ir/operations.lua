--- The IR's operations: what each computes, and which bits of its result can be set.

local poly = require("gen.poly")

local HALF = 0xffffffff

--- An operation is linear over GF(2) in its operands, unless it has `product`.
---@class Operation
--- The result, from the operands' values and the operation's constant.
---@field evaluate fun(values: integer[], constant: integer): integer
--- The bits that can be set, from the operands'. Left out where `evaluate` answers that too.
---@field possible? fun(masks: integer[], constant: integer): integer
---@field width? integer 32 or 64; the first operand's if left out
---@field operand_width? integer the most that an operand may have; `width` if left out
---@field product? "carry-less"|"bitwise"|"integer" how it multiplies its first two operands

---@type table<string, Operation>
local operations = {}

--- The bits that the carry-less product of two words can have.
---@param a integer
---@param b integer
---@return integer low
---@return integer high
local function product_span(a, b)
  if a == 0 or b == 0 then
    return 0, 0
  end
  local first = poly.bit_length(a & -a) + poly.bit_length(b & -b) - 2
  local length = poly.bit_length(a) + poly.bit_length(b) - 1
  return (-1 << first) & ~(-1 << length),
    (-1 << math.max(first - 64, 0)) & ~(-1 << math.max(length - 64, 0))
end

--- One word of a carry-less product, XOR a third operand if there is one.
---@param part 1|2 the low or the high word
---@return Operation
local function carry_less(part)
  return {
    product = "carry-less",
    width = 64,
    evaluate = function(values)
      return select(part, poly.multiply_words(values[1], values[2])) ~ (values[3] or 0)
    end,
    possible = function(masks)
      return select(part, product_span(masks[1], masks[2])) | (masks[3] or 0)
    end,
  }
end

operations.clmad_lo = carry_less(1)
operations.clmad_hi = carry_less(2)

--- The same words from a subroutine, which gives both at once and has no accumulator.
operations.call_lo = carry_less(1)
operations.call_hi = carry_less(2)

--- The integer product of two halves.
operations.imad = {
  product = "integer",
  width = 64,
  operand_width = 32,
  evaluate = function(values)
    return values[1] * values[2]
  end,
  possible = function(masks)
    return ~(-1 << poly.bit_length(masks[1] * masks[2]))
  end,
}

--- The AND of two words.
operations.both = {
  product = "bitwise",
  evaluate = function(values)
    return values[1] & values[2]
  end,
}

operations.xor = {
  evaluate = function(values)
    local sum = 0
    for i = 1, #values do
      sum = sum ~ values[i]
    end
    return sum
  end,
  possible = function(masks)
    local any = 0
    for i = 1, #masks do
      any = any | masks[i]
    end
    return any
  end,
}

--- The AND of a word and the constant.
operations.mask = {
  evaluate = function(values, mask)
    return values[1] & mask
  end,
}

--- The operand itself, with the promise that it has no bits outside the constant. Folding believes
--- the promise, and the proof does not.
operations.promise = {
  evaluate = function(values)
    return values[1]
  end,
  possible = function(masks, mask)
    return masks[1] & mask
  end,
}

--- To the left, or to the right by a negative constant.
operations.shift = {
  evaluate = function(values, bits)
    return values[1] << bits
  end,
}

--- The low half of the second operand above the first, shifted right.
operations.funnel = {
  width = 32,
  evaluate = function(values, bits)
    return (values[2] << 32 | values[1]) >> bits
  end,
}

--- All ones if the bit that the constant numbers is set.
operations.spread = {
  width = 32,
  evaluate = function(values, bit)
    return -(values[1] >> bit & 1)
  end,
}

--- The first operand as another lane of the team has it: the one whose place is the low bits of the
--- second operand, as many as the constant. gen/ir/lookup.lua gives it its meaning.
operations.lookup = {
  width = 32,
  evaluate = function()
    error("a look-up has a value only once it is expanded")
  end,
  possible = function(masks)
    return masks[1]
  end,
}

--- The low half if the constant is 0, and the high half if it is 32.
operations.half = {
  width = 32,
  operand_width = 64,
  evaluate = function(values, offset)
    return values[1] >> offset & HALF
  end,
}

--- Two halves, the low one first.
operations.join = {
  width = 64,
  operand_width = 32,
  evaluate = function(values)
    return values[1] | values[2] << 32
  end,
}

return operations
