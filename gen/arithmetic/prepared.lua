--- Products by a factor r that is used many times, after Plantard.
---
--- The remainder c of a r is f times the fractional part of a r / f. So r is prepared as the first
--- digits of r / f. The fraction's digits are then the middle words of one product, a Toeplitz
--- matrix times a, and multiplying them by f takes only the bits that the tail carries past the
--- point. In GF(2^128) that is 6 clmad and a tail, against 8 and two tails for any other product.

local multipliers = require("gen.arithmetic.multipliers")
local node = require("gen.ir.node")
local poly = require("gen.poly")
local reductions = require("gen.arithmetic.reductions")
local wide = require("gen.arithmetic.wide")

--- `prepare` is linear, `parts` is bilinear, and `finish` turns a sum of parts into an element.
---@class Preparation
---@field prepare fun(method: Method, r: Wide): Wide
---@field parts fun(method: Method, a: Wide, factor: Wide): Wide
---@field finish fun(method: Method, parts: Wide, addend: Wide): Wide

local prepared = {}

local clmad = multipliers.clmad

--- The digits of r / f, down to x^-(n + 64 words).
---@param method Method
---@param r Wide
---@return Wide
local function digits_of(method, r)
  return (reductions.divide(method.field, r:shifted(2 * method.field.words), method.steps))
end

--- A block of the Toeplitz matrix times a word: the middle word of (low + high x^64) a.
---@param a Node
---@param low Node
---@param high Node
---@return Node
local function block(a, low, high)
  return clmad.high(a, low) ~ clmad.low(a, high)
end

---@alias Block fun(a: Node, low: Node, high: Node): Node

--- The three blocks of a split product. Those that `others` leaves out are done by clmad.
---@param a Wide
---@param factor Wide
---@param others table<integer, Block|false>
---@return Wide
function prepared.split_parts(a, factor, others)
  return wide.of({
    (others[1] or block)(a[1] ~ a[2], factor[1], factor[2]),
    (others[2] or block)(a[2], factor[3], factor[4]),
    (others[3] or block)(a[1], factor[4], factor[5]),
  })
end

--- fraction f / x^n, where the bits of `fraction` from x^n up are the unwanted whole part.
---@param method Method
---@param fraction Wide
---@param addend Wide
---@return Wide
local function times_modulus(method, fraction, addend)
  local field = method.field
  local digits = fraction:below(field.degree)
  local carried = wide.product(digits, wide.constant(field.aligned_tail), method.steps(0))
  return (digits + carried:shifted(-field.words) + addend):first(field.words)
end

---@type Preparation
local SCHOOLBOOK = {
  prepare = digits_of,
  parts = function(_, a, digits)
    return wide.product(a, digits, clmad):shifted(-#a):first(#a)
  end,
  finish = times_modulus,
}

--- Two words, with three blocks for four. The matrix is (T2 T1; T3 T2), so both rows share
--- T2 (a1 + a2), and the sums of blocks are prepared.
---@type Preparation
local SPLIT = {
  prepare = function(method, r)
    local d = digits_of(method, r)
    return wide.of({ d[2], d[3], d[1] ~ d[2], d[2] ~ d[3], d[3] ~ d[4] })
  end,
  parts = function(_, a, factor)
    return prepared.split_parts(a, factor, {})
  end,
  finish = function(method, parts, addend)
    return times_modulus(method, wide.of({ parts[1] ~ parts[2], parts[1] ~ parts[3] }), addend)
  end,
}

--- Up to degree 32, one word holds enough digits, and the whole part falls off its top.
---@type Preparation
local HALF_WORD = {
  prepare = function(method, r)
    local field = method.field
    local reciprocal = poly.monomial(64 + field.degree) // field.modulus
    local by = method.steps(0)
    return wide.product(r, wide.constant(reciprocal), by):above(field.degree):first(1)
  end,
  parts = function(_, a, digits)
    return wide.of({ clmad.low(a[1], digits[1]) })
  end,
  finish = function(method, fraction, addend)
    local modulus = node.constant(method.field.modulus[1])
    return wide.of({ method.steps(0).high(fraction[1], modulus) }) + addend
  end,
}

--- No preparation. Without clmad half a product costs as much as a whole one, and in larger fields
--- the digits would crowd the registers.
---@type Preparation
prepared.PLAIN = {
  prepare = function(_, r)
    return r
  end,
  parts = function(method, a, r)
    return method:parts(a, r)
  end,
  finish = function(method, parts, addend)
    return method:reduce_parts(parts, addend)
  end,
}

--- The preparation that suits a field and a variant.
---@param field Field
---@param multiplier Multiplier
---@param depth integer
---@return Preparation
function prepared.choose(field, multiplier, depth)
  if multiplier ~= clmad or field.words > 2 then
    return prepared.PLAIN
  end
  return field.degree <= 32 and HALF_WORD or depth > 0 and SPLIT or SCHOOLBOOK
end

return prepared
