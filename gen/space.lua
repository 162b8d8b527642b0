--- The variants of a job: those that its template's axes offer, its constraints allow and its
--- target can run.

local axes = require("gen.axes")
local cost = require("gen.cost")
local failure = require("gen.failure")
local settings = require("gen.settings")

local space = {}

local MAX_BLOCK = 1024

--- How many dead ends a walk may meet before it has found anything.
local DEAD_END_LIMIT = 100000

--- Stands, as an axis's preferred value, for "take every value".
local EVERY = {}

---@alias Preference fun(axis: Axis, chosen: Variant): AxisValue|table|nil

--- One depth-first pass over the axes.
---@class Walk
---@field job Job
---@field axes Axis[]
---@field pins Pins
---@field prefer Preference
---@field limit number it stops once it has found more than this
---@field chosen Variant
---@field found Variant[]
---@field dead_ends integer
---@field causes Causes the axes that have had a part in leaving a later axis without a value
---@field conflict string? why the choice that came nearest to a variant made no sense
---@field progress number how near it came
---@field obstacle string? the first reason why the target could not run one

--- Why the target cannot launch a variant's kernels, if it cannot.
---@param job Job
---@param variant Variant
---@return string?
local function launch_obstacle(job, variant)
  local available = job.target.max_shared_bytes
  for _, entry in ipairs(job.template.entries(job, variant)) do
    if (entry.shared_bytes or 0) > available then
      local format = "it needs %d bytes of shared memory, and %s gives a block %d"
      return format:format(entry.shared_bytes, job.target.name, available)
    elseif entry.block > MAX_BLOCK then
      return ("it needs blocks of %d threads, and the most is %d"):format(entry.block, MAX_BLOCK)
    end
  end
end

