--- Gathers the variants that `explore` reports on, with what is predicted and known of each.

local axes = require("gen.axes")
local cards = require("gen.cards")
local cost = require("gen.cost")
local failure = require("gen.failure")
local pins = require("gen.pins")
local settings = require("gen.settings")
local space = require("gen.space")

local survey = {}

--- The most variants that --all lists.
local MOST_VARIANTS = 50000

--- What is known of a variant. One that has only been compiled has no time.
---@class Finding
---@field text string
---@field failure string? such as "wrong"
---@field seconds number?
---@field spread number?
---@field registers integer?
---@field spill_bytes integer?

--- What the command hands over; see exploration.h.
---@class Dossier
---@field title string
---@field unit string what the rates count, in the plural
---@field items number how many of them one execution does
---@field origin string where the measurements come from
---@field modulus string as in "x^8+x^4+x^3+x+1"
---@field pins string?
---@field all boolean whether to list every variant
---@field findings Finding[] best first

---@class Row: Finding
---@field variant Variant
---@field prediction Prediction
---@field counts Counts for each item
---@field block integer
---@field occupancy number? if the registers are known
---@field predicted number items a second
---@field measured number?
---@field timed string? if it has a time, the survey's word for that
---@field listed boolean whether the terminal and the page show it

---@class Survey
---@field job Job
---@field card Card
---@field dossier Dossier
---@field pins Pins
---@field timed "measured"|"imitated" what its times are called
---@field rows Row[] the measured ones best first, and then the rest by prediction
---@field best Row
---@field arithmetics Row[]? once survey.arithmetics has found them

---@param line string
---@return Finding
local function read_finding(line)
  local outcome, seconds, spread, registers, spills, variant =
    line:match("^(%S+) (%S+) (%S+) (%d+) (%d+) (.*)$")
  local timed, compiled = outcome == "ok" and tonumber(seconds) > 0, registers ~= "0"
  return {
    text = variant,
    failure = outcome ~= "ok" and outcome or nil,
    seconds = timed and tonumber(seconds) or nil,
    spread = timed and tonumber(spread) or nil,
    registers = compiled and tonumber(registers) or nil,
    spill_bytes = compiled and tonumber(spills) or nil,
  }
end

