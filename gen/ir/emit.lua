--- Writes a circuit as statements that C11 and CUDA C++ share, over the prelude's names.

local circuit = require("gen.ir.circuit")

local emit = {}

local COLUMNS = 100

--- Operations that cost nothing are written where they are used, however often that is.
local FREE = { input = true, constant = true, promise = true, half = true }

--- Operations that get a statement of their own, even if they are used once.
local STATEMENTS = { xor = true, clmad_lo = true, clmad_hi = true, imad = true }

--- Operations whose text needs parentheses inside another's.
local INFIX = { mask = true, both = true, shift = true }

---@param value integer
---@return string
local function literal(value)
  return value == 0 and "0" or (value >> 32 == 0 and "0x%xU" or "0x%xULL"):format(value)
end

--- An expression without the parentheses around the whole of it.
---@param text string
---@return string
local function bare(text)
  return text:match("^%b()$") and text:sub(2, -2) or text
end

---@param name string
---@param ... string|integer
---@return string
local function call(name, ...)
  local arguments = {}
  for i, argument in ipairs({ ... }) do
    arguments[i] = bare(tostring(argument))
  end
  return ("%s(%s)"):format(name, table.concat(arguments, ", "))
end

--- Each operation's C expression, from those of its operands.
---@type table<string, fun(operands: string[], word: Node): string>
local syntax = {}

function syntax.input(_, word)
  return word.name
end

function syntax.constant(_, word)
  return literal(word.constant)
end

function syntax.promise(operands)
  return operands[1]
end

function syntax.xor(operands)
  return table.concat(operands, " ^ ")
end

function syntax.mask(operands, word)
  return ("%s & %s"):format(operands[1], literal(word.constant))
end

function syntax.both(operands)
  return table.concat(operands, " & ")
end

function syntax.shift(operands, word)
  local operator = word.constant > 0 and "<<" or ">>"
  return ("%s %s %d"):format(operands[1], operator, math.abs(word.constant))
end

function syntax.funnel(operands, word)
  return call("funnel_right", operands[1], operands[2], word.constant)
end

function syntax.spread(operands, word)
  return ("(u32)((int)(%s << %d) >> 31)"):format(operands[1], 31 - word.constant)
end

function syntax.lookup(operands, word)
  return call("shuffle_in_team", operands[1], operands[2], 1 << word.constant)
end

function syntax.half(operands, word)
  return call(word.constant == 0 and "low32" or "high32", operands[1])
end

function syntax.join(operands)
  return operands[2] == "0" and "(u64)" .. operands[1] or call("join32", operands[1], operands[2])
end

function syntax.imad(operands)
  return call("multiply_wide", operands[1], operands[2])
end

function syntax.clmad_lo(operands, word)
  return call(word.operation, operands[1], operands[2], operands[3] or "0")
end

syntax.clmad_hi = syntax.clmad_lo

--- Breaks a line after operators or else at spaces, and starts each later part with `continuation`.
---@param line string
---@param continuation string
---@return string
function emit.wrap(line, continuation)
  local parts = {}
  while #line > COLUMNS do
    local start = line:sub(1, COLUMNS + 1)
    local space = start:match("^.*[%^,]() ") or start:match("^.*() ")
    parts[#parts + 1] = line:sub(1, space - 1)
    line = continuation .. line:sub(space + 1)
  end
  parts[#parts + 1] = line
  return table.concat(parts, "\n")
end

--- The statements that compute a circuit, and an expression for each output.
---@param outputs Node[]
---@param subroutine fun(call: Node): string names the function that a call_lo or call_hi needs
---@param schedule? Node[] nodes to compute first, in this order
---@return string[] statements
---@return string[] results
function emit.statements(outputs, subroutine, schedule)
  local order, uses = circuit.order(outputs)
  if schedule then
    local roots = table.move(schedule, 1, #schedule, 1, {})
    order = circuit.order(table.move(outputs, 1, #outputs, #roots + 1, roots))
  end
  local statements, texts, products = {}, {}, {}

  local function declare(type, expression)
    local name = "t" .. #statements + 1
    statements[#statements + 1] = ("%s %s = %s;"):format(type, name, expression)
    return name
  end

  local function expression_of(word, operands)
    if syntax[word.operation] then
      return syntax[word.operation](operands, word)
    end
    local product = call(subroutine(word), operands[1], operands[2])
    products[product] = products[product] or declare("WordProduct", product)
    return products[product] .. (word.operation == "call_lo" and ".word[0]" or ".word[1]")
  end

  local function text_of(word)
    local operands = {}
    for i, operand in ipairs(word) do
      operands[i] = texts[operand]
    end
    local text = expression_of(word, operands)
    local is_free = FREE[word.operation] or not syntax[word.operation]
    if STATEMENTS[word.operation] or uses[word] > 1 and not is_free then
      return declare("u" .. word.width, text)
    end
    return INFIX[word.operation] and "(" .. text .. ")" or text
  end

  for _, word in ipairs(order) do
    texts[word] = uses[word] and text_of(word)
  end

  local results = {}
  for i, output in ipairs(outputs) do
    results[i] = texts[output]
  end
  return statements, results
end

return emit
