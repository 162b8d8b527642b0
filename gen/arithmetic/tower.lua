--- Tower fields: X_0^2 = X_0 + 1 and X_k^2 = X_k X_(k-1) + 1. Their products are worked out in an
--- isomorphic field with a polynomial basis, where clmad applies.

local node = require("gen.ir.node")
local packed = require("gen.arithmetic.packed")
local poly = require("gen.poly")
local wide = require("gen.arithmetic.wide")

local tower = {}

--- Inverts a linear map by Gaussian elimination.
---@param images Poly[] of x^0, x^1, ...
---@return fun(target: Poly): Poly # gives one value that maps to the target
local function solver(images)
  local pivots = {}
  local function eliminate(image, source)
    while pivots[image:degree()] do
      local pivot = pivots[image:degree()]
      image, source = image + pivot.image, source + pivot.source
    end
    return image, source
  end
  for i = 1, #images do
    local image, source = eliminate(images[i], poly.monomial(i - 1))
    if image ~= poly.ZERO then
      pivots[image:degree()] = { image = image, source = source }
    end
  end
  return function(target)
    local rest, source = eliminate(target, poly.ZERO)
    assert(rest == poly.ZERO, "a linear equation has no solution")
    return source
  end
end

--- A root of z^2 + t z + 1. The map from z to z^2 + t z is linear.
---@param field Field
---@param t Poly
---@return Poly
local function root(field, t)
  local images, multiple = {}, t
  for i = 1, field.degree do
    images[i] = field:power_of_x(2 * (i - 1)) + multiple
    multiple = (multiple << 1) % field.modulus
  end
  local z = solver(images)(poly.ONE)
  assert(field:multiply(z, z + t) == poly.ONE, "a generator of the tower is wrong")
  return z
end

---@alias Direction "to_polynomial"|"to_tower"

---@class Isomorphism
---@field to_polynomial Poly[] the image of each bit
---@field to_tower Poly[]

---@type table<Field, Isomorphism>
local isomorphisms = setmetatable({}, { __mode = "k" })

