--- Dependent products in registers, which show the arithmetic alone.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local tile = require("templates.elementwise.tile")
local with_bitslice = require("templates.bitslice.product")

--- In a chain each value is a factor twice in a row, and in a binary field the compiler masks and
--- splits it once for both. It keeps nothing from one turn of a loop for the next, so only this
--- share of the products is sure to gain.
local CHAIN_REUSE = 1 / 2

--- The products in one turn of the loop: enough to hide its counting, and few enough to stay in
--- the instruction cache. Every chain's length is a multiple of 8.
---@param job Job
---@param variant Variant
---@return integer
local function steps(job, variant)
  local short = variant.clmul == "clmad" and job.field.words <= 2 and not tile.packed(job)
  return (short or job.field.prime) and 8 or 2
end

--- A second chain in each thread hides the latency of a short product.
---@param job Job
---@param chosen Variant
---@return integer
local function default_items(job, chosen)
  return chosen.clmul == "clmad" and job.field.words <= 2 and 2 or 1
end

---@type Template
local template = {
  kernel = "templates/elementwise/mulchain.cu",
  axes = {
    arithmetic.axes({ packed = true, bitslice = true }),
    tile.shape_axes(
      axes.block({ 128, 256, 512, 1024 }, 128),
      tile.items(tile.inputs(2), 128, default_items),
      axes.waves({ 8, 16, "all" }, "all")
    ),
  },
  constants = function(job, variant)
    local constants = tile.constants(variant, 2)
    constants.PACKED = tile.packed(job)
    constants.STEPS = steps(job, variant)
    return constants
  end,
  code = function(job)
    return tile.field_call(job, "gf_mul", "variables[0], variables[1]").source
  end,
  entries = tile.entries,
  work = function(job)
    local name, share = next(tile.field_call(job, "gf_mul", "").calls)
    local work = tile.work(job, 3, { [name] = share * job.problem.chain })
    work.chained = not job.field.prime and CHAIN_REUSE or nil
    return work
  end,
}

return with_bitslice(template, true)
