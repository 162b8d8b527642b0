--- The field functions of a prime field. Those that binary fields have too take their contracts
--- and signatures from gen.arithmetic.functions.

local big = require("gen.prime.big")
local dft = require("gen.prime.dft")
local integer = require("gen.prime.integer")
local prime_field = require("gen.prime.field")
local shared = require("gen.arithmetic.functions")

--- As a FieldFunction, but on integers. An argument or a result is one Integer, or a list for a
--- Factor and for arrays.
---@class PrimeFunction
---@field contract string
---@field signature string
---@field build? fun(method: PrimeMethod, ...: any): Integer|Integer[]
--- What the index-th output is congruent to: a list of terms, each a coefficient and its factors.
---@field claim? fun(method: PrimeMethod, index: integer, ...: any): table[]?
---@field length? integer its parameter and its result are arrays of this many
---@field body? string
---@field calls? table<string, number>

local functions = {}

local MOST_LAYERS = 5

--- The claim that a result is the sum of its parameters, the two named ones being multiplied.
---@param first? integer the place of the first factor; the second follows it
---@param is_reduced? boolean a product then has an element's form, not the square of that
---@return function
local function sum_with_product(first, is_reduced)
  return function(method, _, ...)
    local terms, arguments = {}, { ... }
    local unit = is_reduced and method.field.residues:power_of_two(-method.field.form_bits) or 1
    for i, argument in ipairs(arguments) do
      if i == first then
        table.insert(terms, { unit, argument, arguments[i + 1] or argument })
      elseif i - 1 ~= first then
        table.insert(terms, { 1, argument })
      end
    end
    return terms
  end
end

local SUM = sum_with_product()

--- The claim of a r, or of a r + c, for a prepared r.
---@param method PrimeMethod
---@param a Integer
---@param r Integer[]
---@param c? Integer
---@return table[]
local function prepared_product(method, _, a, r, c)
  local bits = method.reduction.has_quotient and 0 or method:factor_bits()
  return { { method.field.residues:power_of_two(-bits), a, r[1] }, c and { 1, c } }
end

---@type table<string, table>
local FIXED = {}

FIXED.zero, FIXED.unreduced_zero = {}, {}

FIXED.canonical = {
  contract = "Returns a, below p.",
  signature = "Element (Element a)",
  claim = SUM,
  build = function(method, a)
    return method:canonical(a)
  end,
}

FIXED.add = {
  claim = SUM,
  build = function(method, a, b)
    return method:canonical(a + b)
  end,
}

FIXED.sub = {
  contract = "Returns a - b.",
  signature = "Element (Element a, Element b)",
  claim = function(method, _, a, b)
    return { { 1, a }, { method.field.residues:subtract(0, 1), b } }
  end,
  build = function(method, a, b)
    return method:canonical(a - b)
  end,
}

FIXED.neg = {
  contract = "Returns -a.",
  signature = "Element (Element a)",
  body = "return gf_sub(gf_zero(), a);",
}

FIXED.mul = {
  claim = sum_with_product(1, true),
  build = function(method, a, b, c)
    return method:element(a * (b or a), c)
  end,
}

FIXED.mul_add, FIXED.square = FIXED.mul, FIXED.mul

FIXED.product = {
  claim = sum_with_product(1),
  build = function(_, a, b)
    return a * b
  end,
}

FIXED.accumulate = {
  claim = sum_with_product(2),
  build = function(_, sum, a, b)
    return sum + a * b
  end,
}

FIXED.unreduced_add = {
  claim = SUM,
  build = function(_, a, b)
    return a + b
  end,
}

FIXED.reduce = {
  claim = function(method, _, sum, c)
    return { { method.field.residues:power_of_two(-method.field.form_bits), sum }, c and { 1, c } }
  end,
  build = function(method, sum, c)
    return method:element(sum, c)
  end,
}

FIXED.reduce_add = FIXED.reduce

FIXED.prepare = {
  claim = function(method, index, r)
    local bits = method.reduction.has_quotient and 0 or method:factor_bits()
    local coefficient = method.field.residues:power_of_two(bits - method.field.form_bits)
    return index == 1 and { { coefficient, r } } or nil
  end,
  build = function(method, r)
    local scale = method.field.residues:power_of_two(method:factor_bits() - method.field.form_bits)
    return method:factor(method:canonical(method:times_constant(r, scale)))
  end,
}

FIXED.mul_prepared = {
  claim = prepared_product,
  build = function(method, a, r, c)
    local product = method:times(a, r)
    return method:canonical(c and method:summand(product) + c or product)
  end,
}

