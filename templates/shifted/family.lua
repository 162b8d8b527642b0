--- What `operands`, `slotsums` and `wordsums` share. Their kernels do not know the circuit.

local axes = require("gen.axes")

--- What a memory access that gathers costs, whatever it asks for.
local SECTOR_BYTES = 32

---@class ShiftedMember
---@field kernel string
---@field arithmetic Axis[] its axes of arithmetic
---@field thread_bytes integer of shared memory
---@field items integer the default
---@field run integer the default
---@field calls table<string, number> for each term

---@param member ShiftedMember
---@return Template
return function(member)
  return {
    kernel = member.kernel,
    axes = {
      member.arithmetic,
      axes.block({ 64, 128, 256 }, 128),
      axes.items({ 2, 4, 8 }, member.items),
      {
        name = "piece",
        about = "the most terms that a thread adds up before it writes",
        values = { 16, 32, 64, 128 },
        default = 64,
        launch = true,
      },
      {
        name = "run",
        about = "a thread takes short pieces until it has about this many terms",
        values = { 16, 32, 64, 128, 256 },
        default = member.run,
        launch = true,
      },
    },
    constants = function(_, variant)
      return { BLOCK = variant.block, ITEMS = variant.items }
    end,
    entries = function(_, variant)
      return {
        {
          name = "sum_runs",
          arguments = "ShiftedArguments",
          block = variant.block,
          shared_bytes = variant.block * member.thread_bytes,
        },
      }
    end,
    work = function(job)
      local calls = {}
      for name, count in pairs(member.calls) do
        calls[name] = count * job.shape.terms
      end
      return { calls = calls, bytes = job.shape.terms * (8 + SECTOR_BYTES) }
    end,
  }
end
