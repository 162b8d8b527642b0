--- A wide tower as a tower over GF(2^32), whose LIMBS alone take a polynomial basis. That change of
--- basis is a quarter of the whole one in tower128, and its tables fit a warp's registers.

local fields = require("gen.field")
local lookup = require("gen.ir.lookup")
local multipliers = require("gen.arithmetic.multipliers")
local node = require("gen.ir.node")
local poly = require("gen.poly")
local prepared = require("gen.arithmetic.prepared")
local tower = require("gen.arithmetic.tower")
local wide = require("gen.arithmetic.wide")

local limbs = {}

local LIMB = fields.from_facts({ field = "tower32", tower = 32 })
local WARP_BITS = 5
local clmad = multipliers.clmad

--- Barrett's remainder of a word, as a half.
---@param word Node
---@return Node
local function reduced(word)
  local quotient = clmad.high(word, node.constant((poly.monomial(64) // LIMB.modulus)[1]))
  return node.low(word ~ clmad.low(quotient, node.constant(LIMB.modulus[1])))
end

--- Unreduced limbs times the last generator X of their field. X^2 = X Y + 1 for the Y before it.
---@param value Wide
---@return Wide
local function times_generator(value)
  if #value == 1 then
    local generator = node.constant(tower.isomorphism(LIMB).to_polynomial[16 + 1][1])
    return wide.of({ clmad.low(node.join(reduced(value[1]), node.ZERO), generator) })
  end
  local low, high = value:first(#value // 2), value:shifted(-#value // 2)
  return high:followed_by(low + times_generator(high))
end

--- Karatsuba's products of limbs: those of the low halves, of the high ones, and of their sums.
---@param a Wide limbs
---@param b Wide
---@return Wide
local function parts_of(a, b)
  if #a == 1 then
    return wide.of({ clmad.low(node.join(a[1], node.ZERO), node.join(b[1], node.ZERO)) })
  end
  local half = #a // 2
  local a_low, a_high = a:first(half), a:shifted(-half)
  local b_low, b_high = b:first(half), b:shifted(-half)
  return parts_of(a_low, b_low)
    :followed_by(parts_of(a_high, b_high))
    :followed_by(parts_of(a_low + a_high, b_low + b_high))
end

--- The unreduced limbs that such parts make.
---@param parts Wide
---@return Wide
local function combined(parts)
  if #parts == 1 then
    return parts
  end
  local third = #parts // 3
  local high = combined(parts:shifted(-third):first(third))
  local outer = combined(parts:first(third)) + high
  return outer:followed_by(combined(parts:shifted(-2 * third)) + outer + times_generator(high))
end

---@param words Wide
---@return Wide
local function split(words)
  return wide.build(2 * #words, function(i)
    return (i % 2 == 1 and node.low or node.high)(words[(i + 1) // 2])
  end)
end

--- Makes an element's words from a function of each limb.
---@param value Wide limbs
---@param change fun(limb: Node): Node
---@return Wide
local function joined(value, change)
  return wide.build(#value // 2, function(i)
    return node.join(change(value[2 * i - 1]), change(value[2 * i]))
  end)
end

--- A change of every limb's basis, by tables across the warp.
---@param words Wide
---@param direction Direction
---@return Wide
function limbs.change_in_warp(words, direction)
  local images = tower.isomorphism(LIMB)[direction]
  return joined(split(words), function(limb)
    return lookup.by_digits(limb, WARP_BITS, function(first)
      return lookup.entry(WARP_BITS, function(bit)
        return first + bit < 32 and images[first + bit + 1][1] or 0
      end)
    end)
  end)
end

--- Where that change takes bit i.
---@param direction Direction
---@param i integer
---@return Poly
function limbs.image(direction, i)
  return tower.isomorphism(LIMB)[direction][i % 32 + 1] << i - i % 32
end

--- A method whose elements are limbs. Its bits have their meanings in the field with a polynomial
--- basis, so the proof compares its products with that field's.
---@param whole Method
---@return Method
function limbs.method(whole)
  local field, meanings, products = whole.field, {}, {}
  for i = 0, field.degree - 1 do
    meanings[i] = poly.ZERO
    for _, bit in ipairs(limbs.image("to_tower", i):exponents()) do
      meanings[i] = meanings[i] + tower.isomorphism(field).to_polynomial[bit + 1]
    end
  end
  local own = setmetatable({ preparation = prepared.PLAIN }, { __index = whole })

  function own.meaning(i)
    return meanings[i]
  end

  -- Within two limbs, only the sum of the exponents matters.
  function own.product_of(i, j)
    local moved = math.min(j % 32, 31 - i % 32)
    local key = (i + moved) * field.degree + j - moved
    products[key] = products[key] or field:multiply(meanings[i + moved], meanings[j - moved])
    return products[key]
  end

  function own.parts(_, a, b)
    return parts_of(split(a), split(b))
  end

  function own.reduce_parts(_, parts, addend)
    return joined(combined(parts), reduced) + (addend or wide.of({}))
  end

  return own
end

return limbs
