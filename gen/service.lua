--- The Lua side of gen/generator.h, which documents each function.

local axes = require("gen.axes")
local comments = require("gen.comments")
local pins = require("gen.pins")
local settings = require("gen.settings")
local source = require("gen.source")
local space = require("gen.space")

local service = {}

--- The members of the C struct Candidate.
---@class Candidate
---@field variant string
---@field launch string
---@field seconds number

---@param job Job
---@param ranked Ranked[]
---@return Candidate[]
local function candidates(job, ranked)
  local launch_axes = {}
  for _, axis in ipairs(axes.of(job.template)) do
    launch_axes[#launch_axes + 1] = axis.launch and axis or nil
  end
  local list = {}
  for index, item in ipairs(ranked) do
    local launch = settings.format(item.variant, launch_axes)
    list[index] = { variant = item.text, launch = launch, seconds = item.seconds }
  end
  return list
end

---@param job Job
---@param pinned string?
---@param hint string?
---@return Candidate[]
function service.complete(job, pinned, hint)
  local best = space.complete(job, pins.parse(job, pinned), settings.parse(hint or ""))
  return candidates(job, { best })
end

---@param job Job
---@return Candidate[]
function service.plain(job)
  return candidates(job, { space.plain(job) })
end

---@param job Job
---@param pinned string?
---@param limit string in decimal
---@return Candidate[]
function service.enumerate(job, pinned, limit)
  return candidates(job, space.enumerate(job, pins.parse(job, pinned), tonumber(limit)))
end

---@param job Job
---@param pinned string?
---@param variant string
---@return Candidate[]
function service.neighbours(job, pinned, variant)
  return candidates(job, space.neighbours(job, pins.parse(job, pinned), settings.parse(variant)))
end

---@param job Job
---@param variant string
---@return { text: string, meaning: string, entries: Entry[] }
function service.write(job, variant)
  local checked = space.complete(job, pins.parse(job, variant))
  local recipe, program, entries = source.write(job, checked.variant)
  return { text = recipe .. program, meaning = comments.strip_c(program), entries = entries }
end

return service
