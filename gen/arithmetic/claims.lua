--- States what each field function must compute, and has it proved.
---
--- An unreduced sum means whatever the function that reduces it returns, and a prepared factor is
--- whatever gf_prepare returns. Both are proved linear, so the proofs of the functions between
--- them cover every way of putting them together.

local circuit = require("gen.ir.circuit")
local lookup = require("gen.ir.lookup")
local poly = require("gen.poly")
local proof = require("gen.ir.proof")
local structure = require("gen.ir.structure")

local claims = {}

local REDUCED_BY = { Unreduced = "reduce", Partial = "partial_reduce_add" }

--- The exponent that bit i of a type's words stands for.
---@param type string
---@param i integer
---@return integer
local function position_in(type, i)
  return type == "Sliced" and i // 64 or i
end

--- The effects of some words in which bit i stands for `image(i)`.
---@param masks integer[] the bits that matter
---@param image fun(i: integer): Poly
---@return Effects[]
local function tabulate(masks, image)
  local words = {}
  for k, mask in ipairs(masks) do
    words[k] = {}
    for position = 0, 63 do
      if mask >> position & 1 == 1 then
        words[k][1 << position] = image(64 * (k - 1) + position)
      end
    end
  end
  return words
end

--- What each bit of a type stands for. Bits past an element's degree stand for themselves, so a
--- function that can set one fails its proof.
---@param library Library
---@param type string
---@param meaning? fun(i: integer): Poly of an element's bits, in place of the library's
---@return Effects[]
local function meanings_of(library, type, meaning)
  if not REDUCED_BY[type] then
    local masks = library:masks(type)
    for i = 1, #masks do
      masks[i] = type == "Sliced" and 1 or -1
    end
    return tabulate(masks, function(i)
      local position = position_in(type, i)
      local is_within = position < library.method.field.degree
      return (is_within and (meaning or library.method.meaning) or poly.monomial)(position)
    end)
  end
  local reducer = assert(library.polynomial:routine(REDUCED_BY[type]))
  local effects = proof.effects(reducer.outputs, meanings_of(library, "Element"))
  local words = {}
  for i, input in ipairs(reducer.parameters[1].words) do
    words[i] = effects[input] or {}
  end
  return words
end

--- Each bit that a parameter can have, alone, and its position.
---@param parameter Parameter
---@return Assignment[]
---@return integer[] positions
local function unit_vectors(parameter)
  local inputs, basis, positions = parameter.words, {}, {}
  for i = 0, 64 * #inputs - 1 do
    local input, bit = inputs[i // 64 + 1], 1 << i % 64
    if input.possible & bit ~= 0 then
      table.insert(basis, { [input] = bit })
      table.insert(positions, position_in(parameter.type, i))
    end
  end
  return basis, positions
end

--- A basis of a factor's values, and the bit that each stands for.
---@param library Library
---@param parameter Parameter
---@return Assignment[]
---@return integer[] positions
local function basis_of(library, parameter)
  if parameter.type ~= "Factor" then
    return unit_vectors(parameter)
  end
  local prepare = assert(library:routine("prepare"))
  claims.prove(prepare)
  local order = circuit.order(prepare.outputs)
  local basis, positions = unit_vectors(prepare.parameters[1])
  for i, element in ipairs(basis) do
    local values = circuit.evaluate(order, element)
    basis[i] = {}
    for k, input in ipairs(parameter.words) do
      basis[i][input] = values[prepare.outputs[k]]
    end
  end
  return basis, positions
end

---@param claim Claim
---@param routine Routine
---@param left Parameter
---@param right Parameter
local function claim_product(claim, routine, left, right)
  local method, product = routine.library.method, routine.definition.product
  local left_bits, right_bits
  claim.left, left_bits = basis_of(routine.library, left)
  claim.right, right_bits = basis_of(routine.library, right)
  claim.by_degree = not product and not method.product_of
  function claim.product(i, j)
    i, j = left_bits[i + 1], right_bits[j + 1]
    if product then
      return product(method.field, i, j)
    end
    return method.product_of and method.product_of(i, j) or method.field:power_of_x(i + j)
  end
end

---@param claim Claim
---@param routine Routine
---@param parameter Parameter
local function claim_term(claim, routine, parameter)
  local library, image = routine.library, routine.definition.image
  local masks = library:masks(parameter.type, (routine.definition.bits or {})[parameter.name])
  local effects = not image and meanings_of(library, parameter.type)
    or tabulate(masks, function(i)
      return assert(image)(library.method.field, position_in(parameter.type, i), parameter.name)
    end)
  for i, input in ipairs(parameter.words) do
    claim.linear[input] = effects[i]
  end
end

---@param routine Routine
---@return Claim
local function claim_of(routine)
  local factors = routine.definition.factors or {}
  local meanings = meanings_of(routine.library, routine.result, routine.definition.meaning)
  local claim = { meanings = meanings, linear = {} }
  local named = {}
  for _, parameter in ipairs(routine.parameters) do
    named[parameter.name] = parameter
    local is_factor = parameter.name == factors[1] or parameter.name == factors[2]
    local is_prepared = routine.result == "Factor" and parameter.type == "Element"
    if not is_factor and not is_prepared then
      claim_term(claim, routine, parameter)
    end
  end
  if #factors > 0 then
    claim_product(claim, routine, named[factors[1]], named[factors[2]])
  end
  return claim
end

--- The inputs that a function's contract says are the same across a team.
---@param routine Routine
---@return table<Node, boolean>
local function shared_inputs(routine)
  local shared = {}
  for _, parameter in ipairs(routine.parameters) do
    for _, input in ipairs(parameter.words) do
      shared[input] = parameter.name == routine.definition.shared
    end
  end
  return shared
end

--- Raises an error unless a circuit keeps its contract for every input.
---@param routine Routine
function claims.prove(routine)
  local claim = claim_of(routine)
  local proved, reason = pcall(function()
    if routine.result == "Sliced" then
      structure.check_bitwise(routine.outputs)
    end
    proof.check(lookup.expand(routine.outputs, shared_inputs(routine)), claim)
  end)
  if not proved then
    local field = routine.library.method.field
    error(("%s in %s fails its proof: %s"):format(routine.name, field.name, reason), 0)
  end
end

return claims
