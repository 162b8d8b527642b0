--- Values added into slots by their indices.
local axes = require("gen.axes")

local INDEX_BYTES = 4
local MOST_SHARED_BYTES = 48 * 1024

---@param job Job
---@param lines integer
---@return integer
local function cache_bytes(job, lines)
  return lines * (INDEX_BYTES + math.max(job.field.bytes, 4))
end

---@type Template
return {
  kernel = "templates/scatter/scatter.cu",
  axes = {
    axes.block({ 128, 256, 512 }, 256),
    axes.items({ 2, 4, 8 }, 8),
    {
      name = "lines",
      about = "slots whose sums a block keeps in shared memory",
      values = function(job)
        local values = {}
        for _, lines in ipairs({ 64, 256, 1024 }) do
          values[#values + 1] = cache_bytes(job, lines) <= MOST_SHARED_BYTES and lines or nil
        end
        return values
      end,
      default = 256,
    },
    {
      name = "run",
      about = "values that a block takes",
      values = { 1024, 4096, 16384 },
      default = 4096,
      launch = true,
    },
  },
  constants = function(job, variant)
    local piece_bytes = math.min(job.field.bytes, 8)
    return {
      BLOCK = variant.block,
      ITEMS = variant.items,
      LINES = variant.lines,
      PIECE = "u" .. 8 * piece_bytes,
      PIECES = job.field.bytes // piece_bytes,
    }
  end,
  entries = function(job, variant)
    local entry = { name = "scatter", arguments = "ScatterArguments", block = variant.block }
    entry.shared_bytes = cache_bytes(job, variant.lines)
    return { entry }
  end,
  work = function(job)
    local bytes = job.field.bytes
    return { calls = {}, bytes = job.shape.size * (bytes + INDEX_BYTES) + job.shape.slots * bytes }
  end,
}
