--- What the generator knows of each card. To add a card, add a row.
---
--- Only the H100 and the H200 have been measured. The other cards' SM counts, boost clocks and
--- bandwidths are nominal, as on sellers' and reviewers' pages, and their clmad rates are others'
--- reports or follow from their FP64 rates. The logic rate and an SM's limits are nominal for every
--- card. For a card that is present, what its driver says takes the place of its row.

local failure = require("gen.failure")

--- Rates are lanes of an instruction that one SM finishes in a clock.
---@class Card
---@field name string what the model's name contains
---@field capability integer
---@field sm_count integer
---@field hertz number the SMs' clock
---@field clmad number
---@field logic number
---@field imad number
---@field shuffle number
---@field bytes_per_second number copying, with reads and writes both counted
---@field sm_threads integer
---@field sm_shared_bytes integer
---@field max_shared_bytes integer for one block
---@field source string where the rates come from

local cards = {}

local KIB = 1024

--- The share of its nominal bandwidth at which a card is assumed to copy, as an H200 does.
local COPY_EFFICIENCY = 0.89

--- clmad shares the 64-bit pipe with FP64, which is narrow on most cards: 2 lanes against 32.
local LEAST_WIDE_RATE = 8

local MEASURED = "measured, but for the logic rate, which is nominal"
local REPORTED = "none measured: the clmad rate is as others report it, and the rest are nominal"

--- An SM's threads and KiB of shared memory, and the KiB that one block can have.
local TURING = { 1024, 64, 64 }
local SMALL_SM = { 1536, 100, 99 }
local AMPERE = { 2048, 164, 163 }
local LARGE_SM = { 2048, 228, 227 }

-- stylua: ignore
local ROWS = {
  -- name           sm   SMs  GHz   clmad GB/s  SM        the GB/s of a copy, if measured
  { "A100",         80,  108, 1.41, 25.6, 2039, AMPERE },
  { "H100",         90,  132, 1.98, 32,   3350, LARGE_SM, 3020 },
  { "H200",         90,  132, 1.98, 32,   4800, LARGE_SM, 4250 },
  { "GH200",        90,  132, 1.98, 32,   4000, LARGE_SM },
  { "B200",         100, 148, 1.98, 29,   7700, LARGE_SM }, -- 17 clmad with low halves alone
  { "RTX 3090",     86,  82,  1.70, 2,    936,  SMALL_SM },
  { "RTX 4090",     89,  128, 2.52, 2,    1008, SMALL_SM },
  { "RTX 5090",     120, 170, 2.41, 2,    1792, SMALL_SM },
  { "RTX PRO 6000", 120, 188, 2.62, 2,    1792, SMALL_SM },
  { "L40S",         89,  142, 2.52, 2,    864,  SMALL_SM },
  { "H20",          90,  78,  1.98, 2,    4000, LARGE_SM }, -- its clock is taken to be an H100's
  { "B300",         103, 160, 1.98, 2,    7700, LARGE_SM }, -- and this one's a B200's
  { "T4",           75,  40,  1.59, 2,    320,  TURING },   -- the pipe, but not the instruction
}

--- Every card has 64 logic lanes in an SM, and 32 for shuffles. The rate of integer multiplies with
--- a 64-bit result is fitted to `mulchain` on an H200 and assumed for the others.
---@param row any[]
---@return Card
local function from_row(row)
  local name, capability, sm_count, gigahertz, clmad, nominal, sm, copied = table.unpack(row)
  return {
    name = name,
    capability = capability,
    sm_count = sm_count,
    hertz = gigahertz * 1e9,
    clmad = clmad,
    logic = 64,
    imad = 24,
    shuffle = 32,
    bytes_per_second = (copied or nominal * COPY_EFFICIENCY) * 1e9,
    sm_threads = sm[1],
    sm_shared_bytes = sm[2] * KIB,
    max_shared_bytes = sm[3] * KIB,
    source = copied and MEASURED or REPORTED,
  }
end

---@type Card[]
cards.known = {}
for index, row in ipairs(ROWS) do
  cards.known[index] = from_row(row)
end

--- `host` runs one thread at a time, however many SMs it pretends to have.
---@type Card
local HOST = {
  name = "host",
  capability = 0,
  sm_count = 1,
  hertz = 3e9,
  clmad = 0.5,
  logic = 4,
  imad = 2,
  shuffle = 2,
  bytes_per_second = 10e9,
  sm_threads = 2048,
  sm_shared_bytes = 228 * KIB,
  max_shared_bytes = 227 * KIB,
  source = "a guess at one core of a CPU",
}

