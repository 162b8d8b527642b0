--- The field functions that kernels call: what each promises, and how it is built.

local circuit = require("gen.ir.circuit")
local poly = require("gen.poly")
local wide = require("gen.arithmetic.wide")

--- A function is either a circuit (`build`) or C statements over other functions (`body`).
---
--- A circuit must be proved to return the product of its `factors`, if it has any, plus its other
--- parameters. `product` and `image` replace those two claims.
---@class FieldFunction
---@field contract string
---@field signature string such as "Element (Element a, Element b)"
--- It may also return nodes to compute first, in order. The passes then leave the circuit alone.
---@field build? fun(method: Method, ...: Wide): Wide, Node[]?
---@field factors? string[] the names of two parameters
---@field bits? table<string, integer> for parameters that are narrower than their type
---@field product? fun(field: Field, i: integer, j: integer): Poly of bits i and j of the factors
---@field image? fun(field: Field, i: integer, name: string): Poly what bit i of a parameter adds
---@field meaning? fun(i: integer): Poly of the result's bit i, if it is in another basis
---@field shared? string the parameter that is the same in all of a team's lanes
---@field body? string
---@field users_body? string replaces `body` in users' code, which the tuner may never check
---@field calls? table<string, number> how often `body` calls each function, if it has loops
--- If left out, its size decides. "alone" is only in a kernel with one kind of product.
---@field inline? boolean|"alone"

local functions = {}

---@type table<string, FieldFunction>
local FIXED = {}

--- Our kernels' sums start from a zero that the compiler sees, which saves their first addition.
---@param type string
---@param contract string
---@return FieldFunction
local function zero_of(type, contract)
  local body = type .. " zero = {{0}};\nreturn zero;"
  return {
    contract = contract,
    signature = type .. " (void)",
    body = body,
    users_body = "OPAQUE_TABLE " .. body,
  }
end

---@param type string
---@param contract string
---@return FieldFunction
local function sum_of(type, contract)
  return {
    contract = contract,
    signature = ("%s (%s a, %s b)"):format(type, type, type),
    build = function(_, a, b)
      return a + b
    end,
  }
end

FIXED.zero = zero_of("Element", "Returns 0.")
FIXED.unreduced_zero = zero_of("Unreduced", "Returns an empty sum of products.")
FIXED.partial_zero = zero_of("Partial", "Returns an empty sum of prepared products.")

FIXED.add = sum_of("Element", "Returns a + b.")
FIXED.unreduced_add = sum_of("Unreduced", "Returns a + b, unreduced.")
FIXED.factor_add = sum_of("Factor", "Returns the prepared form of the sum of two prepared factors.")

FIXED.one = {
  contract = "Returns 1, from memory: ptxas may miscompile a product by a 1 that it can see.",
  signature = "Element (void)",
  body = "OPAQUE_TABLE Element one = {{1}};\nreturn one;",
}

FIXED.mul = {
  contract = "Returns a b.",
  signature = "Element (Element a, Element b)",
  factors = { "a", "b" },
  build = function(method, a, b)
    return method:multiply(a, b)
  end,
}

FIXED.mul_add = {
  contract = "Returns a b + c.",
  signature = "Element (Element a, Element b, Element c)",
  factors = { "a", "b" },
  build = function(method, a, b, c)
    return method:multiply(a, b, c)
  end,
}

FIXED.square = {
  contract = "Returns a a.",
  signature = "Element (Element a)",
  image = function(field, i)
    return field:power_of_x(2 * i)
  end,
  build = function(method, a)
    return method:square(a)
  end,
}

FIXED.product = {
  contract = "Returns a b, unreduced.",
  signature = "Unreduced (Element a, Element b)",
  factors = { "a", "b" },
  build = function(method, a, b)
    return method:parts(a, b)
  end,
}

FIXED.accumulate = {
  contract = "Returns sum + a b, unreduced.",
  signature = "Unreduced (Unreduced sum, Element a, Element b)",
  factors = { "a", "b" },
  build = function(method, sum, a, b)
    return sum + method:parts(a, b)
  end,
}

FIXED.reduce = {
  contract = "Returns the element that a sum of products equals.",
  signature = "Element (Unreduced sum)",
  build = function(method, sum)
    return method:reduce_parts(sum)
  end,
}

FIXED.reduce_add = {
  contract = "Returns the element that a sum of products equals, plus c.",
  signature = "Element (Unreduced sum, Element c)",
  build = function(method, sum, c)
    return method:reduce_parts(sum, c)
  end,
}

FIXED.prepare = {
  contract = "Returns r in the form that makes products by it cheapest.",
  signature = "Factor (Element r)",
  build = function(method, r)
    return method.preparation.prepare(method, r)
  end,
}

