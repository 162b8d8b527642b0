--- The Lua side of tuner/card.h.

local cards = require("gen.cards")
local settings = require("gen.settings")

local service = {}

--- The card that a user names, as settings with whole numbers.
---@param typed string
---@return string
function service.find(_, typed)
  local card = cards.find(typed)
  local numbers = {
    capability = card.capability,
    sm_count = card.sm_count,
    sm_threads = card.sm_threads,
    sm_shared_bytes = card.sm_shared_bytes,
    max_shared_bytes = card.max_shared_bytes,
    sm_mhz = card.hertz / 1e6,
    clmad_per_second = card.clmad * card.sm_count * card.hertz,
    bytes_per_second = card.bytes_per_second,
  }
  local parts = { "name=" .. card.name }
  for _, name in ipairs(settings.names(numbers)) do
    parts[#parts + 1] = ("%s=%.0f"):format(name, numbers[name])
  end
  return table.concat(parts, ",")
end

--- The bytes that a variant reads and writes at the job's shape, in decimal.
---@param job Job
---@param variant string
---@return string
function service.traffic(job, variant)
  return ("%.0f"):format(job.template.work(job, settings.parse(variant)).bytes)
end

return service
