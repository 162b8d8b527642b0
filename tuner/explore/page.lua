--- The surveys of one or two cards as a web page, which needs no network and runs no script.

local analysis = require("tuner.explore.analysis")
local files = require("gen.files")
local markup = require("tuner.explore.markup")
local pipe_charts = require("tuner.explore.chart_pipes")
local rate_charts = require("tuner.explore.chart_rates")
local wording = require("tuner.explore.wording")

local page = {}

local element = markup.element

--- Names, each with the class that colours it.
---@alias Legend { [1]: string, [2]: string }[]

---@class Chart
---@field title string
---@field caption string
---@field plot Plot
---@field legend Legend? for what the page's legend does not explain

---@param legend Legend
---@return Markup
local function legend_list(legend)
  local list = { class = "legend" }
  for index, entry in ipairs(legend) do
    list[index] = element("li", { class = entry[2], entry[1] })
  end
  return element("ul", list)
end

--- Sets a part for each card side by side.
---@param shown Survey[]
---@param part fun(self: Survey, suffix: string): Markup the suffix names one of two cards
---@param row table? what to add them to
---@return table row
local function side_by_side(shown, part, row)
  row = row or { class = #shown > 1 and "pair" or nil }
  for _, self in ipairs(shown) do
    row[#row + 1] = part(self, #shown > 1 and ", " .. self.card.name or "")
  end
  return row
end

local ARITHMETIC_CHARTS =
  { pipe_charts.front, pipe_charts.ratio, rate_charts.deferral, rate_charts.block }

--- An operation without field arithmetic has only the last chart.
---@param shown Survey[]
---@return Markup
local function figures(shown)
  local has_arithmetic = shown[1].best.variant.clmul ~= nil
  local grid, colours, legend = { class = "pair" }, {}, {}
  if has_arithmetic then
    colours, legend = pipe_charts.colours(shown)
  end
  for _, draw in ipairs(has_arithmetic and ARITHMETIC_CHARTS or { rate_charts.block }) do
    side_by_side(shown, function(self, suffix)
      local chart = draw(self, colours)
      return element("figure", {
        element("h2", { chart.title .. suffix }),
        element("figcaption", { chart.caption }),
        chart.plot:svg(chart.title .. suffix),
        chart.legend and legend_list(chart.legend),
      })
    end, grid)
  end
  return element("div", { class = "charts", legend_list(legend), element("div", grid) })
end

---@param effect Effect
---@return Markup
local function effect_bar(effect)
  local kind = wording.kind(effect.row)
  local width = ("width: %.1f%%"):format(effect.untried and 0 or 100 * math.min(effect.share, 1))
  local bar = element("span", { class = "bar " .. kind, style = width })
  return element("li", {
    title = ("%s (%s)"):format(effect.row.text, kind),
    element("code", { effect.value }),
    element("span", { class = "track", bar }),
    element("span", { wording.share(effect) }),
  })
end

---@param self Survey
---@param suffix string
---@return Markup
local function effects(self, suffix)
  local grid = { class = "effects" }
  for index, item in ipairs(analysis.effects(self)) do
    local bars = {}
    for place, effect in ipairs(item.effects) do
      bars[place] = effect_bar(effect)
    end
    grid[index] = element("div", {
      element("h3", { item.axis.name }),
      element("p", { ((item.axis.about or ""):gsub("`", "")) }),
      element("ul", bars),
    })
  end
  return element("section", {
    element("h2", { "Each axis's effect" .. suffix }),
    element("p", { wording.EFFECTS }),
    element("div", grid),
  })
end

---@param tag string
---@param cells string[]
---@param columns string[]
---@return Markup
local function table_row(tag, cells, columns)
  local row = {}
  for index, cell in ipairs(cells) do
    local class = columns[index]:find("^>") and "number" or nil
    row[index] = element(tag, { class = class, (cell:gsub("^>", "")) })
  end
  return element("tr", row)
end

---@param self Survey
---@param suffix string
---@return Markup
local function variants(self, suffix)
  local columns = wording.columns(self)
  local rows = { table_row("th", columns, columns) }
  for _, row in ipairs(self.rows) do
    rows[#rows + 1] = row.listed and table_row("td", wording.cells(self, row), columns) or nil
  end
  return element("section", {
    element("h2", { "Variants" .. suffix }),
    element("p", { wording.caption(self) }),
    element("div", { class = "scroll", element("table", rows) }),
  })
end

---@param shown Survey[]
---@return Markup
local function verdicts(shown)
  return element("div", side_by_side(shown, function(self, suffix)
    local margins = {}
    for index, margin in ipairs(wording.margins(self, shown)) do
      margins[index] = element("li", { markup.settings(margin) })
    end
    return element("section", {
      class = "verdict",
      element("h2", { "The best variant" .. suffix }),
      element("code", { markup.settings(self.best.text) }),
      element("b", { wording.verdict(self) }),
      element("ul", margins),
      element("p", { wording.reason(self) }),
    })
  end))
end

local TEMPLATE = [[
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
%s<style>
%s</style>
%s</html>
]]

---@param shown Survey[]
---@return string
function page.write(shown)
  local title = wording.title(shown)
  local body = element("body", {
    element("p", { class = "eyebrow", "gftune explore" }),
    element("h1", { title }),
    element("p", { "Hollow or striped shapes and ~ mark predictions." }),
    verdicts(shown),
    figures(shown),
    element("div", side_by_side(shown, effects)),
    element("div", side_by_side(shown, variants, {})),
    element("footer", side_by_side(shown, function(self)
      return element("p", { wording.method(self, shown) })
    end)),
  })
  local style = files.read("tuner/explore/page.css")
  return TEMPLATE:format(element("title", { title }).source, style, body.source)
end

return page
