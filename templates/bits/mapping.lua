--- What the templates that use tile.cu share: their axes, constants and costs.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local cards = require("gen.cards")

local mapping = {}

--- As MAX_BLOCK_TILES in arguments.h.
local MAX_BLOCK_TILES = 128

--- One way to map vectors of bits to elements. Its text is by_NAME.cu.
---@class MapMethod
---@field depths integer[]
---@field elements_per_bit integer the shared memory of its map
---@field logic_per_bit number

---@type table<string, MapMethod>
local METHODS = {
  multiply = { depths = { 128 }, elements_per_bit = 1, logic_per_bit = 2 },
  tables = { depths = { 64, 128, 256 }, elements_per_bit = 32, logic_per_bit = 1 },
  tensor = { depths = { 256, 512, 1024 }, elements_per_bit = 2, logic_per_bit = 0.4 },
}

--- Later cards imitate the product of bit matrices with integer ones, slowly.
---@param job Job
---@return boolean
function mapping.has_tensor(job)
  return job.target.capability >= 80 and job.target.capability <= 90
end

---@param method fun(job: Job): string the default
---@param depth fun(job: Job, chosen: Variant): integer the default, if the method offers it
---@param least_depth integer
---@return Axis[]
function mapping.axes(method, depth, least_depth)
  local list = arithmetic.axes()
  list[#list + 1] = {
    name = "method",
    about = "how bits select weights: a multiply each, tables of bytes, or the tensor cores",
    values = { "multiply", "tables", "tensor" },
    default = method,
    plain = "multiply",
    group = "mapping",
    obstacle = function(job, value)
      local runs = value ~= "tensor" or mapping.has_tensor(job) or job.target.capability == 0
      return not runs and "the tensor cores multiply bits only on sm_80 to sm_90" or nil
    end,
  }
  list[#list + 1] = {
    name = "depth",
    about = "bits that are mapped at once",
    values = function(_, chosen)
      local depths = {}
      for _, value in ipairs(METHODS[chosen.method].depths) do
        depths[#depths + 1] = value >= least_depth and value or nil
      end
      return depths
    end,
    default = function(job, chosen)
      local depths = METHODS[chosen.method].depths
      return math.max(depths[1], math.min(depth(job, chosen), depths[#depths]))
    end,
    group = "mapping",
  }
  list[#list + 1] = axes.block({ 128, 256, 512 }, function(job, chosen)
    return (chosen.method == "tensor" or cards.has_small_sm(job.target)) and 512 or 256
  end)
  list[#list + 1] = {
    name = "resident",
    about = "threads that must fit on an SM, which caps the registers",
    values = function(_, chosen)
      return chosen.block < 512 and { 384, 512 } or { 512 }
    end,
    default = function(job)
      return cards.needs_more_registers(job.target) and 384 or 512
    end,
  }
  return list
end

---@param variant Variant
---@return integer
function mapping.shared_bytes(variant)
  local elements = METHODS[variant.method].elements_per_bit * variant.depth + MAX_BLOCK_TILES
  return 16 * elements + 128 * variant.block + variant.depth
end

---@param variant Variant
---@return table<string, integer|boolean|string>
function mapping.constants(variant)
  return {
    BLOCK = variant.block,
    DEPTH = variant.depth,
    LOG_DEPTH = math.tointeger(math.log(variant.depth, 2)),
    LOG_BLOCK = math.tointeger(math.log(variant.block, 2)),
    MAP_ELEMENTS = METHODS[variant.method].elements_per_bit * variant.depth,
    SHARED_BYTES = mapping.shared_bytes(variant),
  }
end

--- A template's `code`.
---@param _ Job
---@param variant Variant
---@return string
function mapping.code(_, variant)
  return ('#include "templates/bits/by_%s.cu"'):format(variant.method)
end

---@param name string
---@param arguments string
---@param variant Variant
---@return Entry
function mapping.entry(name, arguments, variant)
  return {
    name = name,
    arguments = arguments,
    block = variant.block,
    shared_bytes = mapping.shared_bytes(variant),
    min_blocks = variant.resident // variant.block,
  }
end

---@param variant Variant
---@param bits number all that are mapped
---@param bytes number
---@return Work
function mapping.work(variant, bits, bytes)
  return {
    calls = {
      gf_mul = bits / variant.depth,
      gf_mul_short1_add = variant.method == "multiply" and bits or nil,
    },
    logic = bits * METHODS[variant.method].logic_per_bit,
    bytes = bytes,
  }
end

--- The axes of `colsums`, which `skipround` has too.
mapping.COLUMN_AXES = mapping.axes(function(job)
  return mapping.has_tensor(job) and "tensor" or "tables"
end, function(_, chosen)
  return chosen.method == "tensor" and 512 or 128
end, 128)

return mapping
