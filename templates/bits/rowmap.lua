--- `rowmap`: an element for each row of bits.

local mapping = require("templates.bits.mapping")

---@type Template
return {
  kernel = "templates/bits/rowmap.cu",
  axes = mapping.axes(function(job)
    return mapping.has_tensor(job) and (job.shape.row_bits or 0) > 128 and "tensor" or "tables"
  end, function(job, chosen)
    local depth = 64
    while depth < (job.shape.row_bits or 0) do
      depth = 2 * depth
    end
    return chosen.method == "tables" and math.min(depth, 128) or depth
  end, 64),
  constants = function(_, variant)
    return mapping.constants(variant)
  end,
  code = mapping.code,
  entries = function(_, variant)
    return { mapping.entry("rowmap", "RowmapArguments", variant) }
  end,
  work = function(job, variant)
    local rows, row_bits = job.shape.size or 1, job.shape.row_bits or 64
    local pieces = math.ceil(row_bits / variant.depth)
    local bytes = rows * (row_bits / 8 + 16 * (2 * pieces - 1))
    return mapping.work(variant, rows * pieces * variant.depth, bytes)
  end,
}
