--- `ntt` and `encode` in a prime field. passes.cu explains the method.

local arithmetic = require("gen.arithmetic")
local cards = require("gen.cards")

local SM_REGISTERS = 65536
local HELPER_BLOCK = 256
local LEAST_BLOCK = 64
local MOST_BLOCK = 1024

--- For each element in a step: its addresses, and its ways through shared memory.
local STEP_LOGIC = 3
local LAUNCH_SECONDS = 2e-6

---@param number number
---@return integer
local function log2(number)
  return math.ceil(math.log(number, 2) - 1e-9)
end

---@param variant Variant
---@return integer
local function block_of(variant)
  return (1 << variant.tile) // variant.radix
end

--- The layers of the longest short transform, which the field may have no root for.
---@param job Job
---@param variant Variant
---@return integer
local function most_layers(job, variant)
  return math.min(log2(variant.radix), (job.field --[[@as PrimeField]]).two_adicity)
end

--- The registers that a thread's elements take.
---@param job Job
---@param variant Variant
---@return integer
local function held_registers(job, variant)
  return variant.radix * job.field.bytes // 4
end

---@type Axis[]
local SHAPE_AXES = {
  {
    name = "radix",
    about = "elements that a thread holds, and transforms between two exchanges",
    values = { 8, 16, 32 },
    default = 16,
    plain = 8,
    group = "tile",
  },
  {
    name = "tile",
    about = "the log of the elements that a block holds",
    values = function(_, chosen)
      local values = {}
      for bits = 10, 14 do
        local block = (1 << bits) // chosen.radix
        values[#values + 1] = block >= LEAST_BLOCK and block <= MOST_BLOCK and bits or nil
      end
      return values
    end,
    default = 12,
    plain = 10,
    group = "tile",
  },
  {
    name = "registers",
    about = "the most registers that a thread may have",
    values = function(job, chosen)
      local values, held = {}, held_registers(job, chosen)
      for _, count in ipairs({ 40, 48, 64, 80, 128, 168 }) do
        local fits = count * block_of(chosen) <= SM_REGISTERS
        local suits = count >= 2 * held and count <= 5 * held + 24
        values[#values + 1] = fits and suits and count or nil
      end
      return #values > 0 and values or { SM_REGISTERS // block_of(chosen) }
    end,
    default = function(job, chosen)
      return 2 * held_registers(job, chosen) + 16
    end,
  },
  {
    name = "run",
    about = "the fewest adjacent bytes that a pass moves; shorter runs leave room for more layers",
    values = { 32, 64, 128 },
    default = 64,
    launch = true,
    group = "tile",
  },
  {
    name = "table",
    about = "the log of the longest table of twiddles; a longer one becomes the product of two",
    values = { 12, 16, 20 },
    default = 20,
    launch = true,
  },
  {
    name = "prefetch",
    about = "how many KiB ahead of their turn tiles are sent for, to L2",
    values = { 0, 4096, 8192 },
    default = 0,
  },
}

--- Adds one transform's work. Its passes and steps are estimated: the runtime schedules them.
---@param work Work
---@param job Job
---@param variant Variant
---@param size number of the output
---@param product string the function that applies a twiddle
local function add_transform(work, job, variant, size, product)
  local layers = log2((job.shape.size or 1) / (job.shape.lanes or 1))
  local rows = variant.tile - log2(variant.run / job.field.bytes)
  local passes, most = math.max(1, math.ceil(layers / rows)), most_layers(job, variant)
  local steps = passes * math.ceil(layers / passes / most)
  local second_tables = math.max(0, math.ceil((layers - variant.table) / most))
  local function add(name, calls)
    work.calls[name] = (work.calls[name] or 0) + calls * size
  end
  add("gf_dft" .. (1 << most), layers / most / (1 << most))
  add(product, math.max(0, steps - 1))
  add("gf_mul_loose", second_tables)
  add("gf_tighten", 1)
  work.logic = work.logic + STEP_LOGIC * (steps + passes) * size
  work.bytes = work.bytes + 2 * passes * size * job.field.bytes
  work.seconds = work.seconds + passes * LAUNCH_SECONDS
end

---@type Template
return {
  kernel = "templates/prime_ntt/passes.cu",
  axes = { arithmetic.axes({ factors = true }), SHAPE_AXES },
  constants = function(job, variant)
    local cases = {}
    for layers = 1, most_layers(job, variant) do
      cases[layers] = ("BUTTERFLIES(%d, gf_dft%d)"):format(layers, 1 << layers)
    end
    return {
      BLOCK = block_of(variant),
      HELPER_BLOCK = HELPER_BLOCK,
      RADIX_BITS = log2(variant.radix),
      PREFETCH_TILES = variant.prefetch * 1024 // (job.field.bytes << variant.tile),
      MOST_LAYERS = most_layers(job, variant),
      EACH_SHORT_TRANSFORM = table.concat(cases, " "),
    }
  end,
  entries = function(job, variant)
    local entries = {
      { name = "prepare", arguments = "PrimeArrayArguments", block = HELPER_BLOCK },
      { name = "reverse", arguments = "PrimeArrayArguments", block = HELPER_BLOCK },
    }
    local shared_bytes = job.field.bytes << variant.tile
    local threads = math.min(SM_REGISTERS // variant.registers, cards.of(job.target).sm_threads)
    local direction = job.problem.direction
    for _, name in ipairs(direction and { direction } or { "forward", "inverse" }) do
      table.insert(entries, #entries - 1, {
        name = name,
        arguments = "PrimePassArguments",
        block = block_of(variant),
        shared_bytes = shared_bytes,
        min_blocks = threads // block_of(variant),
      })
    end
    return entries
  end,
  work = function(job, variant)
    local work = { calls = {}, logic = 0, bytes = 0, seconds = 0 }
    local size = (job.shape.size or 1) + 0.0
    if job.problem.direction ~= "forward" then
      add_transform(work, job, variant, size, "gf_mul_loose")
    end
    if job.problem.direction ~= "inverse" then
      add_transform(work, job, variant, size * (1 << (job.shape.log_inv_rate or 0)), "gf_mul_lazy")
    end
    return work
  end,
}
