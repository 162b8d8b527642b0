--- The sentences and tables that the terminal and the page share, as plain text.

local analysis = require("tuner.explore.analysis")
local axes = require("gen.axes")
local cost = require("gen.cost")
local settings = require("gen.settings")
local survey = require("tuner.explore.survey")

local wording = {}

--- A pipe that is busy for less of the time than this bounds nothing.
local LEAST_BOUND = 0.4

--- Three significant digits, or a whole number.
---@param value number
---@return string
function wording.number(value)
  return (value >= 100 and "%.0f" or "%.3g"):format(value)
end

---@param share number
---@return string
function wording.percent(share)
  return ("%.0f%%"):format(100 * share)
end

---@param row Row
---@return string kind "measured", "imitated" or "predicted"
function wording.kind(row)
  return row.timed or "predicted"
end

--- What stands before a figure that is a prediction.
---@param row Row
---@return string
function wording.mark(row)
  return row.measured and "" or "~"
end

--- The multiple in which a survey's rates are written, and its name, such as "G products/s".
---@param self Survey
---@param rate number? the highest rate to be written; the best variant's by default
---@param unit string? what it counts; the operation's unit by default
---@return number, string
function wording.scale(self, rate, unit)
  local power = math.floor(math.log(rate or survey.rate(self.best), 1000) - 0.3)
  power = math.max(1, math.min(power, 3))
  local prefix = ({ "k", "M", "G" })[power]
  unit = unit or self.dossier.unit
  return 1000.0 ^ power, unit == "bytes" and prefix .. "B/s" or ("%s %s/s"):format(prefix, unit)
end

--- What the counts are for: "product", "butterfly", "leaf".
---@param self Survey
---@return string
function wording.item(self)
  return (self.dossier.unit:gsub("ies$", "y"):gsub("ves$", "f"):gsub("s$", ""))
end

--- A variant's arithmetic for a legend, where clmad goes without saying and deferral is apart.
---@param self Survey
---@param variant Variant
---@return string
function wording.arithmetic(self, variant)
  local text = survey.arithmetic(self, variant, "defer")
  return (text:gsub("^clmul=clmad,", ""):gsub("reduce=hybrid,", ""))
end

--- The choices in which a row differs from the best variant.
---@param self Survey
---@param row Row
---@return string
local function difference(self, row)
  local changed = {}
  for name, value in pairs(row.variant) do
    changed[name] = value ~= self.best.variant[name] and value or nil
  end
  return row == self.best and "(the best)" or settings.format(changed, axes.of(self.job.template))
end

--- An effect's share. A prediction is no reason to claim more than the measured best.
---@param effect Effect
---@return string
function wording.share(effect)
  local share = effect.row.measured and effect.share or math.min(effect.share, 1)
  return effect.untried and "untried" or wording.mark(effect.row) .. wording.percent(share)
end

---@param shown Survey[]
---@return string
function wording.title(shown)
  local names = {}
  for index, self in ipairs(shown) do
    names[index] = self.job.target.name
  end
  return ("%s on %s"):format(shown[1].dossier.title, table.concat(names, " and "))
end

--- The best variant's rate, and what bounds it. The rates of the CPU's pipes are too rough to
--- show that none does.
---@param self Survey
---@return string
function wording.verdict(self)
  local multiple, unit = wording.scale(self)
  local rate, prediction = wording.number(survey.rate(self.best) / multiple), self.best.prediction
  local busiest = prediction.busy[prediction.limit] / (self.best.seconds or prediction.seconds)
  local waits = busiest < LEAST_BOUND and self.job.target.capability > 0
  local limit = waits and "latency" or prediction.limit
  return ("%s %s, %s, bound by %s"):format(rate, unit, wording.kind(self.best), limit)
end

--- By how much the best variant wins, a phrase for each rival.
---@param self Survey
---@param shown Survey[]
---@return string[]
function wording.margins(self, shown)
  local phrases = {}
  for index, rival in ipairs(analysis.rivals(self, shown)) do
    local factor = 1 / analysis.share(self, rival.row)
    local mark = wording.mark(rival.row)
    local lead = factor >= 2 and ("%s%.1f times as fast as"):format(mark, factor)
      or factor >= 1.005 and ("%s%s faster than"):format(mark, wording.percent(factor - 1))
      or analysis.is_untried(self, rival.row) and "probably slower than"
      or (rival.row.measured and "" or "probably ") .. "no faster than"
    phrases[index] = ("%s %s (%s)"):format(lead, rival.name, difference(self, rival.row))
  end
  return phrases