FIXED.mul_prepared_add = FIXED.mul_prepared

FIXED.tighten = {
  contract = "Returns a, below p.",
  signature = "Element (Loose a)",
  claim = SUM,
  build = FIXED.canonical.build,
}

FIXED.mul_loose = {
  contract = "Returns a r.",
  signature = "Loose (Loose a, Factor r)",
  claim = prepared_product,
  build = function(method, a, r)
    return method:settle(method:times(a, r), method.loose)
  end,
}

FIXED.mul_lazy = {
  contract = "Returns a r.",
  signature = "Lazy (Loose a, Factor r)",
  claim = prepared_product,
  build = function(method, a, r)
    return method:summand(method:times(a, r))
  end,
}

FIXED.lazy = {
  contract = "Returns a.",
  signature = "Lazy (Loose a)",
  claim = SUM,
  build = function(method, a)
    return method:summand(a)
  end,
}

---@param log_size integer
---@return PrimeFunction
local function transform(log_size)
  return {
    contract = ("Sets out[i] to the sum of in[j] w^(i j); w has order %d."):format(1 << log_size),
    signature = "Loose (Lazy in)",
    length = 1 << log_size,
    claim = function(method, index, inputs)
      local residues, terms, power = method.field.residues, {}, 1
      local point = residues:power(prime_field.root_of_unity(method.field, log_size), index - 1)
      for j, input in ipairs(inputs) do
        terms[j], power = { power, input }, residues:multiply(power, point)
      end
      return terms
    end,
    build = function(method, inputs)
      return dft(method, inputs, log_size)
    end,
  }
end

--- Fermat: the inverse is a^(p - 2).
local INVERSE = [[
Element power = gf_canonical(a);
NO_UNROLL
for (u64 bit = 0x%xULL; bit > 0; bit /= 2) {
  power = gf_square(power);
  if ((0x%xULL & bit) != 0) {
    power = gf_mul(power, a);
  }
}
return power;]]

---@param field PrimeField
---@return table
local function inverse(field)
  local exponent, bits, ones = field.residues.modulus - 2, (field.prime - 2):bits(), 0
  for bit = 0, bits - 2 do
    ones = ones + (exponent >> bit & 1)
  end
  return {
    body = INVERSE:format(1 << bits - 1 >> 1, exponent),
    calls = { canonical = 1, square = bits - 1, mul = ones },
  }
end

--- The definition of a function, if there is one.
---@param method PrimeMethod
---@param name string without its prefix
---@return PrimeFunction?
function functions.find(method, name)
  local field = method.field
  for layers = 1, math.min(MOST_LAYERS, field.two_adicity) do
    if name == "dft" .. (1 << layers) then
      return transform(layers)
    end
  end
  if name == "one" then
    local body = ("Element one = {{0x%x}};\nreturn one;"):format(prime_field.stored(field, 1))
    return { contract = "Returns 1.", signature = "Element (void)", body = body }
  end
  local own = name == "inverse" and inverse(field) or FIXED[name]
  if not own or own.signature then
    return own
  end
  local binary = shared.declaration(name)
  local definition = { contract = binary.contract, signature = binary.signature }
  definition.body = own.body or not own.build and binary.body or nil
  return setmetatable(definition, { __index = own })
end

--- An Unreduced holds the sum of 2 to this many products.
functions.LOG_MOST_PRODUCTS = 30

--- The parts of a value of a type, each with the range that it can have.
---@param method PrimeMethod
---@param type string
---@param is_sum_of_two? boolean an Unreduced that may hold two full ones
---@return Integer[]
function functions.parts(method, type, is_sum_of_two)
  local field, zero = method.field, big.of(0)
  if type == "Factor" then
    local parts = method:factor(integer.input(zero, field.prime - 1))
    return { integer.stored(parts[1]), parts[2] and integer.stored(parts[2]) }
  elseif type == "Lazy" then
    local loose = functions.parts(method, "Loose")[1]
    local made = FIXED.mul_lazy.build(method, loose, functions.parts(method, "Factor"))
    return { integer.input(made.least, big.max(made.most, method:summand(loose).most)) }
  elseif type == "Unreduced" then
    local log_count = functions.LOG_MOST_PRODUCTS + (is_sum_of_two and 1 or 0)
    return { integer.input(zero, field.largest * field.largest << log_count) }
  end
  return { integer.input(zero, type == "Loose" and method.loose - 1 or field.largest) }
end

return functions
