--- The sum of a[i] b[i].

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local cards = require("gen.cards")
local tile = require("templates.elementwise.tile")

--- In tower32, the changes of basis of four items' elements can spill.
---@param job Job
---@return integer
local function usual_items(job)
  return job.field.name == "tower32" and cards.needs_more_registers(job.target) and 2 or 4
end

---@type Template
return {
  kernel = "templates/elementwise/dot.cu",
  axes = {
    arithmetic.axes(),
    axes.defer({ 1, 2, 4, 8, 16, 32, 64, "all" }, "all"),
    tile.shape_axes(
      axes.block({ 128, 256, 512, 1024 }, 512),
      tile.items(tile.inputs(2), 256, usual_items),
      axes.waves({ 1, 2, 3, 4, 6, 8, 16, 32 }, 2)
    ),
  },
  constants = function(_, variant)
    local constants = tile.constants(variant, 2)
    constants.DEFER = variant.defer == "all" and 0 or variant.defer
    return constants
  end,
  entries = function(job, variant)
    local entries = {}
    for index, name in ipairs({ "dot", "total" }) do
      entries[index] = {
        name = name,
        arguments = "ElementwiseArguments",
        block = variant.block,
        shared_bytes = variant.block // 32 * job.field.bytes,
      }
    end
    return entries
  end,
  work = function(job, variant)
    if variant.defer == 1 then
      return tile.work(job, 2, { gf_mul_add = 1 })
    end
    local reductions = variant.defer == "all" and 0 or 1 / variant.defer
    return tile.work(job, 2, { gf_accumulate = 1, gf_reduce_add = reductions })
  end,
}
