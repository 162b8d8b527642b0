--- The axes that most templates share, and the list of a template's axes.

local axes = {}

---@alias AxisValues AxisValue[]|fun(job: Job, chosen: Variant): AxisValue[]
---@alias AxisDefault AxisValue|fun(job: Job, chosen: Variant): AxisValue?

---@param values AxisValues
---@param default AxisDefault
---@return Axis
function axes.block(values, default)
  return { name = "block", about = "threads in a block", values = values, default = default }
end

---@param values AxisValues
---@param default AxisDefault
---@return Axis
function axes.items(values, default)
  return {
    name = "items",
    about = "elements that a thread holds at once",
    values = values,
    default = default,
  }
end

--- The runtime reads this one through plan_block_limit.
---@param values AxisValues
---@param default AxisDefault
---@return Axis
function axes.waves(values, default)
  return {
    name = "waves",
    about = "blocks launched for each SM; `all` is one for each piece of the work",
    values = values,
    default = default,
    launch = true,
  }
end

---@param values AxisValues
---@param default AxisDefault
---@return Axis
function axes.defer(values, default)
  return {
    name = "defer",
    about = "products accumulated for each reduction",
    values = values,
    default = default,
    plain = 1,
  }
end

---@type table<Template, Axis[]>
local flattened = setmetatable({}, { __mode = "k" })

--- A template's axes as one list, in the order in which they are chosen.
---@param template Template
---@return Axis[]
function axes.of(template)
  if not flattened[template] then
    local list = {}
    for _, item in ipairs(template.axes) do
      local group = item.name and { item } or item
      table.move(group, 1, #group, #list + 1, list)
    end
    flattened[template] = list
  end
  return flattened[template]
end

--- The values that an axis offers after the choices before it.
---@param axis Axis
---@param job Job
---@param chosen Variant
---@return AxisValue[]
function axes.values(axis, job, chosen)
  local values = axis.values
  if type(values) == "function" then
    return values(job, chosen) or {}
  end
  return values
end

--- Those values, and then any of the wanted ones that the axis accepts without offering them.
---@param axis Axis
---@param job Job
---@param chosen Variant
---@param wanted table<AxisValue, true>?
---@return AxisValue[]
function axes.values_with(axis, job, chosen, wanted)
  local offered = axes.values(axis, job, chosen)
  if not axis.accepts or not wanted then
    return offered
  end
  local is_offered, extra = {}, {}
  for _, value in ipairs(offered) do
    is_offered[value] = true
  end
  for value in pairs(wanted) do
    extra[#extra + 1] = not is_offered[value] and axis.accepts(job, chosen, value) and value or nil
  end
  table.sort(extra)
  return table.move(extra, 1, #extra, #offered + 1, table.move(offered, 1, #offered, 1, {}))
end

--- Names of axes.
---@alias Causes table<string, true>

--- Adds to `causes` the earlier axes that an axis looks at to give those values. A search that
--- finds nothing in them need not try other values of the rest.
---@param causes Causes
---@param axis Axis
---@param job Job
---@param chosen Variant
---@param wanted table<AxisValue, true>?
function axes.add_causes(causes, axis, job, chosen, wanted)
  local watched = setmetatable({}, {
    __index = function(_, name)
      causes[name] = true
      return chosen[name]
    end,
  })
  axes.values_with(axis, job, watched, wanted)
end

---@param axis Axis
---@param job Job
---@param chosen Variant
---@return AxisValue?
function axes.default(axis, job, chosen)
  local default = axis.default
  if type(default) == "function" then
    return default(job, chosen)
  end
  return default
end

return axes
