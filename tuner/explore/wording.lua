--- The sentences and tables that the terminal and the page share, as plain text.

local analysis = require("tuner.explore.analysis")
local cost = require("gen.cost")
local survey = require("tuner.explore.survey")

local wording = {}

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

---@param self Survey
---@return string
function wording.verdict(self)
  local multiple, unit = wording.scale(self)
  local rate = wording.number(survey.rate(self.best) / multiple)
  return ("%s %s, %s"):format(rate, unit, wording.kind(self.best))
end

--- Why the best variant runs as it does: how busy each pipe is.
---@param self Survey
---@return string
function wording.reason(self)
  local best, parts = self.best, {}
  for _, pipe in ipairs(cost.PIPES) do
    local share = best.prediction.busy[pipe] / (best.seconds or best.prediction.seconds)
    parts[#parts + 1] = share >= 0.05 and pipe .. " " .. wording.percent(math.min(share, 1)) or nil
  end
  local format = "It takes %s clmad and %s logic instructions for each %s. By the cost model its "
    .. "busiest pipe is %s%s."
  return format:format(
    wording.number(best.counts.clmad),
    wording.number(best.counts.logic),
    wording.item(self),
    best.prediction.limit,
    #parts > 0 and " (time busy: " .. table.concat(parts, ", ") .. ")" or ""
  )
end

---@param card Card
---@return string
local function assumptions(card)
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
    .. "(%s) is %.1f%% below the best."
  local error_percent, loss_percent = 100 * accuracy.median_error, 100 * accuracy.pick_loss
  local pick = accuracy.pick
  return format:format(accuracy.count, pick.timed, error_percent, pick.text, loss_percent)
end

--- Where the numbers come from, and how far the predictions can be trusted.
---@param self Survey
---@return string
function wording.method(self)
  local accuracy = analysis.accuracy(self)
  local times = self.timed == "imitated" and "Estimates" or "Measurements"
  return table.concat({
    self.best.measured and ("%s are %s."):format(times, self.dossier.origin)
      or "Nothing has been measured for this case on this card: every rate is a prediction.",
    assumptions(self.card),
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
  .. "marks a prediction, which is a share of the best variant's prediction and may pass 100%."

local LATER_COLUMNS = {
  ">predicted",
  ">clmad",
  ">logic",
  ">imad",
  ">registers",
  ">spills",
  ">occupancy",
  "limit",
  "variant",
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
    row.text,
  }
end

return wording
