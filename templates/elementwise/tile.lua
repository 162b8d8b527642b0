--- What the elementwise templates share: the axes, constants and entry points of tile.cu.

local axes = require("gen.axes")

local tile = {}

--- How many elements a chunk holds.
---@param job Job
---@return integer
function tile.per_chunk(job)
  return math.max(1, 16 // job.field.bytes)
end

--- Whether the field's elements are small enough to be multiplied a word at a time.
---@param job Job
---@return boolean
function tile.packed(job)
  return job.field.bytes < 8 and not job.field.prime
end

--- A call of one field function as compute.cu's `compute`, a word at a time if the field is small.
---@param job Job
---@param name string such as "gf_mul"
---@param operands string such as "variables[0], variables[1]"
---@return Function
function tile.field_call(job, name, operands)
  local suffix, type_name, share = "", "Element", 1
  if tile.packed(job) then
    suffix, type_name, share = "_packed", "u64", job.field.bytes / 8
  end
  local format = "DEVICE %s compute%s(const %s *variables) {\n  return %s%s(%s);\n}\n"
  return {
    source = format:format(type_name, suffix, type_name, name, suffix, operands),
    calls = { [name .. suffix] = share },
  }
end

--- Axes that are tuned together, since between them they set how many bytes are in flight.
---@param ... Axis
---@return Axis[]
function tile.shape_axes(...)
  local list = { ... }
  for _, axis in ipairs(list) do
    axis.group = axis.name ~= "waves" and "tile" or nil
  end
  return list
end

--- A number of inputs that no problem changes.
---@param count integer
---@return fun(job: Job): integer
function tile.inputs(count)
  return function()
    return count
  end
end

--- The `items` axis: powers of two, while a thread's operands take at most `most_bytes`.
---@param inputs fun(job: Job): integer
---@param most_bytes integer
---@param default AxisDefault
---@return Axis
function tile.items(inputs, most_bytes, default)
  local axis = axes.items(function(job)
    local values = { 1 }
    while 2 * values[#values] * inputs(job) * math.max(16, job.field.bytes) <= most_bytes do
      values[#values + 1] = 2 * values[#values]
    end
    return values
  end, default)
  axis.about = "elements that a thread holds at once; for a small field, runs of 16 bytes"
  axis.plain = 1
  return axis
end

---@type Axis
tile.store_axis = {
  name = "store",
  about = "wide elements leave `direct` from each thread, or `staged` through shared memory",
  values = function(job)
    return job.field.bytes > 16 and { "direct", "staged" } or {}
  end,
  default = "staged",
  plain = "direct",
}

---@param variant Variant
---@param inputs integer
---@return table<string, integer|boolean|string>
function tile.constants(variant, inputs)
  return {
    BLOCK = variant.block,
    ITEMS = variant.items,
    INPUTS = inputs,
    SCALARS = 0,
    STAGED = variant.store == "staged",
  }
end

--- The one entry point of a kernel that stores tiles.
---@param job Job
---@param variant Variant
---@return Entry[]
function tile.entries(job, variant)
  local shared_bytes = variant.store == "staged" and variant.block * job.field.bytes or 0
  return {
    {
      name = "elementwise",
      arguments = job.problem.scalars and "ScalarArguments" or "ElementwiseArguments",
      block = variant.block,
      shared_bytes = shared_bytes,
    },
  }
end

--- The work of a pass over `arrays` arrays that makes the given calls for each element.
---@param job Job
---@param arrays integer
---@param calls table<string, number>
---@return Work
function tile.work(job, arrays, calls)
  local size = (job.shape.size or 1) + 0.0
  local total = {}
  for name, count in pairs(calls) do
    total[name] = count * size
  end
  return { calls = total, bytes = arrays * size * job.field.bytes }
end

return tile