---@param text string
---@return Dossier
local function read_dossier(text)
  local lines, findings = {}, {}
  for name, value in text:gmatch("([^\t\n]+)\t([^\n]*)") do
    lines[name] = value
    findings[#findings + 1] = name == "finding" and read_finding(value) or nil
  end
  return {
    title = lines.title,
    unit = lines.unit,
    items = assert(tonumber(lines.items)),
    origin = lines.origin,
    modulus = lines.modulus,
    pins = lines.pins,
    all = lines.all ~= nil,
    findings = findings,
  }
end

--- Of a variant's kernels, the one that has the most shared memory, and then the most threads.
---@param job Job
---@param variant Variant
---@return Entry
local function main_entry(job, variant)
  local main, most = nil, -1
  for _, entry in ipairs(job.template.entries(job, variant)) do
    local size = (entry.shared_bytes or 0) * 2048 + entry.block
    if size > most then
      main, most = entry, size
    end
  end
  return assert(main)
end

---@param self Survey
---@param ranked Ranked
---@param finding Finding?
---@return Row
local function new_row(self, ranked, finding)
  finding = finding or { text = ranked.text }
  local row = finding --[[@as Row]]
  local items = self.dossier.items
  local entry = main_entry(self.job, ranked.variant)
  row.variant = ranked.variant
  row.prediction = cost.predict(self.job, ranked.variant)
  local demand = row.prediction.demand
  row.counts =
    { clmad = demand.clmad / items, logic = demand.logic / items, imad = demand.imad / items }
  row.block = entry.block
  row.occupancy = row.registers
    and cost.occupancy(self.card, entry, ranked.variant.waves, row.registers)
  row.predicted = items / row.prediction.seconds
  row.measured = row.seconds and items / row.seconds
  row.timed = row.seconds and self.timed
  row.listed = false
  return row
end

--- The winner, the other measured rows by rate, and then the rest by prediction.
---@param rows Row[]
---@param winner Row
---@return Row[]
local function best_first(rows, winner)
  local place = {}
  for index, row in ipairs(rows) do
    place[row] = index
  end
  table.sort(rows, function(a, b)
    if a == winner or b == winner then
      return b ~= winner
    elseif (a.measured == nil) ~= (b.measured == nil) then
      return a.measured ~= nil
    elseif survey.rate(a) ~= survey.rate(b) then
      return survey.rate(a) > survey.rate(b)
    end
    return place[a] < place[b]
  end)
  return rows
end

--- Climbs from the defaults to a variant that has no neighbour with a better prediction.
---@param self Survey
---@return Ranked
local function predicted_best(self)
  local best = space.complete(self.job, self.pins)
  while true do
    local nearby = space.neighbours(self.job, self.pins, best.variant)[1]
    if not nearby or nearby.seconds >= best.seconds then
      return best
    end
    best = nearby
  end
end

--- The variants to list: all of them, or else the best and those one choice away from it.
---@param self Survey
---@param centre Ranked
---@return Ranked[]
local function to_list(self, centre)
  local list = self.dossier.all and space.enumerate(self.job, self.pins, MOST_VARIANTS)
    or space.neighbours(self.job, self.pins, centre.variant)
  if self.dossier.all and #list == 0 then
    failure.argument("there are more than %d variants: narrow them with --variant", MOST_VARIANTS)
  end
  table.insert(list, 1, centre)
  return list
end

--- Findings that break the pins, or that this build no longer offers, are left out.
---@param job Job
---@param text string the dossier
---@return Survey
function survey.new(job, text)
  local dossier = read_dossier(text)
  local self = { job = job, card = cards.of(job.target), dossier = dossier }
  self.timed = cards.is_imitated(job.target) and "imitated" or "measured"
  self.pins = pins.parse(job, dossier.pins)
  local rows, by_text, centre = {}, {}, nil
  for _, finding in ipairs(dossier.findings) do
    local ranked = space.complete(job, self.pins, settings.parse(finding.text))
    if ranked.text == finding.text and not by_text[ranked.text] then
      centre = centre or (finding.seconds and ranked)
      rows[#rows + 1] = new_row(self, ranked, finding)
      by_text[ranked.text] = rows[#rows]
    end
  end
  centre = centre or predicted_best(self)
  for _, ranked in ipairs(to_list(self, centre)) do
    if not by_text[ranked.text] then
      rows[#rows + 1] = new_row(self, ranked)
      by_text[ranked.text] = rows[#rows]
    end
    by_text[ranked.text].listed = true
  end
  self.rows = best_first(rows, by_text[centre.text])
  self.best = self.rows[1]
  return self
end

--- A row's measured rate, or else its predicted one.
---@param row Row
---@return number
function survey.rate(row)
  return row.measured or row.predicted
end

--- Axes of the arithmetic that only some variants have. Their plain values are as good as none.
local OPTIONAL = { fixed = true, convert = true }

--- Whether an axis says how a product is made.
---@param axis Axis
---@return boolean
local function shapes_products(axis)
  return axis.group == "arithmetic" or OPTIONAL[axis.name] == true
end

---@param axis Axis
---@return boolean
local function is_arithmetic(axis)
  return shapes_products(axis) or axis.name == "defer"
end

--- The part of a variant that chooses its arithmetic, deferral included.
---@param self Survey
---@param variant Variant
---@param without string? an axis to leave out
---@return string
function survey.arithmetic(self, variant, without)
  local list = {}
  for _, axis in ipairs(axes.of(self.job.template)) do
    local is_idle = OPTIONAL[axis.name] and variant[axis.name] == axis.plain
    list[#list + 1] = is_arithmetic(axis) and not is_idle and axis.name ~= without and axis or nil
  end
  return settings.format(variant, list)
end

--- The best row of each arithmetic, at the best variant's deferral. Those that are more than one
--- choice away come last, and are not among the survey's rows.
---@param self Survey
---@return Row[]
function survey.arithmetics(self)
  if not self.arithmetics then
    local rows, best = {}, self.best.variant
    for _, row in ipairs(self.rows) do
      rows[#rows + 1] = row.listed and row or nil
    end
    for _, ranked in ipairs(space.combinations(self.job, self.pins, best, shapes_products)) do
      rows[#rows + 1] = new_row(self, ranked)
    end
    self.arithmetics = survey.first_of_each(rows, function(row)
      return row.variant.defer == best.defer and survey.arithmetic(self, row.variant) or nil
    end)
  end
  return self.arithmetics
end

--- Whether a row is the best variant but for its arithmetic and deferral.
---@param self Survey
---@param row Row
---@return boolean
function survey.launches_as_best(self, row)
  for _, axis in ipairs(axes.of(self.job.template)) do
    if not is_arithmetic(axis) and row.variant[axis.name] ~= self.best.variant[axis.name] then
      return false
    end
  end
  return true
end

--- The first row for each key, in order. A row whose key is nil is left out.
---@generic T
---@param rows T[]
---@param key_of fun(row: T): any
---@return T[]
function survey.first_of_each(rows, key_of)
  local firsts, seen = {}, {}
  for _, row in ipairs(rows) do
    local key = key_of(row)
    if key ~= nil and not seen[key] then
      seen[key] = true
      firsts[#firsts + 1] = row
    end
  end
  return firsts
end

return survey
