--- The axes of `sumcheck`, and what an untuned machine gets on each.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local cards = require("gen.cards")
local layout = require("templates.sumcheck.layout")

local choices = {}

local MAX_SLICES = 27
local MAX_INNER_POINTS = 16
local LEAST_LONG_TABLE = 1 << 22

--- Whether elements are small enough for a thread to hold many.
---@param job Job
---@return boolean
local function is_narrow(job)
  return job.field.words <= 2
end

--- Whether a product is a few instructions.
---@param job Job
---@param chosen Variant
---@return boolean
function choices.has_small_products(job, chosen)
  if job.field.tower then
    return arithmetic.has_limbs(job, chosen) and chosen.convert ~= "always"
  end
  return is_narrow(job) and chosen.clmul == "clmad"
end

--- The numbers of rounds, up to `most`, whose grids are not too large.
---@param most integer
---@return fun(job: Job): integer[]
local function round_counts(most)
  return function(job)
    local counts = { 1 }
    for rounds = 2, is_narrow(job) and most or 2 do
      if layout.grid_points(job, rounds) <= layout.MAX_GRID_POINTS then
        counts[#counts + 1] = rounds
      end
    end
    return counts
  end
end

--- From packed bits, a thread holds the whole grid, and the second pass's byte tables must fit.
---@param job Job
---@return integer[]
local function first_counts(job)
  if not job.problem.row_bits then
    return round_counts(layout.MAX_ROUNDS)(job)
  end
  local held = layout.grid_points(job, 2) <= MAX_INNER_POINTS
  return held and layout.byte_tables_bytes(2) <= job.target.max_shared_bytes and { 1, 2 } or { 1 }
end

--- The values of an axis that applies only from packed bits, or only without them.
---@param bits boolean
---@param values AxisValue[]
---@return fun(job: Job): AxisValue[]
local function where_bits(bits, values)
  return function(job)
    return (job.problem.row_bits ~= nil) == bits and values or {}
  end
end

--- The winners on an H200 for products of a few tables, by degree.
local WINNERS = {
  { first = 3, rounds = 3, inner = 1, tail = 6, block = 256, items = 4, registers = 96 },
  { first = 3, rounds = 3, inner = 1, tail = 6, block = 256, items = 4, registers = 96 },
  { first = 2, rounds = 2, inner = 1, tail = 4, block = 128, items = 2, registers = 128 },
  { first = 1, rounds = 2, inner = 1, tail = 4, block = 128, items = 2, registers = 128 },
}

--- More tables leave room only for smaller grids, and so do other cards.
local SMALL_GRIDS =
  { first = 2, rounds = 2, inner = 1, tail = 4, block = 128, items = 1, registers = 168 }

--- Each of an SM's four schedulers has its own part of the pipe. Large blocks give each a warp
--- of every slice, and so equal work. But short tables have too few tiles for such blocks, and
--- towers or a fourth table would spill in them.
---@param job Job
---@return table<string, integer>
local function on_narrow_pipe(job)
  local fits = not job.field.tower and job.problem.variables <= 3
  local block = fits and (job.shape.size or 0) >= LEAST_LONG_TABLE and 512 or nil
  return setmetatable({ block = block, tail = 6 }, { __index = SMALL_GRIDS })
end

--- Where products are dear, more rounds in a pass cost more than the memory traffic they save.
local DEAR_PRODUCTS =
  { first = 1, rounds = 1, inner = 1, tail = 6, block = 128, items = 1, registers = 168 }

--- What always fits: one sum for each thread.
local LARGE =
  { first = 1, rounds = 1, inner = 0, tail = 4, block = 256, items = 1, registers = 255 }

--- Whether the H200's winners neither spill on a target, nor crowd its SM, nor wait for its clmad.
---@param target Target
---@return boolean
local function is_like_hopper(target)
  return not (
    cards.is_narrow(target)
    or cards.has_small_sm(target)
    or cards.needs_more_registers(target)
  )
end

--- What keeps tower128 from spilling on newer cards. A larger cap does, and costs nothing in an
--- imitated narrow pipe. But on an H200 it slows a*b by over a third, and a fold in its own
--- kernel by only 7%. So a wide pipe gets the latter where that is enough.
---@param job Job
---@return table<string, integer>
local function relief(job)
  if job.field.name ~= "tower128" or not cards.needs_more_registers(job.target) then
    return {}
  end
  local is_light = job.problem.degree <= 2 and job.problem.variables <= 2 and not job.problem.eq
  return is_light and not cards.is_narrow(job.target) and { fuse = 0 } or { registers = 255 }
end

--- An axis's default, from whichever of the choices above suits the problem.
---@param axis string
---@return fun(job: Job, chosen: Variant): integer
local function usual(axis)
  return function(job, chosen)
    local degree, small = job.problem.degree, choices.has_small_products(job, chosen)
    if is_narrow(job) and degree <= #WINNERS and job.problem.variables <= 4 then
      local small_grids = cards.is_narrow(job.target) and on_narrow_pipe(job) or SMALL_GRIDS
      local modest = degree <= 3 and small_grids or DEAR_PRODUCTS
      local is_measured = is_like_hopper(job.target) and not job.field.tower
      local best = is_measured and WINNERS[math.max(degree, 1)] or modest
      return relief(job)[axis] or (small and best or DEAR_PRODUCTS)[axis]
    end
    return (small and degree <= 3 and SMALL_GRIDS or LARGE)[axis]
  end
end

--- Registers bound the points in a thread, and the size of a block bounds the slices.
---@param job Job
---@param chosen Variant
---@return integer[]
local function inner_counts(job, chosen)
  local counts = {}
  local most = math.max(chosen.first, chosen.rounds)
  for inner = 0, math.min(chosen.first, chosen.rounds) do
    local held = layout.grid_points(job, inner) <= MAX_INNER_POINTS
    if held and layout.grid_points(job, most - inner) <= MAX_SLICES then
      counts[#counts + 1] = inner
    end
  end
  return counts
end

--- On Hopper one multiply is within a few percent of the best in every case that was measured.
--- Elsewhere the cost model chooses.
---@return Axis[]
function choices.arithmetic_axes()
  local winner = { karatsuba = 1, reduce = "fold" }
  local list = arithmetic.axes()
  for _, axis in ipairs(list) do
    axis.default = function(job, chosen)
      local measured = job.target.capability == 90 and job.field.name == "gf128"
      measured = measured and not cards.is_narrow(job.target)
      return measured and chosen.clmul == "clmad" and winner[axis.name] or nil
    end
  end
  return list
end

---@type Axis[]
choices.AXES = {
  {
    name = "first",
    about = "rounds in the first pass over the tables",
    values = first_counts,
    default = function(job, chosen)
      return job.problem.row_bits and #first_counts(job) or usual("first")(job, chosen)
    end,
    plain = 1,
    group = "passes",
  },
  {
    name = "rounds",
    about = "rounds in each later pass",
    values = round_counts(3),
    default = usual("rounds"),
    plain = 1,
    group = "passes",
  },
  {
    name = "inner",
    about = "rounds whose sums each thread holds; warps share out the others",
    values = inner_counts,
    default = usual("inner"),
    group = "passes",
  },
  {
    name = "fuse",
    about = "1 folds in the kernel that sums the next rounds, 0 in a kernel of its own",
    values = { 0, 1 },
    default = function(job)
      return relief(job).fuse or 1
    end,
  },
  {
    name = "tail",
    about = "the CPU takes over once at most this many rounds are left",
    values = { 4, 6, 8 },
    default = usual("tail"),
    launch = true,
  },
  axes.block({ 128, 256, 512 }, usual("block")),
  {
    name = "items",
    about = "cells for each thread in a tile of the first pass",
    values = where_bits(false, { 1, 2, 4 }),
    default = usual("items"),
  },
  {
    name = "registers",
    about = "the most that a thread may use",
    values = { 64, 96, 128, 168, 255 },
    default = usual("registers"),
  },
  {
    name = "threads",
    about = "threads on an SM in the two passes that read packed bits",
    values = where_bits(true, { 256, 384, 512, 640 }),
    default = 384,
    group = "bits",
  },
  {
    name = "defer",
    about = "1 has the first pass over packed bits reduce its sums once, and 0 after each cell",
    values = where_bits(true, { 0, 1 }),
    default = 0,
    group = "bits",
  },
}

return choices
