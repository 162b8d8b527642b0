--- A small SVG plotter. Colours and strokes come from classes in page.css.

local element = require("tuner.explore.markup").element

local WIDTH, HEIGHT = 560, 340
local LEFT, RIGHT, TOP, BOTTOM = 52, 544, 26, 296
local CHARACTER_WIDTH, LINE_HEIGHT = 6, 12

--- Where a label may stand, best first: to the left, middle or right, and how far down.
local SIDES = { { 0, -18 }, { 1, -14 }, { 0, 7 }, { -1, 2 }, { 1, -6 }, { -1, -6 } }

--- Nothing lies below and to the left of a Pareto front, so a label there is plainly its dot's.
local LOWER_SIDES = { { -1, 1 }, { 0, 7 }, { -1, -3 } }

---@class Scale
---@field title string
---@field low number
---@field high number
---@field ticks { [1]: number, [2]: string }[] values and their labels
---@field warp? fun(value: number): number such as a logarithm

---@class Box
---@field left number
---@field top number
---@field width number

---@class Plot
---@field x Scale
---@field y Scale
---@field shapes Markup[]
---@field taken Box[] where labels and dots stand
local Plot = {}
Plot.__index = Plot

local plot = {}

--- A scale from zero to a little past `most`, with round ticks.
---@param title string
---@param most number
---@return Scale
function plot.linear(title, most)
  local high = most > 0 and most * 1.1 or 1
  local step = 10.0 ^ math.floor(math.log(high / 3, 10))
  step = step * (high / step > 15 and 5 or high / step > 7 and 2 or 1)
  local ticks = {}
  for index = 0, math.floor(high / step) do
    ticks[index + 1] = { index * step, ("%g"):format(index * step) }
  end
  return { title = title, low = 0, high = high, ticks = ticks }
end

--- A scale that puts the i-th label at i.
---@param title string
---@param labels (string|number)[]
---@return Scale
function plot.categories(title, labels)
  local ticks = {}
  for index, label in ipairs(labels) do
    ticks[index] = { index, tostring(label) }
  end
  return { title = title, low = 0.6, high = #labels + 0.4, ticks = ticks }
end

---@param scale Scale
---@param value number
---@param from number
---@param to number
---@return number
local function position(scale, value, from, to)
  local warp = scale.warp or tonumber
  return from + (to - from) * (warp(value) - warp(scale.low)) / (warp(scale.high) - warp(scale.low))
end

---@param x number
---@param y number
---@return number, number
function Plot:at(x, y)
  return position(self.x, x, LEFT, RIGHT), position(self.y, y, BOTTOM, TOP)
end

---@param name string
---@param content table
function Plot:add(name, content)
  self.shapes[#self.shapes + 1] = element(name, content)
end

---@param x Scale
---@param y Scale
---@return Plot
function plot.new(x, y)
  local self = setmetatable({ x = x, y = y, shapes = {}, taken = {} }, Plot)
  for _, tick in ipairs(y.ticks) do
    local level = position(y, tick[1], BOTTOM, TOP)
    self:add("line", { class = "grid", x1 = LEFT, x2 = RIGHT, y1 = level, y2 = level })
    self:add("text", { class = "tick end", x = LEFT - 8, y = level + 4, tick[2] })
  end
  for _, tick in ipairs(x.ticks) do
    local place = position(x, tick[1], LEFT, RIGHT)
    self:add("text", { class = "tick middle", x = place, y = BOTTOM + 17, tick[2] })
  end
  self:add("line", { class = "axis", x1 = LEFT, x2 = RIGHT, y1 = BOTTOM, y2 = BOTTOM })
  self:add("text", { class = "tick middle", x = (LEFT + RIGHT) / 2, y = HEIGHT - 6, x.title })
  self:add("text", { class = "tick", x = 8, y = 12, y.title })
  return self
end

--- Joins points, each {x, y}.
---@param points number[][]
---@param class string
function Plot:line(points, class)
  local places = {}
  for index, point in ipairs(points) do
    places[index] = ("%.1f,%.1f"):format(self:at(point[1], point[2]))
  end
  self:add("polyline", { class = class, points = table.concat(places, " ") })
end

--- Shades the whole height between two values of x.
---@param from number
---@param to number
---@param class string
function Plot:band(from, to, class)
  local left, right = position(self.x, from, LEFT, RIGHT), position(self.x, to, LEFT, RIGHT)
  local width, height = right - left, BOTTOM - TOP
  self:add("rect", { class = "band " .. class, x = left, y = TOP, width = width, height = height })
end

---@param x number its centre
---@param y number
---@param width number in the units of x
---@param class string
---@param tip string shown on hovering
function Plot:bar(x, y, width, class, tip)
  local left, top = self:at(x - width / 2, y)
  self:add("rect", {
    class = class,
    x = left,
    y = top,
    width = self:at(x + width / 2, y) - left,
    height = BOTTOM - top,
    rx = 2,
    element("title", { tip }),
  })
end

---@param x number
---@param y number
---@param class string
---@param tip string shown on hovering
function Plot:dot(x, y, class, tip)
  local across, down = self:at(x, y)
  self:add("circle", { class = class, cx = across, cy = down, r = 4.5, element("title", { tip }) })
  self.taken[#self.taken + 1] = { left = across - 4, top = down - LINE_HEIGHT / 2, width = 8 }
end

---@param box Box
---@return boolean
function Plot:has_room(box)
  for _, other in ipairs(self.taken) do
    local beside = box.left >= other.left + other.width or other.left >= box.left + box.width
    if not beside and math.abs(box.top - other.top) < LINE_HEIGHT then
      return false
    end
  end
  return box.left >= LEFT and box.left + box.width <= WIDTH and box.top + LINE_HEIGHT <= BOTTOM
end

--- Writes beside a point, wherever there is room; with none, it writes nothing.
---@param x number
---@param y number
---@param text string
---@param class string?
---@param below boolean?
function Plot:label(x, y, text, class, below)
  local across, down = self:at(x, y)
  local width = #text * CHARACTER_WIDTH
  for _, side in ipairs(below and LOWER_SIDES or SIDES) do
    local centre = across + side[1] * (width / 2 + 7)
    local box = { left = centre - width / 2, top = down + side[2], width = width }
    if self:has_room(box) then
      self.taken[#self.taken + 1] = box
      local classes = "label middle " .. (class or "")
      self:add("text", { class = classes, x = centre, y = box.top + LINE_HEIGHT - 2, text })
      return
    end
  end
end

--- A dashed line up from a value of x, with a name along it.
---@param x number
---@param name string
function Plot:marker(x, name)
  local across = position(self.x, x, LEFT, RIGHT)
  self:add("line", { class = "marker", x1 = across, x2 = across, y1 = TOP, y2 = BOTTOM })
  local place = ("translate(%.1f %d) rotate(-90)"):format(across - 4, BOTTOM - 6)
  self:add("text", { class = "label strong", transform = place, name })
end

---@param description string for those who cannot see it
---@return Markup
function Plot:svg(description)
  return element("svg", {
    viewBox = ("0 0 %d %d"):format(WIDTH, HEIGHT),
    role = "img",
    ["aria-label"] = description,
    table.unpack(self.shapes),
  })
end

return plot
