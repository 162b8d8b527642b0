--- A field's arithmetic, as templates see it: its axes, its C text and its instruction counts.

local PrimeLibrary = require("gen.prime.library")
local counts = require("gen.ir.counts")
local karatsuba = require("gen.arithmetic.karatsuba")
local library = require("gen.arithmetic.library")
local method = require("gen.arithmetic.method")
local packed = require("gen.arithmetic.packed")
local prime_axes = require("gen.prime.axes")
local reductions = require("gen.arithmetic.reductions")
local sliced = require("gen.arithmetic.sliced")
local writer = require("gen.arithmetic.writer")

local arithmetic = {}

---@class ArithmeticOptions
---@field bitslice? boolean offer clmul=bitslice
---@field packed? boolean offer `pack`, for kernels that call gf_mul_packed or gf_square_packed
---@field factors? boolean offer reduce=shoup, for kernels that call gf_mul_prepared
---@field defaults? Variant each applies where it is among the axis's values

---@param job Job
---@param chosen Variant
---@return integer[]
local function karatsuba_depths(job, chosen)
  local depths = {}
  for depth = 0, chosen.clmul == "bitslice" and -1 or karatsuba.full_depth(job.field.words) do
    depths[#depths + 1] = depth
  end
  return depths
end

---@param job Job
---@param chosen Variant
---@param name AxisValue
---@return boolean
local function reduction_works(job, chosen, name)
  local reduction = chosen.clmul ~= "bitslice" and reductions.named(name)
  return reduction and reduction.suits(job.field, chosen.clmul) or false
end

--- The reductions that work, and stand a chance of winning.
---@param job Job
---@param chosen Variant
---@return string[]
local function reduction_names(job, chosen)
  local names = {}
  for _, reduction in ipairs(reductions.ALL) do
    local is_hopeless = reduction.uses_shifts and not reductions.shifts_suit(job.field)
    if reduction_works(job, chosen, reduction.name) and not is_hopeless then
      names[#names + 1] = reduction.name
    end
  end
  return names
end

--- A default that applies only where the axis offers it.
---@param axis Axis
---@param default AxisValue
---@return fun(job: Job, chosen: Variant): AxisValue?
local function where_offered(axis, default)
  return function(job, chosen)
    for _, value in ipairs(axis.values(job, chosen)) do
      if value == default and not (axis.obstacle and axis.obstacle(job, value)) then
        return value
      end
    end
  end
end

--- The axes `clmul`, `karatsuba`, `reduce` and `steps`, and `pack` if it is asked for. A prime
--- field has `reduce` and `adds` instead.
---@param options? ArithmeticOptions
---@return Axis[]
function arithmetic.axes(options)
  options = options or {}
  ---@type Axis[]
  local axes = {
    {
      name = "clmul",
      about = "how words are multiplied",
      values = function()
        return { "clmad", "imad", "lop3", options.bitslice and "bitslice" or nil }
      end,
      plain = "clmad",
      obstacle = function(job, value)
        if value == "bitslice" and job.field.degree > sliced.MAX_DEGREE then
          return ("bitslice serves fields of degree %d or less"):format(sliced.MAX_DEGREE)
        end
        return value == "clmad" and job.target.clmad_obstacle or nil
      end,
    },
    {
      name = "karatsuba",
      about = "levels of Karatsuba's method; 0 is the schoolbook product",
      values = karatsuba_depths,
      plain = 0,
    },
    {
      name = "reduce",
      about = "how products are reduced",
      values = reduction_names,
      accepts = reduction_works,
      plain = "barrett",
    },
    {
      name = "steps",
      about = "for hybrid, a letter a step: c by clmad, s by shifts",
      values = function(job, chosen)
        return chosen.reduce == "hybrid" and reductions.hybrids(job.field) or {}
      end,
      accepts = function(job, chosen, letters)
        return chosen.reduce == "hybrid" and reductions.are_steps(job.field, letters)
      end,
      others = "any word of as many letters c and s",
    },
    options.packed and {
      name = "pack",
      about = "small elements that share a reduction",
      values = function(job, chosen)
        return packed.choices(job.field, chosen.clmul)
      end,
      plain = 1,
    } or nil,
  }
  prime_axes.extend(axes, options.factors)
  for _, axis in ipairs(axes) do
    local default = (options.defaults or {})[axis.name]
    axis.group = "arithmetic"
    axis.default = default and where_offered(axis, default)
  end
  return axes
end

--- Whether a tower can work in the basis of its limbs. Kernels for packed bits have no such code.
---@param job Job
---@param chosen Variant
---@return boolean
function arithmetic.has_limbs(job, chosen)
  local is_wide_tower = job.field.tower and job.field.degree >= 64
  return is_wide_tower and chosen.clmul == "clmad" and not job.problem.row_bits
end

--- The axis `convert`, for kernels that include common/basis.cu.
---@param working "once"|"limbs" the working basis that the kernel is written for
---@return Axis
function arithmetic.convert_axis(working)
  return {
    name = "convert",
    about = "a tower changes basis in every product, or only as elements come and go",
    values = function(job, chosen)
      local offered = working == "once" and job.field.tower or arithmetic.has_limbs(job, chosen)
      return offered and { "always", working } or {}
    end,
    default = working,
    plain = "always",
  }
end

--- The constant WORKING_BASIS of common/basis.cu. A template without the axis may leave it out.
---@param variant Variant
---@return boolean
function arithmetic.working_basis(variant)
  return (variant.convert or "always") ~= "always"
end

--- Whether products by a fixed factor come partly from tables.
---@param variant Variant
---@return boolean
function arithmetic.has_tables(variant)
  return (variant.fixed or "prepared") ~= "prepared"
end

---@type table<Field, table<string, Library>>
local libraries = setmetatable({}, { __mode = "k" })

---@param field Field
---@param variant Variant
---@return Library
local function library_of(field, variant)
  local key = ("%s %s %s %s %s %s %s %s"):format(
    variant.clmul,
    variant.karatsuba,
    variant.reduce,
    variant.steps,
    variant.pack,
    variant.adds,
    variant.fixed,
    variant.convert
  )
  libraries[field] = libraries[field] or {}
  libraries[field][key] = libraries[field][key]
    or field.prime and PrimeLibrary.new(field --[[@as PrimeField]], variant)
    or library.new(method.new(field, variant))
  return libraries[field][key]
end

---@param job Job
---@param variant Variant
---@param name string
---@return Routine?
local function routine_named(job, variant, name)
  return library_of(job.field, variant):routine(name:match("^gf_(.*)$") or "")
end

--- The field's macros and types, and the named functions with all that they need, proved. Names
--- that are not a field function's are ignored.
---@param job Job
---@param variant Variant
---@param names string[] such as "gf_mul"
---@param for_users? boolean hides the zeros too from the compiler, as gf_one always is
---@return string
function arithmetic.emit(job, variant, names, for_users)
  local routines = {}
  for _, name in ipairs(names) do
    routines[#routines + 1] = routine_named(job, variant, name)
  end
  return writer.write(library_of(job.field, variant), routines, for_users)
end

--- The instructions of one call. A name that is not a field function's costs nothing.
---@param job Job
---@param variant Variant
---@param name string
---@return Counts
function arithmetic.counts(job, variant, name)
  local routine = routine_named(job, variant, name)
  return routine and routine.counts or counts.none()
end

---@type table<Routine, number>
local repeated_logic = setmetatable({}, { __mode = "k" })

--- The logic instructions that a product spends on its second factor alone: in its own circuit, as
--- for a team's tables, and in functions of that factor, such as a tower's change of basis.
---@param product Routine
---@return number
local function second_factor_logic(product)
  local factor = product.parameters[2]
  local logic = counts.logic_on(product.outputs or {}, factor.words)
  for name in (product.definition.body or ""):gmatch("gf_([%w_]+)%(" .. factor.name .. "%)") do
    logic = logic + assert(product.library:routine(name)).counts.logic
  end
  return logic
end

--- The logic instructions that a product saves if it has the last one's second factor.
---@param job Job
---@param variant Variant
---@param name string
---@return number
function arithmetic.repeated_logic(job, variant, name)
  local routine = assert(routine_named(job, variant, name))
  repeated_logic[routine] = repeated_logic[routine] or second_factor_logic(routine)
  return repeated_logic[routine]
end

return arithmetic
