--- Makes the template of a user's own kernel from its definition.

local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")
local declaration = require("templates.own.declaration")

--- Our launch axes, unless the user declares one of the same name, then the user's others.
---@param declared Declaration
---@return Axis[] launch
---@return Axis[] own
local function list_axes(declared)
  local launch = {
    axes.block({ 64, 128, 256, 512, 1024 }, 256),
    axes.items({ 1, 2, 4 }, 1),
    axes.waves({ "all", 2, 4, 8, 16 }, "all"),
  }
  local place, own = { block = 1, items = 2, waves = 3 }, {}
  for _, axis in ipairs(declared.axes or {}) do
    local ours = launch[place[axis.name]]
    axis.about = ours and ours.about or "the kernel's own"
    axis.default = axis.default or axis.values[1]
    axis.launch = ours and ours.launch
    if ours then
      launch[place[axis.name]] = axis
    else
      own[#own + 1] = axis
    end
  end
  return launch, own
end

--- The arithmetic's axes. A kernel's own axis may have the name `adds`, and then takes its place.
---@param own Axis[]
---@return Axis[]
local function arithmetic_axes(own)
  local taken, list = {}, {}
  for _, axis in ipairs(own) do
    taken[axis.name] = true
  end
  for _, axis in ipairs(arithmetic.axes({ factors = true })) do
    list[#list + 1] = not taken[axis.name] and axis or nil
  end
  return list
end

--- A number is the macro AXIS_NAME. Words are a macro each, AXIS_NAME_WORD, of 1 or 0.
---@param own Axis[]
---@param variant Variant
---@return table<string, integer|boolean>
local function constants(own, variant)
  local macros = { BLOCK = variant.block, ITEMS = variant.items }
  for _, axis in ipairs(own) do
    local name, chosen = "AXIS_" .. axis.name:upper(), variant[axis.name]
    macros[name] = math.type(chosen) and chosen or 0
    for _, value in
      ipairs(axis.values --[[@as AxisValue[] ]])
    do
      if type(value) == "string" then
        macros[name .. "_" .. value:upper()] = value == chosen
      end
    end
  end
  return macros
end

--- The struct that the launch fills. The macro after it makes the source's hash change, and so the
--- kernel be measured again, whenever the work does.
---@param definition Definition
---@return string
local function arguments_struct(definition)
  local declared = definition.declared
  local lines, work = { "typedef struct Arguments {", "  u64 size;" }, {}
  for _, buffer in ipairs(declared.buffers) do
    local kind = (buffer.type or "element"):gsub("element", "Element")
    local qualifier = buffer.role == "input" and "const " or ""
    lines[#lines + 1] = ("  %s%s *%s;"):format(qualifier, kind, buffer.name)
    local length = ("%d size + %d"):format(declaration.length(buffer))
    work[#work + 1] = ("%s: %s, %s"):format(buffer.name, buffer.role, length)
  end
  for _, number in ipairs(declared.numbers or {}) do
    lines[#lines + 1] = ("  u64 %s;"):format(number.name)
    work[#work + 1] = ("%s: %d"):format(number.name, number.value)
  end
  work[#work + 1] = definition.inputs ~= "" and "files: " .. definition.inputs or nil
  lines[#lines + 1] = "} Arguments;"
  lines[#lines + 1] = ('#define GFTUNE_TUNED_FOR "%s"'):format(table.concat(work, "; "))
  return table.concat(lines, "\n")
end

--- The user's functions get copies, so that they cannot upset the search.
---@param variant Variant
---@return Variant
local function copy_of(variant)
  local copy = {}
  for name, value in pairs(variant) do
    copy[name] = value
  end
  return copy
end

---@param definition Definition
---@param job Job
---@param variant Variant
---@return integer
local function shared_bytes(definition, job, variant)
  local script, bytes = definition.script, definition.declared.shared_bytes or 0
  if type(bytes) == "function" then
    bytes = script:call("shared_bytes", bytes, copy_of(variant), job.field.bytes)
  end
  local whole = math.type(bytes) and math.tointeger(bytes)
  if not whole or whole < 0 then
    script:refuse({ "shared_bytes" }, "shared_bytes must give a whole number, not %s", bytes)
  end
  return whole --[[@as integer]]
end

---@param definition Definition
---@return Template
local function template_of(definition)
  local declared = definition.declared
  local launch, own = list_axes(declared)
  return {
    is_users = true,
    axes = { arithmetic_axes(own), own, launch },
    forbid = function(_, variant)
      local forbid = declared.forbid
      local why = forbid and definition.script:call("forbid", forbid, copy_of(variant))
      return why and (type(why) == "string" and why or "the kernel's `forbid` refuses it") or nil
    end,
    constants = function(_, variant)
      return constants(own, variant)
    end,
    code = function()
      return table.concat({
        '#include "templates/own/own.cu"',
        arguments_struct(definition),
        ('#line 1 "%s.cu"'):format(definition.name),
        definition.kernel,
      }, "\n")
    end,
    entries = function(job, variant)
      local bytes = shared_bytes(definition, job, variant)
      return {
        { name = "kernel", arguments = "Arguments", block = variant.block, shared_bytes = bytes },
      }
    end,
    -- Nothing is known of the kernel's work, so the cost model ranks multipliers by their product.
    work = function(job)
      return { calls = { gf_mul = job.shape.size or 1 }, bytes = 0 }
    end,
  }
end

---@type table<string, Template>
local templates = {}

---@param definition string
---@return Template
return function(definition)
  templates[definition] = templates[definition] or template_of(declaration.read(definition))
  return templates[definition]
end
