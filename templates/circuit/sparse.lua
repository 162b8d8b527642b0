--- Sums over a matrix or a network. The kernels know neither it nor the field.

local axes = require("gen.axes")

local COLUMN_TYPES = { [1] = "u8", [2] = "u16", [4] = "u32", [8] = "u64" }

--- The one block of `sum_steps` holds two records and one's terms in each thread's registers.
local STEP_BLOCKS = { [3] = 1024, [7] = 1024, [15] = 512, [31] = 256 }

---@type Template
return {
  kernel = "templates/circuit/sparse.cu",
  axes = {
    {
      name = "fan_in",
      about = "the most terms that a thread adds up; more makes fewer levels, but more work",
      values = { 3, 7, 15, 31 },
      default = 15,
    },
    axes.block({ 64, 128, 256 }, 128),
    {
      name = "narrow",
      about = "levels that one block can do in this many steps share a launch",
      values = { 0, 1, 2, 4, 8, 16 },
      default = 2,
      launch = true,
    },
    {
      name = "scratch",
      about = "MiB of scratch, past which long rows are summed a part at a time",
      values = { 32, 256 },
      accepts = function(_, _, value)
        return math.type(value) == "integer" and value >= 1 and value <= 65536
      end,
      others = "any number from 1 to 65536",
      default = 32,
      launch = true,
    },
  },
  constants = function(job, variant)
    return {
      BLOCK = variant.block,
      COLUMN_BYTES = job.problem.column_bytes,
      COLUMN_TYPE = COLUMN_TYPES[job.problem.column_bytes],
      FAN_IN = variant.fan_in,
    }
  end,
  entries = function(_, variant)
    return {
      { name = "sum_level", arguments = "SparseArguments", block = variant.block },
      { name = "sum_steps", arguments = "SparseArguments", block = STEP_BLOCKS[variant.fan_in] },
    }
  end,
  work = function(job)
    local shape = job.shape
    local rows = shape.terms + shape.nodes + 0.0
    return { calls = {}, bytes = rows * (4 + shape.row_bytes), logic = rows * shape.row_bytes / 4 }
  end,
}
