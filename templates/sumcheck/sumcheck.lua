--- `sumcheck`: the rounds of a composition of tables, several to a pass over memory.

local arithmetic = require("gen.arithmetic")
local cards = require("gen.cards")
local choices = require("templates.sumcheck.choices")
local expression = require("gen.expression")
local layout = require("templates.sumcheck.layout")

local SMALL_BLOCK = 256
local MAX_VARIABLES = 48 -- as LOG_MAX_SIZE in the runtime
local ROUND_TRIP_SECONDS = 12e-6

--- The most word products in a grid for which each slice gets its own code.
local SPECIALISE_LIMIT = 512

--- The composition as the kernels call it: in whole, and its leading terms alone.
---@class Composition
---@field source string
---@field calls table<string, number> at one point, at the most
---@field homogeneous boolean

---@type table<Job, Composition>
local compositions = setmetatable({}, { __mode = "k" })

---@param job Job
---@return Composition
local function composition(job)
  if not compositions[job] then
    local whole, graph = expression.read(job)
    local leading = graph:leading(whole, job.problem.degree)
    local write = job.problem.eq and expression.value_function or expression.sum_function
    local name = job.problem.eq and "%s_value" or "add_%s"
    local written = write(name:format("whole"), job.field, whole)
    if job.problem.eq then
      written.calls.gf_accumulate = (written.calls.gf_accumulate or 0) + 1
    end
    compositions[job] = {
      source = written.source .. "\n" .. write(name:format("leading"), job.field, leading).source,
      calls = written.calls,
      homogeneous = leading == whole,
    }
  end
  return compositions[job]
end

--- Whether each slice of the grid gets its own code, with its points as constants.
---@param job Job
---@param variant Variant
---@return boolean
local function specialises(job, variant)
  local products = 0.5 -- for working out the tables' values at a point
  for name, count in pairs(composition(job).calls) do
    products = products + (name == "gf_add" and 0 or count)
  end
  local points = layout.grid_points(job, math.max(variant.first, variant.rounds))
  local weight = job.field.words ^ 2 * (variant.clmul == "clmad" and 1 or 4)
  return points * products * weight <= SPECIALISE_LIMIT
end

--- Whether a thread folds its value of each table at once, so that loads overlap. Beside the grids
--- of degree 3 and up that a narrow pipe gets, later cards have the registers for only two tables.
---@param job Job
---@param variant Variant
---@return boolean
local function folds_tables_together(job, variant)
  local is_tight = cards.needs_more_registers(job.target) and cards.is_narrow(job.target)
  local is_large = job.problem.degree >= 3 and variant.rounds > 1 and job.problem.variables > 2
  return choices.has_small_products(job, variant) and not (is_tight and is_large)
end

