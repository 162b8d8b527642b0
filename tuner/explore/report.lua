--- The functions that `gftune explore` calls. exploration.h describes the texts that pass each way.

local analysis = require("tuner.explore.analysis")
local moduli = require("tuner.explore.moduli")
local page = require("tuner.explore.page")
local survey = require("tuner.explore.survey")
local wording = require("tuner.explore.wording")

local report = {}

local LINE_WIDTH = 100

--- By dossier, since the command asks several questions about one, always of the same job.
---@type table<string, Survey>
local surveys = {}

---@param job Job
---@param dossier string
---@return Survey
local function survey_of(job, dossier)
  surveys[dossier] = surveys[dossier] or survey.new(job, dossier)
  return surveys[dossier]
end

--- Those that the report is about: one for each card, or with --degree for each field.
---@type Survey[]
local shown = {}

---@param job Job
---@param dossier string
---@return string
function report.show(job, dossier)
  shown[#shown + 1] = survey_of(job, dossier)
  return ""
end

--- Lines of the listed variants that lack something and have not failed, best first.
---@param job Job
---@param dossier string
---@param member string what they lack
---@return string
local function lacking(job, dossier, member)
  local lines = {}
  for _, row in ipairs(survey_of(job, dossier).rows) do
    local wanted = row.listed and not row[member] and not row.failure
    lines[#lines + 1] = wanted and row.text .. "\n" or nil
  end
  return table.concat(lines)
end

---@param job Job
---@param dossier string
---@return string
function report.unmeasured(job, dossier)
  return lacking(job, dossier, "measured")
end

---@param job Job
---@param dossier string
---@return string
function report.uncompiled(job, dossier)
  return lacking(job, dossier, "registers")
end

--- Breaks a paragraph into lines.
---@param text string
---@return string
local function wrap(text)
  local line_start = 1
  return (text:gsub(" ()%S+()", function(word_start, word_end)
    if word_end - line_start > LINE_WIDTH then
      line_start = word_start
      return "\n" .. text:sub(word_start, word_end - 1)
    end
  end))
end

---@param self Survey
---@param lines string[]
local function add_verdict(self, lines)
  lines[#lines + 1] = #shown > 1 and "\n" .. self.job.target.name or ""
  lines[#lines + 1] = ("Best: %s\n  %s"):format(self.best.text, wording.verdict(self))
  for _, margin in ipairs(wording.margins(self, shown)) do
    lines[#lines + 1] = "  " .. margin
  end
  lines[#lines + 1] = wrap(wording.reason(self))
end

--- One card's effects, an axis to a line, and its variants.
---@param self Survey
---@param lines string[]
local function add_details(self, lines)
  for _, item in ipairs(analysis.effects(self)) do
    local parts = {}
    for index, effect in ipairs(item.effects) do
      parts[index] = ("%s: %s"):format(effect.value, wording.share(effect))
    end
    lines[#lines + 1] = ("  %s\t%s"):format(item.axis.name, table.concat(parts, "   "))
  end
  lines[#lines + 1] = "\n" .. wrap(wording.caption(self))
  lines[#lines + 1] = table.concat(wording.columns(self), "\t")
  for _, row in ipairs(self.rows) do
    lines[#lines + 1] = row.listed and table.concat(wording.cells(self, row), "\t") or nil
  end
end

--- The effects on several cards, a card to a column.
---@param lines string[]
local function add_comparison(lines)
  local titles, choices, shares = { "choice" }, {}, {}
  for column, self in ipairs(shown) do
    titles[column + 1] = ">" .. self.job.target.name
    for _, item in ipairs(analysis.effects(self)) do
      for _, effect in ipairs(item.effects) do
        local choice = ("%s=%s"):format(item.axis.name, effect.value)
        choices[#choices + 1] = not shares[choice] and choice or nil
        shares[choice] = shares[choice] or { choice, "-", "-" }
        shares[choice][column + 1] = wording.share(effect)
      end
    end
  end
  lines[#lines + 1] = table.concat(titles, "\t")
  for _, choice in ipairs(choices) do
    lines[#lines + 1] = table.concat(shares[choice], "\t")
  end
end

--- The report for a terminal.
---@return string
function report.text()
  local lines = { wording.title(shown) }
  for _, self in ipairs(shown) do
    add_verdict(self, lines)
  end
  lines[#lines + 1] = "\n" .. wrap(wording.EFFECTS)
  if #shown > 1 then
    add_comparison(lines)
  else
    add_details(shown[1], lines)
  end
  for _, self in ipairs(shown) do
    lines[#lines + 1] = "\n" .. wrap(wording.method(self, shown))
  end
  return table.concat(lines, "\n") .. "\n"
end

--- A record's lines, from pairs of a name and a value, which may be nil.
---@param fields { [1]: string, [2]: string|number|nil }[]
---@return string
local function record(fields)
  local lines = {}
  for index, field in ipairs(fields) do
    local value = field[2]
    local format = type(value) == "number" and "%s\tn%.17g\n" or value and "%s\tt%s\n" or "%s\t-\n"
    lines[index] = format:format(field[1], value)
  end
  return table.concat(lines) .. "\n"
end

---@param self Survey
---@param row Row
---@return string
local function variant_record(self, row)
  return record({
    { "variant", row.text },
    { "clmad", row.counts.clmad },
    { "logic", row.counts.logic },
    { "imad", row.counts.imad },
    { "registers", row.registers },
    { "spill_bytes", row.spill_bytes },
    { "occupancy", row.occupancy },
    { "limit", row.prediction.limit },
    { "predicted_seconds", row.prediction.seconds },
    { "predicted_rate", row.predicted },
    { self.timed .. "_seconds", row.seconds },
    { self.timed .. "_rate", row.measured },
    { "spread", row.spread },
    { "failure", row.failure },
    #shown > 1 and { "device", self.job.target.name } or nil,
  })
end

--- A record for every variant that is listed or measured.
---@param job Job
---@param dossier string
---@return string
function report.variants(job, dossier)
  local self, records = survey_of(job, dossier), {}
  for index, row in ipairs(self.rows) do
    records[index] = variant_record(self, row)
  end
  return table.concat(records)
end

--- A record for each value of each axis.
---@param job Job
---@param dossier string
---@return string
function report.effects(job, dossier)
  local records = {}
  for _, item in ipairs(analysis.effects(survey_of(job, dossier))) do
    for _, effect in ipairs(item.effects) do
      records[#records + 1] = record({
        { "axis", item.axis.name },
        { "value", effect.value },
        { "share_of_best", effect.share },
        { "rate", survey.rate(effect.row) },
        { "rate_is", wording.kind(effect.row) },
        { "variant", effect.row.text },
        #shown > 1 and { "device", job.target.name } or nil,
      })
    end
  end
  return table.concat(records)
end

--- One record of the whole.
---@param job Job
---@param dossier string
---@return string
function report.summary(job, dossier)
  local self = survey_of(job, dossier)
  local accuracy = analysis.accuracy(self) or {}
  return record({
    { "device", job.target.name },
    { "unit", self.dossier.unit },
    { "best", self.best.text },
    { "best_rate", survey.rate(self.best) },
    { "best_rate_is", wording.kind(self.best) },
    { "measurements", self.best.measured and self.dossier.origin },
    { "pipe_rates", self.card.source },
    { "model_median_error", accuracy.median_error },
    { "model_pick", accuracy.pick and accuracy.pick.text },
    { "model_pick_loss", accuracy.pick_loss },
  })
end

--- The report as one web page.
---@return string
function report.html()
  return page.write(shown)
end

--- The ranking of fields for a terminal.
---@return string
function report.moduli_text()
  local verdict, rows, method = moduli.describe(shown)
  return ("%s\n\n%s\n\n%s\n"):format(verdict, table.concat(rows, "\n"), wrap(method))
end

--- A record for each field, fastest first.
---@return string
function report.moduli()
  local records = {}
  for index, self in ipairs(moduli.rank(shown)) do
    local best = self.best
    records[index] = record({
      { "modulus", self.dossier.modulus },
      { "name", moduli.name(self) },
      { "degree", self.job.field.degree },
      { "predicted_rate", best.predicted },
      { "clmad", best.counts.clmad },
      { "logic", best.counts.logic },
      { "imad", best.counts.imad },
      { "limit", best.prediction.limit },
      { "variant", best.text },
    })
  end
  return table.concat(records)
end

---@return string
function report.moduli_summary()
  local winner = moduli.winner(shown)
  return record({
    { "device", winner.job.target.name },
    { "unit", winner.dossier.unit },
    { "best", winner.dossier.modulus },
    { "pipe_rates", winner.card.source },
  })
end

return report
