--- GHASH and POLYVAL share their kernels, and differ in how a block maps to gf128.
local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local cards = require("gen.cards")

local WARP = 32
local SM_REGISTERS = 65536
local SM_THREADS = 2048
local BATCH_TEAM = 16
local BLOCK_BYTES = 16
local LAUNCH_SECONDS = 4e-6

--- Without clmad a product is hundreds of instructions. They bound the rate, so loads need no
--- overlapping, and unrolling them would take the compiler half a minute.
---@generic T
---@param with_clmad T
---@param without T
---@return fun(job: Job, chosen: Variant): T
local function by_multiplier(with_clmad, without)
  return function(_, chosen)
    return chosen.clmul == "clmad" and with_clmad or without
  end
end

local items = axes.items(by_multiplier({ 1, 4, 8 }, { 1 }), by_multiplier(8, 1))
items.plain = 1

---@param _ Job
---@param variant Variant
---@return Entry[]
local function entries(_, variant)
  local block = variant.block
  local min_blocks = math.max(1, SM_REGISTERS // (block * variant.registers))
  local warp_sums = block // WARP * BLOCK_BYTES
  local list = {
    { name = "hash_one", arguments = "HashOneArguments", shared_bytes = warp_sums },
    { name = "hash_short", arguments = "HashBatchArguments" },
    { name = "hash_long", arguments = "HashBatchArguments" },
  }
  for _, entry in ipairs(list) do
    entry.block = block
    entry.min_blocks = min_blocks
  end
  return list
end

--- Beside its blocks, each thread of a team raises the key to two powers below the team's size.
---@param job Job
---@param logic_per_block integer
---@return Work
local function work(job, logic_per_block)
  local messages = job.shape.batch or 1
  local blocks = job.shape.size * messages
  local team = messages > 1 and BATCH_TEAM or job.target.sm_count * SM_THREADS
  local threads = math.min(team * messages, blocks)
  local log_team = math.log(team, 2)
  return {
    calls = {
      gf_mul_prepared_add = blocks,
      gf_prepare = threads,
      gf_square = threads * 2 * log_team,
      gf_mul = threads * log_team,
    },
    bytes = blocks * BLOCK_BYTES,
    logic = blocks * logic_per_block,
    seconds = 2 * LAUNCH_SECONDS,
  }
end

---@param hash { polyval: boolean }
---@return Template
return function(hash)
  -- Bits are reversed on a pipe of their own. GHASH then has to put the bytes back in order.
  local byte_permutations = hash.polyval and 0 or 4
  return {
    kernel = "templates/hash/hash.cu",
    axes = {
      arithmetic.axes(),
      items,
      {
        name = "registers",
        about = "the most registers that a thread may use",
        values = { 64, 80, 128 },
        default = function(job, chosen)
          local with_clmad = cards.needs_more_registers(job.target) and 80 or 64
          return chosen.clmul == "clmad" and with_clmad or 128
        end,
      },
      axes.block({ 64, 128, 256 }, 128),
    },
    constants = function(_, variant)
      return { POLYVAL = hash.polyval, BLOCK = variant.block, ITEMS = variant.items }
    end,
    entries = entries,
    work = function(job)
      return work(job, byte_permutations)
    end,
  }
end
