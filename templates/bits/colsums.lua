--- `colsums`: an element for each column of bits.

local mapping = require("templates.bits.mapping")

---@type Template
return {
  kernel = "templates/bits/colsums.cu",
  axes = mapping.COLUMN_AXES,
  constants = function(_, variant)
    local constants = mapping.constants(variant)
    constants.MASKED = false
    return constants
  end,
  code = mapping.code,
  entries = function(_, variant)
    return { mapping.entry("colsums", "ColsumsArguments", variant) }
  end,
  work = function(job, variant)
    local bits = 1.0 * (job.shape.size or 1) * (job.shape.row_bits or 64)
    return mapping.work(variant, bits, bits / 8)
  end,
}
