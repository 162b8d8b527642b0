--- `prodtree` and `fractree`: the problem's `tables` are one or two.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")

--- The bytes of a thread's column, past which it would not stay in registers.
local MOST_BYTES = 256

--- The numbers of layers that a thread has the registers for.
---@param job Job
---@return integer[]
local function depths(job)
  local values = { 1 }
  for depth = 2, 4 do
    if job.field.bytes * job.problem.tables << depth <= MOST_BYTES then
      values[depth] = depth
    end
  end
  return values
end

---@type Template
return {
  kernel = "templates/trees/trees.cu",
  axes = {
    arithmetic.axes(),
    axes.block({ 64, 128, 256 }, 128),
    {
      name = "depth",
      about = "layers that a thread makes from one read",
      values = depths,
      default = function(job)
        return #depths(job)
      end,
      plain = 1,
    },
    axes.waves({ 8, 32, "all" }, "all"),
  },
  constants = function(job, variant)
    return { BLOCK = variant.block, LOG_ITEMS = variant.depth, TABLES = job.problem.tables }
  end,
  entries = function(_, variant)
    return { { name = "climb", arguments = "TreeArguments", block = variant.block } }
  end,
  work = function(job, variant)
    local size = job.shape.size or 1
    local fractions = job.problem.tables == 2 and size or 0
    local rereads = 1 / ((1 << variant.depth) - 1)
    return {
      calls = { gf_mul = size, gf_accumulate = 2 * fractions, gf_reduce = fractions },
      bytes = (2 + rereads) * size * job.problem.tables * job.field.bytes,
    }
  end,
}
