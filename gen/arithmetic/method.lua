--- A field's arithmetic as one variant does it: its multiplier, its depth of Karatsuba, its
--- reduction and its preparation, put together.

local karatsuba = require("gen.arithmetic.karatsuba")
local limbs = require("gen.arithmetic.limbs")
local multipliers = require("gen.arithmetic.multipliers")
local poly = require("gen.poly")
local prepared = require("gen.arithmetic.prepared")
local reductions = require("gen.arithmetic.reductions")
local wide = require("gen.arithmetic.wide")

---@class Method
---@field field Field
---@field multiplier Multiplier
---@field depth integer of Karatsuba
---@field reduction Reduction
---@field steps Steps
---@field preparation Preparation
---@field pack integer elements that share the work of a packed product
---@field fixed string the axis: how products by a shared factor are done
---@field convert string the axis: when a tower changes its basis
---@field meaning fun(i: integer): Poly what bit i of an element stands for
---@field product_of? fun(i: integer, j: integer): Poly of two bits, unless it is x^(i+j)
local Method = {}
Method.__index = Method

local method = {}

--- The bits of factors that masks can stand in for. Factors of one bit are those of the baseline
--- `method=multiply`, which is there to multiply.
local TINY = { [2] = true, [3] = true }

---@param field Field
---@param variant Variant
---@return Method
function method.new(field, variant)
  -- Bit-slicing has one function of its own, and leaves any others to plain logic.
  local multiplier = multipliers[variant.clmul == "bitslice" and "lop3" or variant.clmul]
  local reduction = assert(reductions.named(variant.reduce or "barrett"))
  local depth = variant.karatsuba or 0
  -- A subroutine is slower than shifts for a product by a constant, unless there are very many.
  local by_shifts = multiplier ~= multipliers.clmad and reductions.shifts_suit(field)
  local letters = by_shifts and "ss" or reduction.letters or variant.steps
  local whole = setmetatable({
    field = field,
    multiplier = multiplier,
    depth = depth,
    reduction = reduction,
    steps = reductions.steps(field, letters, multiplier),
    preparation = prepared.choose(field, multiplier, depth),
    pack = variant.pack or 1,
    fixed = variant.fixed or "prepared",
    convert = variant.convert or "always",
    meaning = poly.monomial,
  }, Method)
  return variant.convert == "limbs" and limbs.method(whole) or whole
end

--- (product + addend) mod f. The addend goes in first, where an accumulator is often free.
---@param product Wide
---@param bits integer the most that the product can have
---@param addend? Wide
---@return Wide
function Method:reduce(product, bits, addend)
  local sum = product:known_below(bits) + (addend or wide.of({}))
  return self.reduction.reduce(self.field, sum, self.steps)
end

--- a b, as the parts that a deferred sum adds up.
---@param a Wide
---@param b Wide
---@return Wide
function Method:parts(a, b)
  return karatsuba.parts(a, b, self.depth, self.multiplier)
end

--- Karatsuba's outer part enters the product twice. A long division can clear its high words
--- before that, which leaves fewer to add. It would take more digits with an odd number of words or
--- a last word that is half empty, and shifts could no longer pair up as funnels.
---@return boolean?
function Method:shortens_early()
  local field = self.field
  local by_clmad = self.steps(field.words).low == multipliers.clmad.low
  return self.reduction.by_digits and by_clmad and field.words % 2 == 0 and field.spare < 32
end

---@param parts Wide
---@param addend? Wide
---@return Wide
function Method:reduce_parts(parts, addend)
  local field, bits = self.field, 2 * self.field.degree - 1
  local function shorten(outer, half)
    local _, rest = reductions.divide(field, outer:known_below(bits - 64 * half), function(digit)
      return self.steps(digit + half)
    end)
    return rest
  end
  local early = self:shortens_early() and shorten or nil
  local product = karatsuba.combine(parts, field.words, self.depth, early)
  return self:reduce(product, math.min(bits, 64 * #product), addend)
end

--- a b + addend.
---@param a Wide
---@param b Wide
---@param addend? Wide
---@return Wide
function Method:multiply(a, b, addend)
  return self:reduce_parts(self:parts(a, b), addend)
end

--- a t + addend, for t below x^bits. A variant that spares clmad in its reduction does so here too,
--- where t is tiny. If t is a literal, the compiler leaves only the shifts.
---@param a Wide
---@param t Wide
---@param bits integer
---@param addend Wide
---@return Wide
function Method:multiply_short(a, t, bits, addend)
  local by_masks = TINY[bits] and self.reduction.name == "shift"
  local multiplier = by_masks and multipliers.masks or self.multiplier
  local product = karatsuba.product(a, t:known_below(bits), self.depth, multiplier)
  return self:reduce(product, self.field.degree + bits - 1, addend)
end

---@param a Wide
---@return Wide
function Method:square(a)
  local words = {}
  for i, word in ipairs(a) do
    words[2 * i - 1], words[2 * i] = self.multiplier.square(word)
  end
  return self:reduce(wide.of(words), 2 * self.field.degree - 1)
end

--- a r + addend, where `factor` was prepared from r.
---@param a Wide
---@param factor Wide
---@param addend? Wide
---@return Wide
function Method:multiply_prepared(a, factor, addend)
  local parts = self.preparation.parts(self, a, factor)
  return self.preparation.finish(self, parts, addend or wide.of({}))
end

return method