end

--- Why the best variant runs as it does: how busy each pipe is.
---@param self Survey
---@return string
function wording.reason(self)
  local best, parts = self.best, {}
  local busy = best.prediction.busy
  -- A cache can serve bytes sooner than the model expects, and no pipe is more than always busy.
  local seconds = math.max(best.seconds or best.prediction.seconds, busy[best.prediction.limit])
  for _, pipe in ipairs(cost.PIPES) do
    local share = busy[pipe] / seconds
    parts[#parts + 1] = share >= 0.05 and pipe .. " " .. wording.percent(share) or nil
  end
  local multiplier = best.counts.clmad > 0 and "clmad" or "imad"
  local spills = not best.measured and (best.spill_bytes or 0) > 0
  return ("It takes %s %s and %s logic instructions for each %s.%s%s"):format(
    wording.number(best.counts[multiplier]),
    multiplier,
    wording.number(best.counts.logic),
    wording.item(self),
    #parts > 0 and (" Time busy, by the cost model: %s."):format(table.concat(parts, ", ")) or "",
    spills and (" It spills %d bytes, and so may be slower."):format(best.spill_bytes) or ""
  )
end

---@param card Card
---@return string
function wording.assumptions(card)
  if card.capability == 0 then
    return ("Predictions are rough: the pipes' rates are %s."):format(card.source)
  end
  local format = "Predictions assume %d SMs at %.0f MHz, %g clmad and %g logic instructions a "
    .. "clock in each, and %.0f GB/s of memory (%s)."
  local megahertz, gigabytes = card.hertz / 1e6, card.bytes_per_second / 1e9
  return format:format(card.sm_count, megahertz, card.clmad, card.logic, gigabytes, card.source)
end

---@param accuracy Accuracy
---@return string
local function judgement(accuracy)
  local format = "Over %d %s variants the cost model's median error is %.1f%%, and its pick "
    .. "is %.1f%% below the best."
  local error_percent, loss_percent = 100 * accuracy.median_error, 100 * accuracy.pick_loss
  return format:format(accuracy.count, accuracy.pick.timed, error_percent, loss_percent)
end

--- Where the numbers come from, and how far the predictions can be trusted.
---@param self Survey
---@param shown Survey[]
---@return string
function wording.method(self, shown)
  local accuracy = analysis.accuracy(self)
  local times = self.timed == "imitated" and "Estimates" or "Measurements"
  local card = #shown > 1 and self.job.target.name .. ": " or ""
  return card .. table.concat({
    self.best.measured and ("%s are %s."):format(times, self.dossier.origin)
      or "Nothing has been measured for this case on this card: every rate is a prediction.",
    wording.assumptions(self.card),
    accuracy and judgement(accuracy),
  }, " ")
end

--- What the table of variants holds.
---@param self Survey
---@return string
function wording.caption(self)
  local _, unit = wording.scale(self)
  local scope = self.dossier.all and "Every variant."
    or "The best variant and those one choice away from it; --all lists every one."
  local format = "%s Rates are in %s, counts for each %s, and spills in bytes."
  return format:format(scope, unit, wording.item(self))
end

wording.EFFECTS = "Each value's share of the best rate, with the other axes at their best. A ~ "
  .. "marks a prediction. An untried value is predicted to beat the best, but has no measurement."

local LATER_COLUMNS = {
  ">predicted",
  ">clmad",
  ">logic",
  ">imad",
  ">registers",
  ">spills",
  ">occupancy",
  "limit",
  "differs in",
}

--- The columns of wording.cells. Those that start with ">" hold numbers.
---@param self Survey
---@return string[]
function wording.columns(self)
  return { ">" .. self.timed, table.unpack(LATER_COLUMNS) }
end

---@param self Survey
---@param row Row
---@return string[]
function wording.cells(self, row)
  local multiple = wording.scale(self)
  return {
    row.measured and wording.number(row.measured / multiple) or row.failure or "-",
    wording.number(row.predicted / multiple),
    wording.number(row.counts.clmad),
    wording.number(row.counts.logic),
    wording.number(row.counts.imad),
    tostring(row.registers or "-"),
    tostring(row.spill_bytes or "-"),
    row.occupancy and wording.percent(row.occupancy) or "-",
    row.prediction.limit,
    difference(self, row),
  }
end

return wording
