--- A matrix times rows of bytes, as the templates that do that share it. Their problems have the
--- facts `inputs` and `outputs`, and `network` if the matrix is fixed and small enough to compile.
local axes = require("gen.axes")

local bytes = {}

local PLANES = 8
local TILE_OUTPUTS = 4
local SM_REGISTERS = 65536

-- Logic instructions for each word of a row.
local TRANSPOSE, PLANE_SUMS, NETWORK_TERM = 4.5, 2.5, 1
local NIBBLES, TABLE_TERM = 6, 5

---@param variant Variant
---@return boolean
function bytes.applies(variant)
  return variant.method == "network" or variant.method == "tables"
end

--- The axes `method`, `block`, `ahead` and `registers`. The cost model chooses the method.
---@param other string the template's own method
---@param offers fun(job: Job): boolean, boolean whether tables work, and whether that one does
---@return Axis[]
function bytes.axes(other, offers)
  return {
    {
      name = "method",
      about = "how rows are multiplied by the matrix",
      values = function(job)
        local by_tables, by_other = offers(job)
        local methods = by_tables and { "tables" } or {}
        methods[#methods + 1] = job.problem.network and "network" or nil
        methods[#methods + 1] = by_other and other or nil
        return methods
      end,
    },
    axes.block({ 64, 128, 256 }, 128),
    {
      name = "ahead",
      about = "inputs that a thread has on the way while it works on one",
      values = function(_, chosen)
        return bytes.applies(chosen) and { 1, 2, 4 } or {}
      end,
      default = 2,
    },
    {
      name = "registers",
      about = "the most that a thread may use; fewer let more threads run at once",
      values = { 80, 96, 128, 168, 255 },
      default = function(job, chosen)
        local is_wide = chosen.method == "network" and job.problem.outputs > TILE_OUTPUTS
        local would_spill = job.problem.symbol_bits == 16 and job.target.capability >= 100
        return chosen.method == "multiply" and 255 or (is_wide or would_spill) and 168 or 128
      end,
      plain = 255,
    },
  }
end

---@param job Job
---@param variant Variant
---@return table<string, integer|boolean|string>
function bytes.constants(job, variant)
  return {
    BLOCK = variant.block,
    AHEAD = variant.ahead or 1,
    INPUTS = job.problem.inputs,
    OUTPUTS = job.problem.outputs,
  }
end

--- The kernels' text. The fact is an x, then the bytes of NETWORK in hexadecimal.
---@param job Job
---@param variant Variant
---@return string
function bytes.code(job, variant)
  local lines = { '#include "templates/matrix/tables.cu"' }
  if variant.method == "network" then
    lines[2] = "DEVICE_TABLE u8 NETWORK[INPUTS][OUTPUTS * 8] = {"
    for row in job.problem.network:gmatch(("%x%x"):rep(PLANES * job.problem.outputs)) do
      lines[#lines + 1] = ("  {%s},"):format((row:gsub("%x%x", "0x%0, ")):sub(1, -3))
    end
    lines[#lines + 1] = '};\n#include "templates/matrix/network.cu"'
  end
  return table.concat(lines, "\n")
end

--- A kernel within the variant's `block` and `registers`.
---@param variant Variant
---@param name string
---@param arguments string
---@return Entry
function bytes.entry(variant, name, arguments)
  local min_blocks = SM_REGISTERS // (variant.block * variant.registers)
  return { name = name, arguments = arguments, block = variant.block, min_blocks = min_blocks }
end

---@param variant Variant
---@return Entry[]
function bytes.entries(variant)
  local entries = {}
  for i, name in ipairs({ "tables", "ragged", variant.method == "network" and "network" or nil }) do
    entries[i] = bytes.entry(variant, name, "ProductArguments")
  end
  return entries
end

---@param job Job
---@param variant Variant
---@param row_bytes number
---@return Work
function bytes.work(job, variant, row_bytes)
  local inputs, outputs = job.problem.inputs, job.problem.outputs
  local passes, logic = 1, (inputs + outputs) * TRANSPOSE
  if variant.method == "network" then
    logic = logic + inputs * (PLANE_SUMS + outputs * NETWORK_TERM)
  else
    passes = math.ceil(outputs / TILE_OUTPUTS)
    logic = inputs * (passes * NIBBLES + (outputs + outputs % 2) * TABLE_TERM)
  end
  local moved = (passes * inputs + outputs) * row_bytes
  return { calls = {}, bytes = moved, logic = logic * row_bytes / 4 }
end

return bytes
