--- binius64's FRI fold.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")

---@type Template
return {
  kernel = "templates/frifold/frifold.cu",
  axes = {
    arithmetic.axes(),
    axes.block({ 64, 128, 256 }, 128),
    axes.items({ 4, 8, 16 }, 8),
    axes.waves({ 8, 16, 32, 64, 128, "all" }, 64),
  },
  constants = function(_, variant)
    return { BLOCK = variant.block, ITEMS = variant.items }
  end,
  entries = function(job, variant)
    return {
      {
        name = "frifold",
        arguments = "FrifoldArguments",
        block = variant.block,
        shared_bytes = variant.block * variant.items // 2 * job.field.bytes,
      },
    }
  end,
  work = function(job)
    local size = job.shape.size or 1
    local outputs = size >> (job.shape.batch or 1)
    return {
      calls = { gf_mul_add = size - outputs, gf_mul = outputs },
      bytes = (size + outputs) * job.field.bytes,
      logic = 8 * size,
    }
  end,
}
