--- Makes the template of an operation whose outputs each depend on the inputs at one index.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local tile = require("templates.elementwise.tile")

---@class Pointwise
---@field inputs fun(job: Job): integer
--- Defines `compute` for map.cu, or `compute_packed` if `packs` is set and the field is small.
--- The calls are counted for one element.
---@field compute fun(job: Job): Function
---@field packs? boolean
---@field slices? boolean offers clmul=bitslice, for templates/bitslice to serve

--- A default that depends on whether the arithmetic is light, so that memory is the limit and more
--- bytes in flight help, or heavy, so that it needs the registers.
---@param light integer
---@param heavy integer
---@return fun(job: Job, chosen: Variant): integer
local function by_weight(light, heavy)
  return function(job, chosen)
    local is_light = chosen.clmul == "clmad" and job.field.bytes <= 32 and not job.field.tower
    return (is_light or job.field.prime) and light or heavy
  end
end

--- A second element in each thread halves what the limbs' tables cost to make.
---@param job Job
---@param chosen Variant
---@return AxisValue?
local function default_items(job, chosen)
  return arithmetic.has_limbs(job, chosen) and 2 or by_weight(2, 1)(job, chosen)
end

---@param operation Pointwise
---@return Template
return function(operation)
  return {
    kernel = "templates/elementwise/map.cu",
    axes = {
      arithmetic.axes({ packed = operation.packs, bitslice = operation.slices }),
      tile.shape_axes(
        axes.block({ 128, 256, 512, 1024 }, by_weight(512, 128)),
        tile.items(operation.inputs, 256, default_items),
        axes.waves({ 1, 2, 4, 8, 16, 32, "all" }, "all")
      ),
      tile.store_axis,
      arithmetic.convert_axis("limbs"),
    },
    constants = function(job, variant)
      local constants = tile.constants(variant, operation.inputs(job))
      constants.PACKED = operation.packs == true and tile.packed(job)
      constants.WORKING_BASIS = arithmetic.working_basis(variant)
      if job.problem.scalars then
        constants.SCALARS = job.problem.scalars
        constants.SCALAR_WORDS = job.problem.scalars * job.field.words
      end
      return constants
    end,
    code = function(job)
      return operation.compute(job).source
    end,
    entries = tile.entries,
    work = function(job, variant)
      local inputs = operation.inputs(job)
      local work = tile.work(job, inputs + 1, operation.compute(job).calls)
      if arithmetic.working_basis(variant) then
        work.calls.gf_warp_enter = inputs * (job.shape.size or 1)
        work.calls.gf_warp_leave = job.shape.size or 1
      end
      return work
    end,
  }
end
