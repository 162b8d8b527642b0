--- Encoding and Merkle hashing, and four ways to make them share the GPU.
local cards = require("gen.cards")
local passes = require("templates.ntt.passes")
local tree = require("templates.merkle.tree")

local LEAF_BLOCK = 128
local MAX_BLOCK = 1024
local SM_REGISTERS = 65536
local COPIER_BYTES = 128

--- By the layers in registers, the fewest registers that a producer can work with.
local PRODUCER_REGISTERS = { [3] = 64, [4] = 96, [5] = 168 }

---@param strategy string
---@param values AxisValue[]
---@return fun(job: Job, chosen: Variant): AxisValue[]
local function only_for(strategy, values)
  return function(_, chosen)
    return chosen.strategy == strategy and values or {}
  end
end

--- A tile's rows are read as message blocks of four elements.
---@param job Job
---@return boolean
local function hashes_from_tiles(job)
  return job.field.bytes == 16
end

--- Specialised warps won on Hopper, from 2^13 leaves to 2^20. With a narrow pipe's tables they
--- gain little, and can spill. Other cards have not been measured.
---@param job Job
---@return string
local function default_strategy(job)
  local is_measured = job.target.capability == 90 and not cards.is_narrow(job.target)
  return is_measured and hashes_from_tiles(job) and "specialised" or "separate"
end

---@type Axis[]
local STRATEGY_AXES = {
  {
    name = "strategy",
    about = "leaves are hashed afterwards, on a second stream, by the same warps or by others",
    values = function(job)
      return hashes_from_tiles(job) and { "separate", "streams", "fused", "specialised" }
        or { "separate", "streams" }
    end,
    default = default_strategy,
    plain = "separate",
    group = "strategy",
  },
  {
    name = "slices",
    about = "parts of the last pass, each hashed while the next is encoded",
    values = only_for("streams", { 2, 4, 8, 16 }),
    default = 8,
    group = "strategy",
    launch = true,
  },
  {
    name = "consumers",
    about = "warps that hash, beside those that transform a tile",
    values = only_for("specialised", { 4, 8 }),
    default = 8,
    group = "strategy",
  },
  {
    name = "buffers",
    about = "tiles in shared memory between the warps that transform and those that hash",
    values = only_for("specialised", { 2, 3 }),
    default = 2,
    group = "strategy",
  },
}

--- It comes after the encoder's axes, since it needs their unrolled passes.
---@type Axis
local COPY_AXIS = {
  name = "copy",
  about = "tiles are loaded and stored by the threads, or by the bulk copy engine",
  values = function(job, chosen)
    local has_engine = job.target.capability >= 90 or job.target.capability == 0
    local offered = has_engine and chosen.strategy == "specialised" and chosen.unroll == "yes"
    return offered and { "threads", "bulk" } or {}
  end,
  default = function(job)
    return job.target.capability == 90 and "bulk" or "threads"
  end,
  plain = "threads",
  group = "strategy",
}

---@param variant Variant
---@return integer
local function consumer_threads(variant)
  return 32 * (variant.consumers or 0)
end

--- A kernel that encodes and hashes at once: a pass's, with more warps and more buffers.
---@param job Job
---@param variant Variant
---@param pass_name string
---@return Entry
local function joint_entry(job, variant, pass_name)
  local pass = passes.entries(job, variant)[2]
  local padded_bytes = passes.padded_elements(variant) * job.field.bytes
  local buffers = variant.buffers or 1
  local buffer_bytes = buffers * padded_bytes
  if variant.copy == "bulk" and pass_name:find("^pass_8") then
    buffer_bytes = (buffers + 1) * variant.tile * job.field.bytes + COPIER_BYTES
  end
  local block = pass.block + consumer_threads(variant)
  local shared_bytes = pass.shared_bytes - padded_bytes + buffer_bytes
  local by_registers = SM_REGISTERS // (block * PRODUCER_REGISTERS[variant.layers])
  local by_memory = job.target.max_shared_bytes // shared_bytes
  return {
    name = "hashing_" .. pass_name,
    arguments = "CommitArguments",
    block = block,
    shared_bytes = shared_bytes,
    min_blocks = math.min(by_registers, by_memory, pass.min_blocks),
  }
