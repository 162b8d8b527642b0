--- `strided`: the elements of a view, made contiguous.

local axes = require("gen.axes")

---@type Template
return {
  kernel = "templates/elementwise/strided.cu",
  axes = {
    axes.block({ 128, 256, 512 }, 256),
    axes.waves({ 4, 8, 16, "all" }, 16),
  },
  constants = function(_, variant)
    return { BLOCK = variant.block }
  end,
  entries = function(_, variant)
    return {
      { name = "strided", arguments = "StridedArguments", block = variant.block, shared_bytes = 0 },
    }
  end,
  work = function(job)
    return { calls = {}, bytes = 2.0 * (job.shape.size or 1) * job.field.bytes }
  end,
}
