--- Erasure codes in both directions: `decodes` is a fact. Those of Leopard have `log_rows`, the
--- number of a transform's layers, and `groups`, the number of inverse transforms.
local bytes = require("templates.matrix.bytes")

--- Logic instructions of a butterfly for each word, by the bits of a symbol.
local BUTTERFLY = { [8] = 13, [16] = 18 }

--- How many passes come before the turn, and how many layers that leaves it.
---@param job Job
---@param variant Variant
---@return integer, integer
local function passes(job, variant)
  local rises = math.max(job.problem.log_rows - 1, 0) // variant.layers
  return rises, job.problem.log_rows - rises * variant.layers
end

--- An axis that only the transform has.
---@param values integer[]
---@param axis table
---@return Axis
local function of_transform(values, axis)
  axis.values = function(_, chosen)
    return chosen.method == "transform" and values or {}
  end
  return axis
end

---@param job Job
---@param variant Variant
---@return Entry[]
local function transform_entries(job, variant)
  local names = passes(job, variant) > 0 and { "rise", "turn", "fall" } or { "turn" }
  if job.problem.decodes == 1 then
    table.move({ "weigh", "restore" }, 1, 2, #names + 1, names)
  end
  local entries = { bytes.entry(variant, "deposit", "DepositArguments") }
  for _, name in ipairs(names) do
    entries[#entries + 1] = bytes.entry(variant, name, "PassArguments")
  end
  return entries
end

---@param job Job
---@param variant Variant
---@param shard_bytes number
---@return Work
local function transform_work(job, variant, shard_bytes)
  local problem = job.problem
  local moved = ((problem.groups + 1) << problem.log_rows) * shard_bytes
  local layers = problem.log_rows + 2 * problem.decodes
  return {
    calls = {},
    bytes = moved * (2 * passes(job, variant) + 1 + 2 * problem.decodes),
    logic = moved / 4 * layers / 2 * BUTTERFLY[problem.symbol_bits],
  }
end

---@type Template
return {
  axes = {
    bytes.axes("transform", function(job)
      return job.problem.symbol_bits ~= 16, job.problem.code == "leopard"
    end),
    of_transform({ 2, 3, 4 }, {
      name = "layers",
      about = "layers in a pass",
      default = function(job)
        return job.target.capability >= 100 and 3 or 4 -- four spill from Blackwell on
      end,
      plain = 2,
    }),
    of_transform({ 16, 32, 256, 1024 }, {
      name = "slice",
      about = "MiB of scratch; longer shards are transformed a slice at a time",
      default = 256,
      launch = true,
    }),
  },
  constants = function(job, variant)
    local constants = bytes.constants(job, variant)
    if variant.method == "transform" then
      constants.SYMBOL_BYTES = job.problem.symbol_bits // 8
      constants.DECODES = job.problem.decodes
      constants.GROUPS = job.problem.groups
      constants.LAYERS = variant.layers
      constants.TOP_LAYERS = select(2, passes(job, variant))
    end
    return constants
  end,
  code = function(job, variant)
    local lines = { bytes.code(job, variant), '#include "templates/erasure/compare.cu"' }
    lines[3] = variant.method == "transform" and '#include "templates/erasure/transform.cu"' or nil
    return table.concat(lines, "\n")
  end,
  entries = function(job, variant)
    local problem = job.problem
    local entries = variant.method == "transform" and transform_entries(job, variant) or {}
    -- Whatever the method, tables serve for updates and for light losses.
    if problem.symbol_bits == 8 then
      local products = bytes.entries(variant)
      table.move(products, 1, #products, #entries + 1, entries)
    end
    if problem.decodes == 0 then
      entries[#entries + 1] = bytes.entry(variant, "compare", "CompareArguments")
    end
    return entries
  end,
  work = function(job, variant)
    local work = variant.method == "transform" and transform_work or bytes.work
    return work(job, variant, job.shape.size * (job.shape.batch or 1))
  end,
}
