--- The charts of the trade between the clmad pipe and the logic pipe.

local cards = require("gen.cards")
local cost = require("gen.cost")
local plot = require("tuner.explore.plot")
local survey = require("tuner.explore.survey")
local wording = require("tuner.explore.wording")

local charts = {}

--- The range of clmad rates to try, in lanes for each SM and clock, and the steps across it.
local LEAST_RATE, MOST_RATE, STEPS = 1, 64, 120

local COLOUR_COUNT = 8 -- in page.css

--- A row for each arithmetic. Those with a colour come first, and so win ties in every chart.
---@param self Survey
---@param colours Colours
---@return Row[]
local function arithmetics(self, colours)
  local coloured, grey = {}, {}
  for _, row in ipairs(survey.arithmetics(self)) do
    table.insert(colours[wording.arithmetic(self, row.variant)] and coloured or grey, row)
  end
  return table.move(grey, 1, #grey, #coloured + 1, coloured)
end

---@param row Row
---@return number
local function other_instructions(row)
  return row.counts.logic + row.counts.imad
end

--- The rows that no other beats on both counts, from the fewest clmad to the most. One that loses
--- time to spills is left out, since its counts flatter it.
---@param rows Row[]
---@return Row[]
local function pareto_front(rows)
  local sorted, place, front = {}, {}, {}
  for index, row in ipairs(rows) do
    local spills = row.prediction.demand.seconds > rows[1].prediction.demand.seconds
    sorted[#sorted + 1], place[row] = not spills and row or nil, index
  end
  table.sort(sorted, function(a, b)
    if a.counts.clmad ~= b.counts.clmad then
      return a.counts.clmad < b.counts.clmad
    elseif other_instructions(a) ~= other_instructions(b) then
      return other_instructions(a) < other_instructions(b)
    end
    return place[a] < place[b]
  end)
  for _, row in ipairs(sorted) do
    local better = #front == 0 or other_instructions(row) < other_instructions(front[#front])
    front[#front + 1] = better and row or nil
  end
  return front
end

--- A scale that is logarithmic except near zero.
---@param title string
---@param most number
---@return Scale
local function count_scale(title, most)
  local high = math.max(most, 1) * 1.6
  local knee = 10.0 ^ math.floor(math.log(high / 100, 10) + 0.5) / 2
  local ticks = { { 0, "0" } }
  for power = 0, 3 do
    for _, multiple in ipairs({ 1, 3 }) do
      local value = 2 * knee * multiple * 10 ^ power
      ticks[#ticks + 1] = value < high and { value, ("%g"):format(value) } or nil
    end
  end
  local function warp(value)
    return math.log(value + knee)
  end
  return { title = title, low = -knee / 4, high = high, ticks = ticks, warp = warp }
end

---@param self Survey
---@param canvas Plot
---@param row Row
local function label_rate(self, canvas, row)
  local rate = wording.mark(row) .. wording.number(survey.rate(row) / wording.scale(self))
  local class = row == self.best and "strong" or ""
  canvas:label(row.counts.clmad, other_instructions(row), rate, class, true)
end

--- clmad against logic, with the Pareto front.
---@param self Survey
---@param colours Colours
---@return Chart
function charts.front(self, colours)
  local rows, most_clmad, most_other = arithmetics(self, colours), 0, 0
  for _, row in ipairs(rows) do
    most_clmad = math.max(most_clmad, row.counts.clmad)
    most_other = math.max(most_other, other_instructions(row))
  end
  local each = " for each " .. wording.item(self)
  local across = plot.linear("clmad" .. each, most_clmad)
  across.low = -across.high / 10
  local canvas = plot.new(across, count_scale("logic and integer instructions" .. each, most_other))
  local front, points = pareto_front(rows), {}
  for index, row in ipairs(front) do
    points[index] = { row.counts.clmad, other_instructions(row) }
  end
  canvas:line(points, "front")
  for index = #rows, 1, -1 do
    local row = rows[index]
    local colour = colours[wording.arithmetic(self, row.variant)] or ""
    local class = colour .. " " .. wording.kind(row)
    canvas:dot(row.counts.clmad, other_instructions(row), class, row.text)
  end
  label_rate(self, canvas, self.best)
  for _, row in ipairs(front) do
    if row ~= self.best then
      label_rate(self, canvas, row)
    end
  end
  local format = "Each dot is one arithmetic. The line joins those that no other beats on both "
    .. "counts, unless they spill. Their rates, in %s, stand below it."
  local caption = format:format(select(2, wording.scale(self)))
  return { title = "clmad against logic", caption = caption, plot = canvas }
end

--- At each clmad rate, every row's predicted share of the best rate, and which row is best.
---@param self Survey
---@param rows Row[]
---@return table<Row, number[][]> curves
---@return { row: Row, from: number, to: number }[] reigns
local function sweep_rates(self, rows)
  local curves, reigns = {}, {}
  for step = 0, STEPS do
    local rate = LEAST_RATE * (MOST_RATE / LEAST_RATE) ^ (step / STEPS)
    local card = setmetatable({ clmad = rate }, { __index = self.card })
    local times, winner = {}, rows[1]
    for _, row in ipairs(rows) do
      times[row] = cost.on_card(card, row.prediction.demand).seconds
      winner = times[row] < times[winner] and row or winner
    end
    for _, row in ipairs(rows) do
      curves[row] = curves[row] or {}
      table.insert(curves[row], { rate, 100 * times[winner] / times[row] })
    end
    local last = reigns[#reigns] or {}
    last.to = rate
    reigns[#reigns + 1] = last.row ~= winner and { row = winner, from = rate, to = rate } or nil
  end
  return curves, reigns
end

--- The class that colours each arithmetic, in every chart. The rest are grey.
---@alias Colours table<string, string>

--- Gives a colour to each card's best arithmetic, and to each that wins at some ratio of the pipes.
---@param shown Survey[]
---@return Colours
---@return Legend
function charts.colours(shown)
  local colours, legend = {}, {}
  local function add(self, row)
    local name = wording.arithmetic(self, row.variant)
    if not colours[name] and #legend < COLOUR_COUNT then
      colours[name] = "series" .. #legend + 1
      legend[#legend + 1] = { name, colours[name] }
    end
  end
  for _, self in ipairs(shown) do
    add(self, self.best)
  end
  for _, self in ipairs(shown) do
    for _, reign in ipairs(select(2, sweep_rates(self, arithmetics(self, colours)))) do
      add(self, reign.row)
    end
  end
  legend[#legend + 1] = { "other arithmetics", "" }
  return colours, legend
end

--- Marks this card and each known one at its ratio of the two pipes. Cards that are close share a
--- mark, which names the first three.
---@param canvas Plot
---@param own Card
local function mark_cards(canvas, own)
  local list = { own.capability > 0 and own or nil }
  for _, card in ipairs(cards.known) do
    list[#list + 1] = card.name ~= own.name and card or nil
  end
  local marks = {}
  for _, card in ipairs(list) do
    local mark = { rate = card.clmad }
    for _, other in ipairs(marks) do
      mark = math.abs(card.clmad / other.rate - 1) < 0.1 and other or mark
    end
    marks[#marks + 1] = #mark == 0 and mark or nil
    mark[#mark + 1] = card.name
  end
  for _, mark in ipairs(marks) do
    canvas:marker(mark.rate, table.concat(mark, ", ", 1, math.min(#mark, 3)))
  end
end

--- The winner as the ratio of the two pipes varies.
---@param self Survey
---@param colours Colours
---@return Chart
function charts.ratio(self, colours)
  local ticks = {}
  for power = 0, math.log(MOST_RATE, 2) do
    ticks[power + 1] = { 2 ^ power, ("1:%g"):format(cards.known[1].logic / 2 ^ power) }
  end
  local across = "the clmad pipe's rate against the logic pipe's"
  local shares = plot.linear("predicted % of the best rate", 100)
  shares.high = 104
  local canvas = plot.new(
    { title = across, low = LEAST_RATE, high = MOST_RATE, ticks = ticks, warp = math.log },
    shares
  )
  local curves, reigns = sweep_rates(self, arithmetics(self, colours))
  for _, reign in ipairs(reigns) do
    local colour = colours[wording.arithmetic(self, reign.row.variant)] or ""
    canvas:band(reign.from, reign.to, colour)
    canvas:line(curves[reign.row], "faint " .. colour)
    canvas:line({ { reign.from, 100 }, { reign.to, 100 } }, "reign " .. colour)
  end
  mark_cards(canvas, self.card)
  local caption = "All predicted. Each band is where one arithmetic wins, and its line shows what "
    .. "that choice costs on other cards."
  local title = "The winner, by the ratio of the pipes"
  return { title = title, caption = caption, plot = canvas }
end

return charts