end

---@param variant Variant
---@return boolean
local function is_joint(variant)
  return variant.strategy == "fused" or variant.strategy == "specialised"
end

---@param job Job
---@param variant Variant
---@return Entry[]
local function joint_entries(job, variant)
  if not is_joint(variant) then
    return {}
  end
  local all = { joint_entry(job, variant, "pass_any") }
  local suffix = passes.has_short_twiddles(job) and "_short" or ""
  for _, name in ipairs(variant.unroll == "yes" and { "pass_4", "pass_8" } or {}) do
    all[#all + 1] = joint_entry(job, variant, name .. suffix)
  end
  return all
end

---@param job Job
---@param variant Variant
---@return string?
local function forbid(job, variant)
  for _, entry in ipairs(joint_entries(job, variant)) do
    if entry.block > MAX_BLOCK or entry.min_blocks == 0 then
      return "these warps and buffers do not fit on an SM"
    end
  end
  return nil
end

---@param job Job
---@param variant Variant
---@return table<string, integer|boolean|string>
local function constants(job, variant)
  local all = tree.constants(job, variant, LEAF_BLOCK)
  for name, value in pairs(passes.constants(job, variant)) do
    all[name] = value
  end
  all.SPECIALISED = variant.strategy == "specialised"
  all.PRODUCERS = passes.threads(variant)
  all.CONSUMERS = all.SPECIALISED and consumer_threads(variant) or all.PRODUCERS
  all.BUFFERS = variant.buffers or 1
  all.BULK_COPIES = variant.copy == "bulk"
  all.COPIER_BYTES = COPIER_BYTES
  return all
end

---@param job Job
---@param variant Variant
---@return Entry[]
local function entries(job, variant)
  local all = passes.entries(job, variant)
  for _, more in ipairs({ tree.entries(LEAF_BLOCK), joint_entries(job, variant) }) do
    table.move(more, 1, #more, #all + 1, all)
  end
  return all
end

---@param job Job
---@param variant Variant
---@return Work
local function work(job, variant)
  local positions = job.shape.size // job.shape.lanes << job.shape.log_inv_rate
  local leaf_bytes = job.shape.lanes * job.field.bytes
  local encoding = passes.work(job, variant)
  local hashing = tree.work(job, variant, positions, leaf_bytes)
  local bytes_saved = is_joint(variant) and positions * leaf_bytes or 0
  return {
    calls = encoding.calls,
    chained = encoding.chained,
    bytes = encoding.bytes + hashing.bytes - bytes_saved,
    logic = encoding.logic + hashing.logic,
    seconds = encoding.seconds + hashing.seconds,
  }
end

--- Asynchronous loads gained nothing here, so they are not searched. Joint kernels have none.
---@param _ Job
---@param chosen Variant
---@param value AxisValue
---@return boolean
local function accepts_load(_, chosen, value)
  return (value == "direct" or value == "async") and not is_joint(chosen)
end

--- The encoder's axes, less stored twiddles, which gained nothing here. A wide last pass is the
--- default, since it carries the chaining values less often, unless the encoding is what is slow.
---@return Axis[]
local function encoder_axes()
  local kept = {}
  for _, axis in ipairs(passes.first_axes) do
    if axis.name == "split" then
      local function default(job, chosen)
        return cards.is_narrow(job.target) and axis.default(job, chosen) or "early"
      end
      kept[#kept + 1] = setmetatable({ default = default }, { __index = axis })
    elseif axis.name == "load" then
      kept[#kept + 1] = setmetatable({ values = {}, accepts = accepts_load }, { __index = axis })
    elseif axis.name ~= "twiddles" then
      kept[#kept + 1] = axis
    end
  end
  return kept
end

---@type Template
return {
  kernel = "templates/commit/commit.cu",
  axes = { STRATEGY_AXES, tree.offload, tree.levels, encoder_axes(), COPY_AXIS, passes.last_axes },
  forbid = forbid,
  constants = constants,
  entries = entries,
  work = work,
}