---@param job Job
---@param variant Variant
---@return table<string, integer|boolean|string>
local function constants(job, variant)
  local scalars, row_bits = job.problem.scalars or 0, job.problem.row_bits or 0
  local values = {
    CONSTANT_WORDS = math.max((scalars + row_bits) * job.field.words, 1),
    ROW_BITS = row_bits,
    SCALARS = scalars,
    BITS_THREADS = variant.threads,
    BITS_DEFER = variant.defer,
    BITS_POINTS = variant.threads and layout.grid_points(job, variant.first),
    BIND_LOW = job.problem.bind == "low",
    FUSE = variant.fuse,
    HOMOGENEOUS = composition(job).homogeneous,
    INNER = variant.inner,
    INNER_POINTS = layout.grid_points(job, variant.inner),
    POINTS = layout.grid_points(job, 1),
    SMALL_BLOCK = SMALL_BLOCK,
    SMALL_PRODUCTS = choices.has_small_products(job, variant),
    SPECIALISE = specialises(job, variant),
    TABLES = job.problem.variables,
    UNROLL_TABLES = folds_tables_together(job, variant) and "UNROLL" or "NO_UNROLL",
    WEIGHTED = job.problem.eq or 0,
    WEIGHTS_BYTES = layout.weights_bytes(job),
    WORKING_BASIS = arithmetic.working_basis(variant),
    ZERO_TAILS = job.problem.zero_tails or 0,
  }
  local first, later = layout.passes(job, variant)
  local cases = {}
  for slice = 0, math.max(first.slices, later.slices) - 1 do
    cases[#cases + 1] = ("SLICE_CASE(%d)"):format(slice)
  end
  values.SLICE_CASES = table.concat(cases, " ")
  for prefix, pass in pairs({ FIRST = first, LATER = later }) do
    values[prefix .. "_ROUNDS"] = pass.rounds
    values[prefix .. "_CELLS"] = pass.cells
    values[prefix .. "_SLICES"] = pass.slices
    values[prefix .. "_SLICE_THREADS"] = pass.slice_threads
  end
  return values
end

---@param job Job
---@param variant Variant
---@return Entry[]
local function entries(job, variant)
  local list = {}
  local function add(name, pass, arguments)
    list[#list + 1] = {
      name = name,
      arguments = arguments or "PassArguments",
      block = pass.threads,
      shared_bytes = pass.shared_bytes,
      min_blocks = pass.min_blocks,
    }
  end
  local first, later = layout.passes(job, variant)
  if job.problem.row_bits then
    add("bits_sums", { threads = variant.threads, shared_bytes = layout.byte_tables_bytes(0) })
    local folded_bytes = layout.byte_tables_bytes(variant.first)
    add("bits_fold_and_sums", { threads = variant.threads, shared_bytes = folded_bytes })
  else
    add("first_sums", first)
    add("add_and_sums", later)
  end
  for _, name in ipairs(variant.fuse == 1 and { "fold_and_sums" } or { "fold", "later_sums" }) do
    add(name, later)
  end
  add("hand_over", { threads = SMALL_BLOCK, shared_bytes = layout.weights_bytes(job) })
  if job.problem.eq then
    local point_bytes = MAX_VARIABLES * job.field.words * 8
    add("eq_factors", { threads = SMALL_BLOCK, shared_bytes = point_bytes }, "FactorArguments")
  end
  return list
end

--- For the cost model: every pass on the device, and a round trip to the host for each.
---@param job Job
---@param variant Variant
---@return Work
local function work(job, variant)
  local tables, size = job.problem.variables, job.shape.size or 1
  local read, written, points, passes = 0, 0, 0, 0
  local rounds = variant.first
  while size > 1 << (variant.tail or 0) do
    points = points + layout.grid_points(job, rounds) * (size >> rounds)
    read, written, passes = read + size, written + (size >> rounds), passes + 1
    size, rounds = size >> rounds, variant.rounds
  end
  local calls = { gf_accumulate = tables * (read - written), gf_reduce_add = tables * written }
  for name, count in pairs(composition(job).calls) do
    calls[name] = (calls[name] or 0) + count * points
  end
  if arithmetic.working_basis(variant) then
    calls.gf_warp_enter = tables * (read + (job.shape.size or 1))
    calls.gf_warp_leave = tables * written
  end
  local moved = (job.shape.size or 1) + read + (2 - variant.fuse) * written
  if job.problem.row_bits then -- the two reads at full size are of rows, half as long as elements
    moved = moved - (job.shape.size or 1)
  end
  return {
    calls = calls,
    bytes = tables * moved * job.field.bytes,
    logic = tables * (points * job.problem.degree + read) * job.field.bytes / 4,
    seconds = (passes + 1) * ROUND_TRIP_SECONDS,
  }
end

---@type Template
return {
  kernel = "templates/sumcheck/sumcheck.cu",
  axes = { choices.arithmetic_axes(), choices.AXES, arithmetic.convert_axis("limbs") },
  forbid = function(job, variant)
    local _, later = layout.passes(job, variant)
    if later.cells << later.rounds < 1 << variant.first then
      return "shared memory holds too small a tile for that many rounds in the first pass"
    end
  end,
  constants = constants,
  code = function(job)
    return composition(job).source
  end,
  entries = entries,
  work = work,
}
