--- The cost model: how long a variant's instructions and bytes keep each of a card's pipes busy.

local arithmetic = require("gen.arithmetic")
local cards = require("gen.cards")
local counts = require("gen.ir.counts")
local settings = require("gen.settings")

local cost = {}

--- What one execution asks of a card.
---@class Demand: Counts
---@field bytes number
---@field seconds number fixed costs
---@field interference? number

---@class Prediction
---@field seconds number
---@field limit string the busiest pipe
---@field busy table<string, number> the seconds that each pipe would take alone
---@field demand Demand

--- An SM's pipes share its schedulers and register file, so the busiest is held up for this share
--- of the others' time. It is fitted to `mulchain` on an H200.
local INTERFERENCE = 0.25

--- Memory and arithmetic overlap well unless they take about as long: their times add as a norm of
--- this order. So of two variants bound by memory, the one with less arithmetic still comes first.
local OVERLAP = 3

local SM_BLOCKS = 32
local SM_REGISTERS = 65536
local RESERVED_SHARED_BYTES = 1024 -- by the driver, for each block

cost.PIPES = { "clmad", "logic", "imad", "shuffle", "memory" }

--- Adds up the instructions of every field function that some work calls.
---@param job Job
---@param variant Variant
---@param work Work
---@return Demand
function cost.demand(job, variant, work)
  local demand = counts.none() --[[@as Demand]]
  demand.logic, demand.bytes = work.logic or 0, work.bytes
  demand.seconds, demand.interference = work.seconds or 0, work.interference
  -- In a fixed order, because rounding could otherwise break ties differently in each run.
  for _, name in ipairs(settings.names(work.calls)) do
    local calls = work.calls[name] + 0.0
    if calls > 0 then
      counts.add(demand, arithmetic.counts(job, variant, name), calls)
      if work.chained then
        local repeated = arithmetic.repeated_logic(job, variant, name)
        demand.logic = demand.logic - work.chained * calls * repeated
      end
    end
  end
  return demand
end

--- The share of an SM's threads that a kernel keeps resident.
---@param card Card
---@param entry Entry
---@param waves AxisValue? the most blocks that are launched for each SM
---@param registers integer? for each thread; if unknown, they are taken to be no limit
---@return number
function cost.occupancy(card, entry, waves, registers)
  local blocks = math.min(
    card.sm_threads // entry.block,
    SM_BLOCKS,
    card.sm_shared_bytes // ((entry.shared_bytes or 0) + RESERVED_SHARED_BYTES),
    SM_REGISTERS // (((registers or 1) + 7) // 8 * 8 * entry.block),
    math.tointeger(waves) or SM_BLOCKS
  )
  return math.max(blocks, 1) * entry.block / card.sm_threads
end

--- The time of a demand on a card.
---@param card Card
---@param demand Demand
---@return Prediction
function cost.on_card(card, demand)
  local clocks = card.sm_count * card.hertz
  -- A multiply whose result fits a register is as fast as logic.
  local wide_imad = demand.imad - demand.short_imad
  local busy = {
    clmad = demand.clmad / (card.clmad * clocks),
    logic = demand.logic / (card.logic * clocks),
    imad = (wide_imad / card.imad + demand.short_imad / card.logic) / clocks,
    shuffle = demand.shuffle / (card.shuffle * clocks),
    memory = demand.bytes / card.bytes_per_second,
  }
  local limit = "memory"
  for _, pipe in ipairs(cost.PIPES) do
    limit = busy[pipe] > busy[limit] and pipe or limit
  end
  local busiest = math.max(busy.clmad, busy.logic, busy.imad, busy.shuffle)
  local others = busy.clmad + busy.logic + busy.imad + busy.shuffle - busiest
  local computing = busiest + (demand.interference or INTERFERENCE) * others
  local seconds = (computing ^ OVERLAP + busy.memory ^ OVERLAP) ^ (1 / OVERLAP) + demand.seconds
  return { seconds = seconds, limit = limit, busy = busy, demand = demand }
end

--- Predicts one execution of a variant at the job's shape, on the job's target.
---@param job Job
---@param variant Variant
---@return Prediction
function cost.predict(job, variant)
  local work = job.template.work(job, variant)
  return cost.on_card(cards.of(job.target), cost.demand(job, variant, work))
end

return cost
