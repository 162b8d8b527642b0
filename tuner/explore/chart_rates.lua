--- The charts of the rate along one axis.

local arithmetic = require("gen.arithmetic")
local cost = require("gen.cost")
local plot = require("tuner.explore.plot")
local settings = require("gen.settings")
local survey = require("tuner.explore.survey")
local wording = require("tuner.explore.wording")

local charts = {}

local DEFERRALS = { 1, 2, 4, 8, 16, 32, 64, "all" }
local DEFERRAL_TITLE = "products for each reduction"
local MOST_SHADES = 5 -- in page.css

---@class Point
---@field class string that of its series
---@field value AxisValue
---@field rate number
---@field measured boolean?
---@field tip string
---@field label string?

--- The points' values: numbers in ascending order, and then "all".
---@param points { value: AxisValue }[]
---@return AxisValue[]
local function values_of(points)
  local values, seen = {}, {}
  for _, point in ipairs(points) do
    values[#values + 1] = not seen[point.value] and point.value or nil
    seen[point.value] = true
  end
  table.sort(values, function(a, b)
    return (tonumber(a) or math.huge) < (tonumber(b) or math.huge)
  end)
  return values
end

--- Draws one of `count` series, whose points are at the indexes of their values.
---@alias Style fun(canvas: Plot, points: table<integer, Point>, index: integer, count: integer)

---@param point Point
---@return string
local function class_of(point)
  return point.class .. (point.measured and " measured" or " predicted")
end

---@type Style
local function lines(canvas, points)
  local line = {}
  for x = 1, #canvas.x.ticks do
    line[#line + 1] = points[x] and { x, points[x].rate }
  end
  canvas:line(line, points[line[1][1]].class)
  for _, place in ipairs(line) do
    canvas:dot(place[1], place[2], class_of(points[place[1]]), points[place[1]].tip)
  end
end

---@type Style
local function bars(canvas, points, series, count)
  local width = 0.8 / math.max(count, 2)
  for x = 1, #canvas.x.ticks do
    local point, centre = points[x], x + width * (series - (count + 1) / 2)
    if point then
      canvas:bar(centre, point.rate, 0.9 * width, class_of(point), point.tip)
      canvas:label(centre, point.rate, point.label or "")
    end
  end
end

--- Of points with one class and value, the first counts.
---@param style Style
---@param points Point[]
---@param across string the title of the values
---@param multiple number
---@param unit string
---@return Plot
local function draw(style, points, across, multiple, unit)
  local values, index_of = values_of(points), {}
  for index, value in ipairs(values) do
    index_of[value] = index
  end
  local series, most = {}, 0
  for _, point in ipairs(points) do
    local class, x = point.class, index_of[point.value]
    series[class] = series[class] or {}
    series[class][x] = series[class][x] or point
    point.rate = point.rate / multiple
    most = math.max(most, point.rate)
  end
  local canvas = plot.new(plot.categories(across, values), plot.linear(unit, most))
  local classes = settings.names(series)
  for index, class in ipairs(classes) do
    style(canvas, series[class], index, #classes)
  end
  return canvas
end

---@param row Row
---@param class string
---@param value AxisValue
---@return Point
local function point_of(row, class, value)
  return {
    class = class,
    value = value,
    rate = survey.rate(row),
    measured = row.measured ~= nil,
    tip = row.text,
    label = row.occupancy and wording.percent(row.occupancy),
  }
end

--- The predicted rate of a sum of products in registers.
---@param self Survey
---@param variant Variant
---@param defer AxisValue
---@return number
local function sum_rate(self, variant, defer)
  local calls = { gf_accumulate = 1, gf_reduce_add = 1 / (tonumber(defer) or math.huge) }
  local work = { calls = defer == 1 and { gf_mul_add = 1 } or calls, bytes = 0 }
  return 1 / cost.on_card(self.card, cost.demand(self.job, variant, work)).seconds
end

--- For an operation that cannot defer: what deferring would give a sum in its field. A sum has no
--- fixed factor, and so no use for tables.
---@param self Survey
---@param colours Colours
---@return Chart
local function deferral_in_registers(self, colours)
  local points, most = {}, 0
  local rows = survey.first_of_each(survey.arithmetics(self), function(row)
    local colour = colours[wording.arithmetic(self, row.variant)]
    return not arithmetic.has_tables(row.variant) and colour or nil
  end)
  for _, row in ipairs(rows) do
    for _, defer in ipairs(row.variant.reduce and DEFERRALS or {}) do
      local name, rate = wording.arithmetic(self, row.variant), sum_rate(self, row.variant, defer)
      points[#points + 1] = { class = colours[name], value = defer, rate = rate, tip = name }
      most = math.max(most, rate)
    end
  end
  local multiple, unit = wording.scale(self, math.max(most, 1), "products")
  local canvas = draw(lines, points, DEFERRAL_TITLE, multiple, unit)
  local caption = "All predicted, for a sum of products in registers: this operation has no "
    .. "deferral of its own."
  return { title = "Rate by deferral", caption = caption, plot = canvas }
end

--- Rate by deferral.
---@param self Survey
---@param colours Colours
---@return Chart
function charts.deferral(self, colours)
  if not self.best.variant.defer then
    return deferral_in_registers(self, colours)
  end
  local points = {}
  for _, row in ipairs(self.rows) do
    local colour = colours[wording.arithmetic(self, row.variant)]
    if colour and row.variant.defer and survey.launches_as_best(self, row) then
      points[#points + 1] = point_of(row, colour, row.variant.defer)
    end
  end
  local canvas = draw(lines, points, DEFERRAL_TITLE, wording.scale(self))
  local caption = "With the other axes as the best variant has them."
  return { title = "Rate by deferral", caption = caption, plot = canvas }
end

--- Rate by block size and occupancy, in shades of the best arithmetic's colour.
---@param self Survey
---@param colours Colours
---@return Chart
function charts.block(self, colours)
  local best, rows, items = survey.arithmetic(self, self.best.variant), {}, {}
  for _, row in ipairs(self.rows) do
    if row.listed and survey.arithmetic(self, row.variant) == best then
      rows[#rows + 1], items[#items + 1] = row, { value = row.variant.items or "any" }
    end
  end
  local colour = colours[wording.arithmetic(self, self.best.variant)] or "series1"
  local points, legend, classes = {}, {}, {}
  for index, value in ipairs(values_of(items)) do
    classes[value] = ("%s shade%d"):format(colour, math.min(index, MOST_SHADES))
    legend[index] = value ~= "any" and { "items=" .. value, classes[value] } or nil
  end
  for index, row in ipairs(rows) do
    points[index] = point_of(row, classes[items[index].value], row.block)
  end
  local canvas = draw(bars, points, "threads in a block", wording.scale(self))
  local caption = "With the best arithmetic. The labels give the occupancy: the share of an SM's "
    .. "threads that the kernel keeps resident."
  local title = "Rate by block size and occupancy"
  return { title = title, caption = caption, plot = canvas, legend = legend }
end

return charts
