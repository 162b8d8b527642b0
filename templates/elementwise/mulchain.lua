--- Dependent products in registers, which show the arithmetic alone.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local tile = require("templates.elementwise.tile")
local with_bitslice = require("templates.bitslice.product")

--- Every other product has the last one's second factor, and in a binary field the compiler
--- converts, masks and splits that factor once for both, however wide it is.
local CHAIN_REUSE = 1 / 2

--- An addition, a comparison and a branch in each turn of the loop.
local LOOP_INSTRUCTIONS = 3

--- The pipes hold each other up more in products of over two words. This share is fitted to an
--- H200, where it hardly varies with the field, the launch or the registers.
local WIDE_INTERFERENCE = 0.35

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

--- The loop is counted as for one item in each thread, since the model does not rank launches.
---@param job Job
---@param variant Variant
---@return Work
local function chain_work(job, variant)
  local name, share = next(tile.field_call(job, "gf_mul", "").calls)
  local work = tile.work(job, 3, { [name] = share * job.problem.chain })
  if not job.field.prime then
    local calls_in_turn = steps(job, variant) * tile.per_chunk(job) * share
    work.logic = LOOP_INSTRUCTIONS * work.calls[name] / calls_in_turn
    work.chained = CHAIN_REUSE
    work.interference = job.field.words > 2 and WIDE_INTERFERENCE or nil
  end
  return work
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
  work = chain_work,
}

return with_bitslice(template, true)
