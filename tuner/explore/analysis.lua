--- What a survey's rows add up to: each axis's effect, and how well the cost model did.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local karatsuba = require("gen.arithmetic.karatsuba")
local space = require("gen.space")
local survey = require("tuner.explore.survey")

local analysis = {}

--- The model must favour an unmeasured row by this factor before it displaces a measured one.
local CLEAR_LEAD = 1.05

--- A row's share of the best rate: measured against measured, or predicted against predicted.
---@param self Survey
---@param row Row
---@return number
function analysis.share(self, row)
  return survey.rate(row) / (row.measured and self.best.measured or self.best.predicted)
end

--- Whether the model alone puts a row clearly ahead of the measured best.
---@param self Survey
---@param row Row
---@return boolean
function analysis.is_untried(self, row)
  return not row.measured and analysis.share(self, row) > CLEAR_LEAD
end

--- One value of an axis, with the other axes at their best for it.
---@class Effect
---@field value AxisValue
---@field row Row
---@field share number of the best rate
---@field untried boolean

---@class AxisEffects
---@field axis Axis
---@field effects Effect[] numbers in ascending order, and then words

---@param a Effect
---@param b Effect
---@return boolean
local function value_order(a, b)
  local a_number, b_number = type(a.value) == "number", type(b.value) == "number"
  if a_number ~= b_number then
    return a_number
  elseif not a_number and a.share ~= b.share then
    return a.share > b.share
  end
  return a.value < b.value
end

--- The row that speaks for each value of an axis: its fastest measured one, unless the model
--- clearly prefers one that is not measured. Otherwise a value that was measured only in a slow
--- baseline would take the blame for it.
---@param self Survey
---@param axis Axis
---@return table<AxisValue, Row>
local function representatives(self, axis)
  local rows = {}
  for _, row in ipairs(self.rows) do
    local value = row.variant[axis.name]
    local held = rows[value]
    local displaces = held
      and held.measured
      and held ~= self.best
      and not row.measured
      and row.predicted > CLEAR_LEAD * held.predicted
    if value ~= nil and not row.failure and (not held or displaces) then
      rows[value] = row
    end
  end
  return rows
end

--- The effects of each axis that has more than one value.
---@param self Survey
---@return AxisEffects[]
function analysis.effects(self)
  local list = {}
  for _, axis in ipairs(axes.of(self.job.template)) do
    local effects = {}
    for value, row in pairs(representatives(self, axis)) do
      local share, untried = analysis.share(self, row), analysis.is_untried(self, row)
      effects[#effects + 1] = { value = value, row = row, share = share, untried = untried }
    end
    table.sort(effects, value_order)
    list[#list + 1] = #effects > 1 and { axis = axis, effects = effects } or nil
  end
  return list
end

--- What the best variant is worth comparing with.
---@class Rival
---@field name string
---@field row Row the best of its kind

--- The rivals that the survey has a row for, other than the best variant's own kind.
---@param self Survey
---@param shown Survey[] all in the report, whose winners are rivals too
---@return Rival[]
function analysis.rivals(self, shown)
  local best, rivals = self.best.variant, {}
  local function add(name, is)
    local function first(rows)
      return survey.first_of_each(rows, function(row)
        return not row.failure and is(row.variant) or nil
      end)[1]
    end
    local row = first(self.rows) or first(survey.arithmetics(self))
    rivals[#rivals + 1] = row and row ~= self.best and { name = name, row = row } or nil
  end
  local function computes_as(variant, other)
    return survey.arithmetic(self, variant) == survey.arithmetic(self, other)
  end
  add(best.clmul and "the next arithmetic" or "the next variant", function(variant)
    return variant ~= best and not (best.clmul and computes_as(variant, best))
  end)
  local next_one = rivals[1]
  if next_one and next_one.row.measured then
    next_one.name = next_one.name:gsub("next", "next " .. self.timed)
  end
  for _, other in ipairs(shown) do
    add(("the arithmetic that wins on the %s"):format(other.card.name), function(variant)
      return computes_as(variant, other.best.variant)
    end)
  end
  add("NVIDIA's recipe", function(variant)
    local shifts = variant.clmul == "clmad" and variant.reduce == "shift"
    local by_clmad = shifts and not arithmetic.has_tables(variant)
    return by_clmad and variant.karatsuba == karatsuba.full_depth(self.job.field.words)
  end)
  add("the best without clmad", function(variant)
    return variant.clmul ~= "clmad"
  end)
  return rivals
end

---@class Accuracy
---@field count integer how many variants have been measured
---@field median_error number of the predicted time, over the measured time
---@field pick Row the measured variant that the model predicts to be fastest
---@field pick_loss number the share of the best rate that the pick gives up

--- How many axes two variants differ on.
---@param a Variant
---@param b Variant
---@return integer
local function distance(a, b)
  local count = 0
  for name, value in pairs(a) do
    count = count + (b[name] ~= value and 1 or 0)
  end
  return count
end

--- Judges the cost model by every measured row. Of rows that it predicts alike, its pick is the one
--- nearest to the defaults, and then the slowest: no measurement helps it to choose.
---@param self Survey
---@return Accuracy? accuracy nil with fewer than two measurements
function analysis.accuracy(self)
  local usual = space.complete(self.job, self.pins).variant
  local errors, pick = {}, self.best
  for _, row in ipairs(self.rows) do
    if row.measured then
      errors[#errors + 1] = math.abs(row.prediction.seconds / row.seconds - 1)
      local nearer = distance(row.variant, usual) <= distance(pick.variant, usual)
      if row.predicted > pick.predicted or (row.predicted == pick.predicted and nearer) then
        pick = row
      end
    end
  end
  if #errors < 2 then
    return nil
  end
  table.sort(errors)
  return {
    count = #errors,
    median_error = (errors[(#errors + 1) // 2] + errors[#errors // 2 + 1]) / 2,
    pick = pick,
    pick_loss = math.max(0, 1 - pick.measured / self.best.measured),
  }
end

return analysis
