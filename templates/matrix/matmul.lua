--- A small matrix times long rows.
local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local bytes = require("templates.matrix.bytes")

local TILE_OUTPUTS = 4

--- The arithmetic's axes, each held to one value where the method uses no arithmetic.
---@return Axis[]
local function arithmetic_axes()
  local held = {}
  for index, axis in ipairs(arithmetic.axes()) do
    local function values(job, chosen)
      local all = axes.values(axis, job, chosen)
      return bytes.applies(chosen) and { all[#all] } or all
    end
    held[index] = setmetatable({ values = values }, { __index = axis })
  end
  return held
end

---@type Template
return {
  axes = {
    bytes.axes("multiply", function(job)
      return job.field.bytes == 1 and not job.field.prime, true
    end),
    arithmetic_axes(),
  },
  constants = bytes.constants,
  code = function(job, variant)
    return bytes.applies(variant) and bytes.code(job, variant)
      or '#include "templates/matrix/multiply.cu"'
  end,
  entries = function(_, variant)
    return bytes.applies(variant) and bytes.entries(variant)
      or { bytes.entry(variant, "multiply", "ProductArguments") }
  end,
  work = function(job, variant)
    local size, inputs, outputs = job.shape.size, job.problem.inputs, job.problem.outputs
    if bytes.applies(variant) then
      return bytes.work(job, variant, size)
    end
    return {
      calls = { gf_accumulate = size * inputs * outputs, gf_reduce_add = size * outputs },
      bytes = (math.ceil(outputs / TILE_OUTPUTS) * inputs + outputs) * size * job.field.bytes,
    }
  end,
}
