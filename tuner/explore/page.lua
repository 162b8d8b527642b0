--- A survey as one web page, which needs no network and runs no script.

local analysis = require("tuner.explore.analysis")
local element = require("tuner.explore.markup").element
local files = require("gen.files")
local pipe_charts = require("tuner.explore.chart_pipes")
local rate_charts = require("tuner.explore.chart_rates")
local wording = require("tuner.explore.wording")

local page = {}

---@class Chart
---@field title string
---@field caption string
---@field plot Plot
---@field legend string[] the i-th has the class seriesi

---@param chart Chart
---@return Markup
local function figure(chart)
  local legend = { class = "legend" }
  for index, name in ipairs(chart.legend) do
    legend[index] = element("li", { class = "series" .. index, name })
  end
  return element("figure", {
    element("h2", { chart.title }),
    element("figcaption", { chart.caption }),
    chart.plot:svg(chart.title),
    element("ul", legend),
  })
end

--- An operation without field arithmetic has only the last chart.
---@param self Survey
---@return Markup
local function figures(self)
  local grid = { class = "charts" }
  if self.best.variant.clmul then
    grid[1] = figure(pipe_charts.front(self))
    grid[2] = figure(pipe_charts.ratio(self))
    grid[3] = figure(rate_charts.deferral(self))
  end
  grid[#grid + 1] = figure(rate_charts.block(self))
  return element("div", grid)
end

---@param effect Effect
---@return Markup
local function effect_bar(effect)
  local kind = wording.kind(effect.row)
  local width = ("width: %.1f%%"):format(100 * math.min(effect.share, 1))
  local bar = element("span", { class = "bar " .. kind, style = width })
  return element("li", {
    title = ("%s (%s)"):format(effect.row.text, kind),
    element("code", { effect.value }),
    element("span", { class = "track", bar }),
    element("span", { wording.mark(effect.row) .. wording.percent(effect.share) }),
  })
end

---@param self Survey
---@return Markup
local function effects(self)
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
    element("h2", { "Each axis's effect" }),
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
---@return Markup
local function variants(self)
  local columns = wording.columns(self)
  local rows = { table_row("th", columns, columns) }
  for _, row in ipairs(self.rows) do
    rows[#rows + 1] = row.listed and table_row("td", wording.cells(self, row), columns) or nil
  end
  return element("section", {
    element("h2", { "Variants" }),
    element("p", { wording.caption(self) }),
    element("div", { class = "scroll", element("table", rows) }),
  })
end

---@param self Survey
---@param title string
---@return Markup
local function header(self, title)
  return element("header", {
    element("p", { class = "eyebrow", "gftune explore" }),
    element("h1", { title }),
    element("p", {
      class = "verdict",
      element("b", { wording.verdict(self) }),
      element("code", { self.best.text }),
    }),
    element("p", { wording.reason(self) }),
    element("p", { "Hollow dots, pale or striped bars and ~ mark predictions." }),
  })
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

---@param self Survey
---@return string
function page.write(self)
  local title = ("%s on %s"):format(self.dossier.title, self.job.target.name)
  local body = element("body", {
    header(self, title),
    figures(self),
    effects(self),
    variants(self),
    element("footer", { wording.method(self) }),
  })
  local style = files.read("tuner/explore/page.css")
  return TEMPLATE:format(element("title", { title }).source, style, body.source)
end

return page
