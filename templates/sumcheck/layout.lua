--- How the sumcheck kernels divide a pass among threads and shared memory.

local layout = {}

local WARP = 32
local REGISTERS_PER_SM = 65536
local THREADS_PER_SM = 1024 -- that every card holds
local BANK_BYTES = 128
local WORD_TABLES_BYTES = 32 << 10 -- as in common/byte_tables.cu

--- As MAX_PASS_ROUNDS and MAX_GRID_POINTS in arguments.h.
layout.MAX_ROUNDS = 4
layout.MAX_GRID_POINTS = 81

--- The members of `Pass` in tile.cu, and what follows from them.
---@class Pass
---@field rounds integer
---@field cells integer
---@field slices integer
---@field slice_threads integer
---@field threads integer
---@field min_blocks integer
---@field shared_bytes integer

--- The number of points in a grid of so many dimensions. Each has the points 0 and 1, even if the
--- composition is a constant.
---@param job Job
---@param dimensions integer
---@return integer
function layout.grid_points(job, dimensions)
  return math.floor((math.max(job.problem.degree, 1) + 1) ^ dimensions)
end

--- The bytes at the start of shared memory that hold the weights of a fold.
---@param job Job
---@return integer
function layout.weights_bytes(job)
  return math.max(job.field.bytes << layout.MAX_ROUNDS, BANK_BYTES)
end

--- The bytes of the tables that map packed bits to values that are folded so many times.
---@param variables integer
---@return integer
function layout.byte_tables_bytes(variables)
  return WORD_TABLES_BYTES << variables
end

--- The power of two, a warp or more, that brings the block nearest to `block` threads.
---@param block integer
---@param slices integer
---@return integer
local function threads_per_slice(block, slices)
  local slice_threads = WARP
  while slices * slice_threads * math.sqrt(2) < block do
    slice_threads = 2 * slice_threads
  end
  return slice_threads
end

---@param job Job
---@param variant Variant
---@param rounds integer
---@param items integer cells for each thread, if shared memory allows
---@return Pass
local function pass(job, variant, rounds, items)
  local slices = layout.grid_points(job, rounds - variant.inner)
  local slice_threads = threads_per_slice(variant.block, slices)
  local threads = slices * slice_threads
  local rows = (job.problem.variables << rounds) + (job.problem.eq or 0)
  local sums = threads // WARP * layout.grid_points(job, variant.inner)
  local function shared_bytes(cells)
    local tiles = 2 * rows * cells
    return layout.weights_bytes(job) + math.max(tiles, sums) * job.field.bytes
  end
  local cells = slice_threads * items
  local most_cells = job.problem.eq and threads or cells -- a thread works out one weight at most
  while cells > most_cells or (cells > 1 and shared_bytes(cells) > job.target.max_shared_bytes) do
    cells = cells // 2
  end
  local resident = math.min(REGISTERS_PER_SM // variant.registers, THREADS_PER_SM)
  return {
    rounds = rounds,
    cells = cells,
    slices = slices,
    slice_threads = slice_threads,
    threads = threads,
    min_blocks = math.max(resident // threads, 1),
    shared_bytes = shared_bytes(cells),
  }
end

--- The first pass only copies, which takes no registers, so its tiles can be larger.
---@param job Job
---@param variant Variant
---@return Pass first
---@return Pass later
function layout.passes(job, variant)
  local first = pass(job, variant, variant.first, variant.items or 1)
  return first, pass(job, variant, variant.rounds, 1)
end

return layout