--- Bit i of a tower's element stands for the product of the X_k over i's set bits. Any roots of the
--- defining equations serve as the X_k.
---@param field Field
---@return Isomorphism
function tower.isomorphism(field)
  if not isomorphisms[field] then
    local basis, generator = { poly.ONE }, poly.ONE
    while #basis < field.degree do
      generator = root(field, generator)
      for i = 1, #basis do
        basis[#basis + 1] = field:multiply(basis[i], generator)
      end
    end
    local solve, inverse = solver(basis), {}
    for i = 1, field.degree do
      inverse[i] = solve(poly.monomial(i - 1))
    end
    isomorphisms[field] = { to_polynomial = basis, to_tower = inverse }
  end
  return isomorphisms[field]
end

---@param half Node
---@param bits integer
---@return Node
local function rotated(half, bits)
  return bits == 0 and half or node.make("funnel", { half, half }, bits)
end

--- One half of a matrix's product with some halves, by diagonals: each rotation of each input,
--- masked. A rotation is done in two steps, the small one on the input and the large one on a sum,
--- so that most are shared. Tables would be faster, but their indexes would depend on the data.
---@param halves Node[]
---@param entry fun(row: integer, column: integer): boolean rows are 0 to 31
---@return Node
local function matrix_product(halves, entry)
  local sums = {}
  for large = 0, 31, 8 do
    local terms = {}
    for i, half in ipairs(halves) do
      for small = 0, 7 do
        local term, mask = rotated(half, small), 0
        for bit = 0, 31 do
          local is_set = (term.possible >> bit) & 1 == 1
            and entry((bit - large) % 32, 32 * (i - 1) + (bit + small) % 32)
          mask = is_set and mask | (1 << bit) or mask
        end
        terms[#terms + 1] = term & mask
      end
    end
    sums[#sums + 1] = rotated(node.sum(terms), large)
  end
  return node.sum(sums)
end

--- A linear map of some words, by logic alone.
---@param words Wide
---@param image_of fun(bit: integer): Poly
---@return Wide
function tower.apply_matrix(words, image_of)
  local halves = {}
  for i, word in ipairs(words) do
    halves[2 * i - 1], halves[2 * i] = node.low(word), node.high(word)
  end
  local function half_from(first)
    return matrix_product(halves, function(row, column)
      return image_of(column):has(first + row)
    end)
  end
  return wide.build(#words, function(i)
    return node.join(half_from(64 * i - 64), half_from(64 * i - 32))
  end)
end

---@param field Field
---@param direction Direction
---@param type "Element"|"Packed"
---@return FieldFunction
local function change_of_basis(field, direction, type)
  local images = tower.isomorphism(field)[direction]
  local function image(_, i)
    local start, exponent = packed.place(field, i)
    return start == 0 and images[exponent + 1] or images[exponent + 1] << start
  end
  return {
    contract = ("Returns a in the %s basis."):format(direction:sub(#"to_" + 1)),
    signature = ("%s (%s a)"):format(type, type),
    image = image,
    build = function(_, a)
      return tower.apply_matrix(a, function(i)
        return image(field, i)
      end)
    end,
    inline = field.degree < 64,
  }
end

--- What the functions that depend on the basis return. Those named gf_polynomial_* are the
--- isomorphic field's, and sums and factors stay in that field.
local EXPRESSIONS = {
  mul = "gf_reduce(gf_product(a, b))",
  mul_add = "gf_add(gf_mul(a, b), c)",
  square = "gf_to_tower(gf_polynomial_square(gf_to_polynomial(a)))",
  inverse = "gf_to_tower(gf_polynomial_inverse(gf_to_polynomial(a)))",
  product = "gf_polynomial_product(gf_to_polynomial(a), gf_to_polynomial(b))",
  accumulate = "gf_polynomial_accumulate(sum, gf_to_polynomial(a), gf_to_polynomial(b))",
  reduce = "gf_to_tower(gf_polynomial_reduce(sum))",
  reduce_add = "gf_add(gf_reduce(sum), c)",
  prepare = "gf_polynomial_prepare(gf_to_polynomial(r))",
  mul_prepared = "gf_to_tower(gf_polynomial_mul_prepared(gf_to_polynomial(a), r))",
  mul_prepared_add = "gf_add(gf_mul_prepared(a, r), c)",
  partial_accumulate = "gf_polynomial_partial_accumulate(sum, gf_to_polynomial(a), r)",
  partial_reduce_add = "gf_add(gf_to_tower(gf_polynomial_partial_reduce_add(sum, gf_zero())), c)",
  mul_short_add = "gf_mul_add(a, t, c)",
  mul_packed = "gf_to_tower_packed(gf_polynomial_mul_packed("
    .. "gf_to_polynomial_packed(a), gf_to_polynomial_packed(b)))",
  square_packed = "gf_to_tower_packed(gf_polynomial_square_packed(gf_to_polynomial_packed(a)))",
}

--- The definition of a function on a tower's own elements, if there is one.
---@param method Method
---@param name string without its prefix
---@param plain FieldFunction? what that name means in a polynomial basis
---@return FieldFunction?
function tower.find(method, name, plain)
  local direction = method.field.bytes < 8 and name:gsub("_packed$", "") or name
  if direction == "to_polynomial" or direction == "to_tower" then
    return change_of_basis(method.field, direction, direction == name and "Element" or "Packed")
  end
  if name == "enter" then
    local contract = "Returns a, since this variant works in the tower's basis."
    return { contract = contract, signature = "Element (Element a)", body = "return a;" }
  end
  local expression = EXPRESSIONS[name:gsub("short%d+", "short")]
  if not plain or not expression then
    return plain
  end
  local body = ("return %s;"):format(expression)
  return { contract = plain.contract, signature = plain.signature, body = body }
end

return tower
