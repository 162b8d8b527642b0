--- The axes of a prime field's arithmetic.

local reductions = require("gen.prime.reductions")

local axes = {}

---@param job Job
---@param name AxisValue
---@return boolean
local function reduction_works(job, _, name)
  local reduction = reductions.named(name)
  local field = job.field --[[@as PrimeField]]
  return reduction ~= nil and (not reduction.suits or reduction.suits(field))
end

--- The reductions to search. Shoup's is Barrett's unless a kernel has fixed factors.
---@param job Job
---@param has_factors boolean?
---@return string[]
local function reduction_names(job, has_factors)
  local names = {}
  for _, reduction in ipairs(reductions.ALL) do
    local is_distinct = has_factors or not reduction.has_quotient
    if is_distinct and reduction_works(job, nil, reduction.name) then
      names[#names + 1] = reduction.name
    end
  end
  return names
end

--- Carries tie wide additions to the logic pipe, except those of Goldilocks' fold.
---@param job Job
---@param chosen Variant
---@return string[]
local function pipes(job, chosen)
  local field = job.field --[[@as PrimeField]]
  local can_move = field.prime and field.bytes == 4
    or field.is_goldilocks and chosen.reduce == "solinas"
  return can_move and { "logic", "mixed", "multiply" } or {}
end

--- Makes a binary field's axes serve both kinds: in a prime field `reduce` has other values, the
--- rest do not apply, and there is `adds`.
---@param list Axis[]
---@param has_factors boolean?
function axes.extend(list, has_factors)
  for _, axis in ipairs(list) do
    local values, accepts, is_reduce = axis.values, axis.accepts, axis.name == "reduce"
    function axis.values(job, chosen)
      if not job.field.prime then
        return values(job, chosen)
      end
      return is_reduce and reduction_names(job, has_factors) or {}
    end
    axis.accepts = accepts and function(job, chosen, value)
      return (job.field.prime and is_reduce and reduction_works or accepts)(job, chosen, value)
    end
  end
  list[#list + 1] = {
    name = "adds",
    about = "in a prime field, the pipe that takes the additions that can move",
    values = pipes,
    plain = "logic",
  }
end

return axes