--- Records the chosen variant, unless something forbids it.
---@param walk Walk
local function arrive(walk)
  local forbid = walk.job.template.forbid
  local conflict = forbid and forbid(walk.job, walk.chosen)
  local obstacle = not conflict and launch_obstacle(walk.job, walk.chosen) or nil
  if conflict or obstacle then
    if conflict and walk.progress < math.huge then
      walk.conflict, walk.progress = conflict, math.huge
    end
    walk.obstacle = walk.obstacle or obstacle
    walk.dead_ends = walk.dead_ends + 1
    return
  end
  local variant = {}
  for name, value in pairs(walk.chosen) do
    variant[name] = value
  end
  walk.found[#walk.found + 1] = variant
end

--- Notes that the index-th axis offers no pinned value. An early dead end is often a default's
--- doing, so the reason that counts is that of the latest axis, after it has looked at the most.
---@param walk Walk
---@param index integer
---@param offered AxisValue[]
local function note_conflict(walk, index, offered)
  local axis, causes, blamed = walk.axes[index], {}, {}
  axes.add_causes(causes, axis, walk.job, walk.chosen, walk.pins[axis.name])
  local progress = index * #walk.axes + #settings.names(causes)
  if progress <= walk.progress then
    return
  end
  for name, value in pairs(walk.chosen) do
    blamed[name] = (causes[name] or walk.pins[name]) and value
  end
  local offer = #offered > 0 and "can be " .. table.concat(offered, ", ") or "does not apply"
  walk.conflict = ("with %s, %s %s"):format(settings.format(blamed, walk.axes), axis.name, offer)
  walk.progress = progress
end

--- The index-th axis's values that keep the pins and that the target can run.
---@param walk Walk
---@param index integer
---@param offered AxisValue[]
---@return AxisValue[]
local function allowed_values(walk, index, offered)
  local axis = walk.axes[index]
  local pinned, allowed, kept = walk.pins[axis.name], {}, false
  for _, value in ipairs(offered) do
    if not pinned or pinned[value] then
      local obstacle = axis.obstacle and axis.obstacle(walk.job, value)
      kept = true
      if not obstacle then
        allowed[#allowed + 1] = value
      elseif pinned then
        walk.obstacle = walk.obstacle or obstacle
      end
    end
  end
  if not kept then
    note_conflict(walk, index, offered)
  end
  return allowed
end

--- Sorts values by how near they are to the preferred one: numbers by ratio, the rest as offered.
---@param values AxisValue[]
---@param preferred AxisValue?
local function sort_by_nearness(values, preferred)
  local distance = {}
  for index, value in ipairs(values) do
    local numeric = type(value) == "number" and type(preferred) == "number"
    local gap = numeric and math.abs(math.log((value + 1) / (preferred + 1))) or 100
    distance[value] = value == preferred and -1 or gap + index * 1e-6
  end
  table.sort(values, function(a, b)
    return distance[a] < distance[b]
  end)
end

--- Chooses the index-th axis and all after it. An axis with a preferred value takes the nearest
--- value that leads to a variant.
---@param walk Walk
---@param index integer
---@return boolean? arrived whether any choice led as far as a whole variant, allowed or not
local function descend(walk, index)
  local axis = walk.axes[index]
  if not axis then
    arrive(walk)
    return true
  end
  local offered, pinned = axes.values(axis, walk.job, walk.chosen), walk.pins[axis.name]
  if #offered == 0 and not pinned then
    local arrived = descend(walk, index + 1)
    if not arrived and walk.causes[axis.name] then
      axes.add_causes(walk.causes, axis, walk.job, walk.chosen)
    end
    return arrived
  end
  local preferred = walk.prefer(axis, walk.chosen)
  if axis.accepts and (pinned or preferred and preferred ~= EVERY) then
    offered = axes.values_with(axis, walk.job, walk.chosen, pinned or { [preferred] = true })
  end
  local values = allowed_values(walk, index, offered)
  if preferred ~= EVERY then
    sort_by_nearness(values, preferred --[[@as AxisValue?]])
  end
  walk.dead_ends = walk.dead_ends + (#values == 0 and 1 or 0)
  local before, arrived = #walk.found, false
  for _, value in ipairs(values) do
    walk.chosen[axis.name] = value
    arrived = descend(walk, index + 1) or arrived
    local futile = not arrived and not walk.causes[axis.name]
    local satisfied = preferred ~= EVERY and #walk.found > before
    local hopeless = #walk.found == 0 and walk.dead_ends > DEAD_END_LIMIT
    if futile or satisfied or hopeless or #walk.found > walk.limit then
      break
    end
  end
  walk.chosen[axis.name] = nil
  if not arrived and (#values == 0 or walk.causes[axis.name]) then
    axes.add_causes(walk.causes, axis, walk.job, walk.chosen, pinned)
  end
  return arrived
end

--- The variants that a preference leads to. Having none is an error, which gives a reason.
---@param job Job
---@param pins Pins
---@param prefer Preference
---@param limit number?
---@return Variant[]
local function collect(job, pins, prefer, limit)
  ---@type Walk
  local walk = {
    job = job,
    axes = axes.of(job.template),
    pins = pins,
    prefer = prefer,
    limit = limit or math.huge,
    chosen = {},
    found = {},
    dead_ends = 0,
    causes = {},
    progress = 0,
  }
  descend(walk, 1)
  if #walk.found == 0 and walk.obstacle then
    failure.unsupported("this device cannot run that variant: %s", walk.obstacle)
  elseif #walk.found == 0 then
    failure.argument("no variant fits: %s", walk.conflict or "the device runs none of its values")
  end
  return walk.found
end

---@param axis Axis
---@return string
local function group_of(axis)
  return axis.group or axis.name
end

---@class Ranked
---@field variant Variant
---@field text string
---@field seconds number the cost model's prediction
---@field order integer

--- Sorts variants by prediction, fastest first. Equal ones keep their order, and repeats go.
---@param job Job
---@param variants Variant[]
---@return Ranked[]
local function rank(job, variants)
  local ranked, seen = {}, {}
  for order, variant in ipairs(variants) do
    local text = settings.format(variant, axes.of(job.template))
    if not seen[text] then
      seen[text] = true
      local seconds = cost.predict(job, variant).seconds
      ranked[#ranked + 1] = { variant = variant, text = text, seconds = seconds, order = order }
    end
  end
  table.sort(ranked, function(a, b)
    if a.seconds ~= b.seconds then
      return a.seconds < b.seconds
    end
    return a.order < b.order
  end)
  return ranked
end

--- The variant that keeps `pins` and follows `hint`. Where the pins overrule the hint, the rest of
--- that group of axes is chosen afresh: by the defaults, and by the cost model where there is none.
---@param job Job
---@param pins Pins
---@param hint Variant?
---@return Ranked
function space.complete(job, pins, hint)
  hint = hint or {}
  local overruled = {}
  for _, axis in ipairs(axes.of(job.template)) do
    local pinned, value = pins[axis.name], hint[axis.name]
    local blocked = value and axis.obstacle and axis.obstacle(job, value)
    if blocked or (pinned and not pinned[value or false]) then
      overruled[group_of(axis)] = true
    end
  end
  return rank(
    job,
    collect(job, pins, function(axis, chosen)
      local hinted = not overruled[group_of(axis)] and hint[axis.name]
      return hinted or axes.default(axis, job, chosen) or EVERY
    end)
  )[1]
end

--- The variant that has each axis's simplest value.
---@param job Job
---@return Ranked
function space.plain(job)
  return rank(
    job,
    collect(job, {}, function(axis, chosen)
      return axis.plain or axes.default(axis, job, chosen)
    end)
  )[1]
end

--- Every variant that keeps `pins`; none if there are more than `limit`.
---@param job Job
---@param pins Pins
---@param limit number?
---@return Ranked[]
function space.enumerate(job, pins, limit)
  local found = collect(job, pins, function()
    return EVERY
  end, limit)
  return #found <= (limit or #found) and rank(job, found) or {}
end

--- The variants that differ from `variant` in some groups of axes, and elsewhere only if they must.
---@param job Job
---@param pins Pins
---@param variant Variant
---@param groups table<string, boolean>
---@return Variant[]
local function vary(job, pins, variant, groups)
  return collect(job, pins, function(axis, chosen)
    return groups[group_of(axis)] and EVERY or variant[axis.name] or axes.default(axis, job, chosen)
  end)
end

--- The variants that differ from `variant` in one group of axes.
---@param job Job
---@param pins Pins
---@param variant Variant
---@return Ranked[]
function space.neighbours(job, pins, variant)
  local list = axes.of(job.template)
  local own = settings.format(variant, list)
  local neighbours, opened = {}, {}
  for _, open in ipairs(list) do
    local group = group_of(open)
    if not opened[group] then
      opened[group] = true
      for _, neighbour in ipairs(vary(job, pins, variant, { [group] = true })) do
        neighbours[#neighbours + 1] = settings.format(neighbour, list) ~= own and neighbour or nil
      end
    end
  end
  return rank(job, neighbours)
end

--- `variant` with every combination of some axes, and of the others in their groups.
---@param job Job
---@param pins Pins
---@param variant Variant
---@param opens fun(axis: Axis): boolean
---@return Ranked[]
function space.combinations(job, pins, variant, opens)
  local groups = {}
  for _, axis in ipairs(axes.of(job.template)) do
    groups[group_of(axis)] = groups[group_of(axis)] or opens(axis)
  end
  return rank(job, vary(job, pins, variant, groups))
end

return space
