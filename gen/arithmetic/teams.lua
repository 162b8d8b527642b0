--- Products by a factor that a team of lanes shares, partly from tables instead of clmad.
---
--- A prepared product has three blocks of two clmad each. A block is linear in its word of a, so it
--- is also a sum of one entry for each digit of that word. Shuffles and clmad have a pipe each, and
--- the product is fastest when both work. With all three blocks from tables, clmad would be idle.

local lookup = require("gen.ir.lookup")
local node = require("gen.ir.node")
local prepared = require("gen.arithmetic.prepared")

local teams = {}

--- The functions: the log of their team's lanes, and how many blocks come from tables.
local PRODUCTS = {
  mul_team4_add = { bits = 2, blocks = 1 },
  mul_team8_add = { bits = 3, blocks = 1 },
  mul_team32_add = { bits = 5, blocks = 1 },
  mul_team32_sparing_add = { bits = 5, blocks = 2 },
}

--- Half `index` of some halves that have been shifted to the left.
---@param halves Node[] from 0
---@param index integer
---@param bits integer below 32
---@return Node
local function shifted_half(halves, index, bits)
  local below = halves[index - 1] or node.ZERO
  return bits == 0 and halves[index] or node.make("funnel", { below, halves[index] }, 32 - bits)
end

--- Each lane multiplies the factor's two words by its place. Every entry is a piece of that
--- product, and the compiler shares them between products by one factor. A block is a Toeplitz
--- matrix too, so three products of halves stand for its four.
---@param bits integer
---@return Block
local function block_by_tables(bits)
  return function(a, low, high)
    local factor = { [0] = node.low(low), node.high(low), node.low(high), node.high(high) }
    local multiple, sums = {}, {}
    for index = 0, 3 do
      multiple[index] = lookup.entry(bits, function(bit)
        return shifted_half(factor, index, bit)
      end)
      sums[index] = index > 0 and multiple[index] ~ multiple[index - 1] or nil
    end
    local function part(half, halves, index)
      return lookup.by_digits(half, bits, function(first)
        return shifted_half(halves, index, first)
      end)
    end
    local a_low, a_high = node.low(a), node.high(a)
    local common = part(a_low ~ a_high, multiple, 2)
    return node.join(common ~ part(a_high, sums, 2), common ~ part(a_low, sums, 3))
  end
end

--- The definition of such a product, if the variant has it.
---@param method Method
---@param name string without its prefix
---@return FieldFunction?
function teams.find(method, name)
  local product = PRODUCTS[name]
  if not product or method.fixed == "prepared" then
    return nil
  end
  local by_tables = block_by_tables(product.bits)
  local blocks = { false, product.blocks == 2 and by_tables, by_tables }
  local contract = "Returns a r + c. The whole warp calls it, with one r for each %d lanes."
  return {
    contract = contract:format(1 << product.bits),
    signature = "Element (Element a, Factor r, Element c)",
    factors = { "a", "r" },
    shared = "r",
    build = function(_, a, r, c)
      return method.preparation.finish(method, prepared.split_parts(a, r, blocks), c)
    end,
  }
end

return teams
