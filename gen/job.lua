--- Turns the settings that the runtime hands over into a Job.

local field = require("gen.field")
local prime_field = require("gen.prime.field")
local settings = require("gen.settings")

--- The members of the C struct Job.
---@class JobText
---@field template_path string
---@field definition string?
---@field problem string
---@field facts string
---@field shape string
---@field target Target

local job = {}

--- By name, so that what is cached for a field lasts from job to job.
---@type table<string, Field>
local fields = {}

---@param text JobText
---@return Job
function job.new(text)
  local problem = settings.parse(text.problem .. "," .. text.facts)
  local name = problem.field
  if name and not fields[name] then
    fields[name] = (problem.prime and prime_field or field).from_facts(problem)
  end
  local module = require((text.template_path:gsub("%.lua$", ""):gsub("/", ".")))
  return {
    name = text.template_path,
    template = text.definition and module(text.definition) or module,
    problem = problem,
    problem_text = text.problem,
    shape = settings.parse(text.shape),
    field = name and fields[name],
    target = text.target,
  }
end

return job
