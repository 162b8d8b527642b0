--- Pins are what a user asks of a variant: "axis=value,...", where a value may list alternatives,
--- as in "clmul=imad|lop3".

local axes = require("gen.axes")
local failure = require("gen.failure")
local settings = require("gen.settings")

--- The values allowed on each pinned axis.
---@alias Pins table<string, table<AxisValue, true>>

local pins = {}

--- Calls `found` with each value that the target-th axis offers in a variant that keeps `kept`,
--- until it returns true.
---@param job Job
---@param target integer
---@param kept Pins
---@param found fun(value: AxisValue): boolean?
local function each_offered(job, target, kept, found)
  local list, chosen, causes = axes.of(job.template), {}, {}
  ---@param index integer
  ---@return boolean? stop
  local function visit(index)
    local axis = list[index]
    local wanted = kept[axis.name]
    local values = axes.values_with(axis, job, chosen, wanted)
    if #values == 0 and index < target and visit(index + 1) then
      return true
    end
    for _, value in ipairs(values) do
      if index == target then
        if found(value) then
          return true
        end
      elseif not wanted or wanted[value] then
        chosen[axis.name] = value
        if visit(index + 1) then
          return true
        elseif not causes[axis.name] then
          break
        end
      end
    end
    chosen[axis.name] = nil
    if index == target or wanted or causes[axis.name] then
      axes.add_causes(causes, axis, job, chosen, wanted)
    end
  end
  visit(type(list[target].values) == "function" and 1 or target)
end

--- Refuses a value that the index-th axis has in no variant.
---@param job Job
---@param index integer
---@param wanted AxisValue
---@param pinned Pins
local function check_value(job, index, wanted, pinned)
  local axis, offered, seen = axes.of(job.template)[index], {}, {}
  ---@param value AxisValue
  ---@return boolean
  local function note(value)
    if not seen[value] then
      seen[value] = true
      offered[#offered + 1] = value
    end
    return value == wanted
  end
  each_offered(job, index, pinned, note)
  if not seen[wanted] then
    each_offered(job, index, { [axis.name] = { [wanted] = true } }, note)
  end
  if #offered == 0 then
    local format = "the axis %s does not apply to this problem on %s: leave it out"
    failure.argument(format, axis.name, job.target.name)
  elseif not seen[wanted] then
    local valid = table.concat(offered, ", ") .. (axis.others and ", or " .. axis.others or "")
    failure.argument("%s has no value '%s' here: choose from %s", axis.name, wanted, valid)
  end
end

--- Reads pins, in either case and with any white space, and refuses unknown axes and values.
---@param job Job
---@param text string?
---@return Pins
function pins.parse(job, text)
  local names, place = {}, {}
  for index, axis in ipairs(axes.of(job.template)) do
    names[index], place[axis.name] = axis.name, index
  end
  local pinned, asked = {}, {}
  for part in (text or ""):lower():gsub("%s", ""):gmatch("[^,]+") do
    local name, values = part:match("^([^=]+)=(.+)$")
    if not name then
      failure.argument("'%s' in the variant is not of the form axis=value", part)
    elseif not place[name] then
      failure.argument("there is no axis '%s': choose from %s", name, table.concat(names, ", "))
    elseif pinned[name] then
      failure.argument("the variant gives %s twice: write alternatives as %s=a|b", name, name)
    end
    pinned[name] = {}
    for word in (values .. "|"):gmatch("([^|]*)|") do
      -- The runtime compares pins as text, so 064 must not pass for 64.
      local value = word:find("^0.") and word or settings.value(word)
      pinned[name][value] = true
      asked[#asked + 1] = { index = place[name], value = value }
    end
  end
  for _, pin in ipairs(asked) do
    check_value(job, pin.index, pin.value, pinned)
  end
  return pinned
end

return pins