FIXED.mul_prepared = {
  contract = "Returns a r.",
  signature = "Element (Element a, Factor r)",
  factors = { "a", "r" },
  build = function(method, a, r)
    return method:multiply_prepared(a, r)
  end,
}

FIXED.mul_prepared_add = {
  contract = "Returns a r + c.",
  signature = "Element (Element a, Factor r, Element c)",
  factors = { "a", "r" },
  build = function(method, a, r, c)
    return method:multiply_prepared(a, r, c)
  end,
}

FIXED.partial_accumulate = {
  contract = "Returns sum + a r, unreduced.",
  signature = "Partial (Partial sum, Element a, Factor r)",
  factors = { "a", "r" },
  build = function(method, sum, a, r)
    return sum + method.preparation.parts(method, a, r)
  end,
}

FIXED.partial_reduce_add = {
  contract = "Returns the element that a sum of prepared products equals, plus c.",
  signature = "Element (Partial sum, Element c)",
  build = function(method, sum, c)
    return method.preparation.finish(method, sum, c)
  end,
}

local INVERSE_DECLARATION =
  { contract = "Returns 1 / a, or 0 if a is 0.", signature = "Element (Element a)" }

--- Itoh and Tsujii: the inverse is the square of a^(2^(n-1) - 1), and the run of ones in that
--- exponent is doubled, and lengthened by one, along the bits of n - 1.
local INVERSE = [[
Element power = a; /* a^(2^ones - 1) */
u32 ones = 1;
NO_UNROLL
for (u32 bit = %d; bit > 0; bit /= 2) {
  Element raised = power;
  NO_UNROLL
  for (u32 i = 0; i < ones; i++) {
    raised = gf_square(raised);
  }
  power = gf_mul(raised, power);
  ones *= 2;
  if ((%d & bit) != 0) {
    power = gf_mul(gf_square(power), a);
    ones++;
  }
}
return gf_square(power);]]

---@param field Field
---@return FieldFunction
local function inverse(field)
  local run = poly.from_words({ field.degree - 1 })
  return {
    contract = INVERSE_DECLARATION.contract,
    signature = INVERSE_DECLARATION.signature,
    body = INVERSE:format(1 << run:degree() >> 1, run[1]),
    calls = { square = run[1], mul = run:degree() + #run:exponents() - 1 },
  }
end

---@param field Field
---@param bits integer
---@return FieldFunction
local function short_product(field, bits)
  local kept = math.min(bits, field.degree)
  return {
    contract = ("Returns a t + c, for t below 2^%d."):format(bits),
    signature = "Element (Element a, Element t, Element c)",
    factors = { "a", "t" },
    bits = { t = kept },
    build = function(method, a, t, c)
      return method:multiply_short(a, t, kept, c)
    end,
  }
end

--- The subroutine that stands in for clmad.
---@param field Field
---@param a_bits integer
---@param b_bits integer
---@return FieldFunction
local function word_product(field, a_bits, b_bits)
  return {
    contract = ("Returns the carry-less product of %d bits and %d."):format(a_bits, b_bits),
    signature = "WordProduct (u64 a, u64 b)",
    factors = { "a", "b" },
    bits = { a = a_bits, b = b_bits },
    product = function(_, i, j)
      return poly.monomial(i + j)
    end,
    build = function(method, a, b)
      return wide.of(method.multiplier.subroutine(a[1], b[1]))
    end,
    inline = field.words <= 4 and (a_bits + b_bits <= 64 or "alone"),
  }
end

local WIDTHS = { ["8"] = 8, ["16"] = 16, ["32"] = 32, ["64"] = 64 }

--- The name of the subroutine that a call_lo or call_hi needs: the narrowest that fits. The proof
--- takes a call for a whole product, so no promise may narrow it.
---@param call Node
---@return string
function functions.subroutine(call)
  local function width(operand)
    return math.max(8, 1 << poly.bit_length(poly.bit_length(circuit.bound(operand)) - 1))
  end
  return ("clmul_%dx%d"):format(width(call[1]), width(call[2]))
end

--- The contract and signature of a function that fields of both kinds have.
---@param name string without its prefix
---@return FieldFunction
function functions.declaration(name)
  return name == "inverse" and INVERSE_DECLARATION or FIXED[name]
end

--- The definition of a function in a field's polynomial basis, if there is one.
---@param method Method
---@param name string without its prefix
---@return FieldFunction?
function functions.find(method, name)
  local short = tonumber(name:match("^mul_short([1-9]%d?%d?%d?)_add$"))
  local a_bits, b_bits = name:match("^clmul_(%d+)x(%d+)$")
  if short then
    return short_product(method.field, short)
  elseif WIDTHS[a_bits] and WIDTHS[b_bits] and method.multiplier.subroutine then
    return word_product(method.field, WIDTHS[a_bits], WIDTHS[b_bits])
  end
  return name == "inverse" and inverse(method.field) or FIXED[name]
end

return functions
