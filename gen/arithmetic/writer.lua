--- Writes a field's macros, types and functions as C. No circuit is written before it is proved.
---
--- The text never names the variant, so equal circuits give equal text and the tuner merges them.

local claims = require("gen.arithmetic.claims")
local emit = require("gen.ir.emit")
local functions = require("gen.arithmetic.functions")
local libraries = require("gen.arithmetic.library")

local writer = {}

--- Past this many instructions a call costs little, and copies would only slow the compiler.
local MOST_INLINED = 1500

--- The types that only some functions need, in the order in which they are written.
local OPTIONAL_TYPES = {
  { name = "WordProduct", about = "The low and the high word of a carry-less product." },
  { name = "Unreduced", about = "A sum of products that has yet to be reduced." },
  { name = "Factor", about = "An element, prepared for many products." },
  { name = "Partial", about = "A sum of products by prepared factors that has yet to be reduced." },
  { name = "Sliced", about = "32 elements. Word k holds bit k of each." },
}

local ELEMENT = [[
#define FIELD_DEGREE %d
#define ELEMENT_BYTES %d
#define ELEMENT_WORDS %d

typedef u%d Word;

/* An element of %s, as it lies in memory. Bits from the degree up are zero. */
typedef struct %s{
  Word word[%d];
} Element;
]]

local STRUCTURE = [[
/* %s */
typedef struct {
  u%d word[%d];
} %s;
]]

---@param field Field
---@return string
local function element_type(field)
  local alignment = field.bytes % 16 == 0 and "ALIGNED(16) " or ""
  local name = #field.name <= 24 and field.name or ("GF(2^%d)"):format(field.degree)
  local bits = math.min(64, 8 * field.bytes)
  return ELEMENT:format(field.degree, field.bytes, field.words, bits, name, alignment, field.words)
end

---@param type string
---@return string
local function c_type(type)
  return libraries.SCALARS[type] and "u64" or type
end

--- Whether a function multiplies words by a subroutine, itself or through others.
---@param routine Routine
---@return boolean
local function uses_subroutine(routine)
  for _, callee in ipairs(routine.callees) do
    if callee.definition.inline == "alone" or uses_subroutine(callee) then
      return true
    end
  end
  return false
end

--- Inlining a subroutine gains a few percent in a simple kernel. One with several kinds of product
--- has so many of them that the copies would take seconds to compile.
---@param routines Routine[] those that a kernel names
---@return boolean
local function is_simple(routines)
  local kinds = 0
  for _, routine in ipairs(routines) do
    kinds = kinds + (uses_subroutine(routine) and 1 or 0)
  end
  return kinds <= 1
end

---@param routine Routine
---@param in_simple_kernel boolean
---@return boolean
local function is_inline(routine, in_simple_kernel)
  local inline, counts = routine.definition.inline, routine.counts
  if inline == nil then
    return counts.clmad + counts.logic + counts.imad <= MOST_INLINED
  end
  return inline == true or inline == "alone" and in_simple_kernel
end

--- A function's contract, and its instructions if it has any.
---@param routine Routine
---@return string
local function comment(routine)
  local counts, text = routine.counts, routine.definition.contract
  if routine.library.method.field.prime and counts.logic + counts.imad > 0 then
    text = ("%s %d logic, %d integer multiplies."):format(text, counts.logic, counts.imad)
  elseif counts.clmad + counts.logic + counts.imad > 0 then
    local multiplies = counts.imad > 0 and (", %d integer multiplies"):format(counts.imad) or ""
    text = ("%s %d clmad, %d logic%s."):format(text, counts.clmad, counts.logic, multiplies)
  end
  return emit.wrap(("/* %s */"):format(text), " * ")
end

--- A function's comment and its first line.
---@param routine Routine
---@param inline boolean
---@return string
local function opening(routine, inline)
  local parameters = {}
  for i, parameter in ipairs(routine.parameters) do
    parameters[i] = c_type(parameter.type) .. " " .. parameter.name
  end
  return ("%s\n%s %s %s(%s) {\n"):format(
    comment(routine),
    inline and "DEVICE" or "DEVICE_NO_INLINE",
    c_type(routine.result),
    routine.name,
    #parameters > 0 and table.concat(parameters, ", ") or "void"
  )
end

---@param routine Routine
---@return string[]
local function circuit_statements(routine)
  local library = routine.library
  local function subroutine(call)
    return library.prefix .. functions.subroutine(call)
  end
  local statements, results = emit.statements(routine.outputs, subroutine, routine.schedule)
  if libraries.SCALARS[routine.result] then
    table.insert(statements, ("return %s;"):format(results[1]))
    return statements
  end
  local cast = routine.result == "Element" and library.method.field.bytes < 8 and "(Word)" or ""
  table.insert(statements, routine.result .. " result;")
  for i, result in ipairs(results) do
    table.insert(statements, ("result.word[%d] = %s%s;"):format(i - 1, cast, result))
  end
  table.insert(statements, "return result;")
  return statements
end

---@param routine Routine
---@param body string? its C statements, unless it is a circuit
---@return string
local function body_text(routine, body)
  local statements = {}
  if body then
    for line in body:gsub("gf_", routine.library.prefix):gmatch("[^\n]+") do
      table.insert(statements, line)
    end
  elseif routine.library.method.field.prime then
    ---@cast routine PrimeRoutine
    statements = routine.library:proved_statements(routine)
  else
    claims.prove(routine)
    statements = circuit_statements(routine)
  end
  for i, statement in ipairs(statements) do
    statements[i] = emit.wrap("  " .. statement, "      ")
  end
  return table.concat(statements, "\n") .. "\n}\n"
end

--- A binary field's macros, and the definitions of the types that are used.
---@param library Library
---@param used table<string, boolean>
---@return string[]
local function binary_types(library, used)
  local parts = { element_type(library.method.field) }
  for _, type in ipairs(OPTIONAL_TYPES) do
    if used[type.name] then
      local bits, words = libraries.word_bits(type.name), #library:masks(type.name)
      table.insert(parts, STRUCTURE:format(type.about, bits, words, type.name))
    end
  end
  return parts
end

--- The text of some functions and of all that they need.
---@param library Library
---@param routines Routine[]
---@param for_users? boolean
---@return string
function writer.write(library, routines, for_users)
  local texts, written, types = {}, {}, {}
  local simple = is_simple(routines)
  local function add(routine)
    if not written[routine] then
      written[routine] = true
      for _, callee in ipairs(routine.callees) do
        add(callee)
      end
      for type in routine.definition.signature:gmatch("%w+") do
        types[type] = true
      end
      routine.text = routine.text or body_text(routine, routine.definition.body)
      local users_body = for_users and routine.definition.users_body
      local text = users_body and body_text(routine, users_body) or routine.text
      table.insert(texts, opening(routine, is_inline(routine, simple)) .. text)
    end
  end
  for _, routine in ipairs(routines) do
    add(routine)
  end

  local parts = library.method.field.prime and (library --[[@as PrimeLibrary]]):types(types)
    or binary_types(library, types)
  return table.concat(table.move(texts, 1, #texts, #parts + 1, parts), "\n")
end

return writer