--- The known card that a model's name contains as whole words, so that "RTX A1000" is no A100.
---@param model string
---@return Card?
function cards.named(model)
  for _, card in ipairs(cards.known) do
    if model:find("%f[%w]" .. card.name .. "%f[%W]") then
      return card
    end
  end
  return nil
end

--- The first known card of the nearest capability, among those with the target's kind of pipe.
---@param target Target
---@return Card
local function relative(target)
  local nearest, least = HOST, math.huge
  for _, card in ipairs(cards.known) do
    local distance = math.abs(card.capability - target.capability)
    local alike = target.narrow == nil or target.narrow == (card.clmad < LEAST_WIDE_RATE)
    if alike and distance < least then
      nearest, least = card, distance
    end
  end
  return nearest
end

---@param number number?
---@return number? number nil for 0, which is how a target says that it does not know
local function known(number)
  return number ~= 0 and number or nil
end

--- The target's own row or a relative's, overruled by what the target says of itself.
---@param target Target
---@return Card
local function describe(target)
  local own = cards.named(target.name)
  local like = own or relative(target)
  local card = setmetatable({
    sm_count = known(target.sm_count),
    hertz = known((target.sm_mhz or 0) * 1e6),
    clmad = known(target.clmad_rate),
    sm_threads = known(target.sm_threads),
    sm_shared_bytes = known(target.sm_shared_bytes),
    max_shared_bytes = target.max_shared_bytes,
  }, { __index = like })
  if not own or card.sm_count ~= own.sm_count then
    card.name = target.name
    card.bytes_per_second = like.bytes_per_second * card.sm_count / like.sm_count
    card.source = ("scaled from the %s by the number of SMs"):format(like.name)
  end
  return card
end

---@type table<Target, Card>
local described = setmetatable({}, { __mode = "k" })

--- The rates and limits to assume for a target.
---@param target Target
---@return Card
function cards.of(target)
  if target.capability == 0 and not cards.is_imitated(target) then
    return HOST
  end
  described[target] = described[target] or describe(target)
  return described[target]
end

--- Whether clmad is scarce on a target, so that what won on Hopper is no guide.
---@param target Target
---@return boolean
function cards.is_narrow(target)
  local card = cards.of(target)
  return card ~= HOST and card.clmad < LEAST_WIDE_RATE
end

--- Whether an SM has 100 KiB of shared memory or less, as on most cards outside data centres.
---@param target Target
---@return boolean
function cards.has_small_sm(target)
  return target.max_shared_bytes <= SMALL_SM[2] * KIB
end

--- Whether the compiler tends to need more registers than it does for Hopper, so that a cap which
--- won there would spill.
---@param target Target
---@return boolean
function cards.needs_more_registers(target)
  return target.capability >= 100
end

--- As model_is_imitated in base/model.h.
---@param target Target
---@return boolean
function cards.is_imitated(target)
  return target.name:find("^imitated ") ~= nil
end

---@param name string
---@return string
local function squeezed(name)
  return (name:lower():gsub("[%s_-]", ""))
end

--- Texts that are part of a known card's name, but mean no card or quite another.
local NOT_ABBREVIATIONS = { [""] = true, a10 = true, l4 = true }

--- The card that a user means by its name, by part of it, or by a driver's whole name for it.
---@param typed string
---@return Card
function cards.find(typed)
  if typed:find(",") then
    failure.argument("'%s' is a list of cards: name just one", typed)
  end
  local part, names, matches = squeezed(typed), {}, {}
  for index, card in ipairs(cards.known) do
    if squeezed(card.name) == part or cards.named(typed:upper()) == card then
      return card
    end
    names[index] = card.name
    local abbreviates = squeezed(card.name):find(part, 1, true) and not NOT_ABBREVIATIONS[part]
    matches[#matches + 1] = abbreviates and card.name or nil
  end
  if #matches == 0 then
    failure.argument("no card matches '%s': choose from %s", typed, table.concat(names, ", "))
  elseif #matches > 1 then
    failure.argument("several cards match '%s': choose from %s", typed, table.concat(matches, ", "))
  end
  return (assert(cards.named(matches[1])))
end

return cards
