--- Writes a circuit of integers as statements on 32-bit words, and counts their instructions.
---
--- A value is a list of C expressions, lowest word first, in two's complement. Words that are known
--- to be zero cost nothing, and those that nothing reads are left out.

local big = require("gen.prime.big")
local circuit = require("gen.ir.circuit")
local counts = require("gen.ir.counts")

local emit = {}

--- The words of the prelude's type Words.
local MOST_WORDS = 5

--- The cost of an instruction on the multiply pipe whose result is one word.
local SHORT = { imad = 1, short_imad = 1 }

local ALL_ONES = "0xffffffffU"

--- The share of the additions that can move which each value of `adds` gives the multiply pipe.
local MOVED = { logic = 0, mixed = 0.5, multiply = 1 }

---@class Emitter
---@field statements string[]
---@field costs table<string, number>[] of each statement
---@field factors table<string, string> of each product of two words, as Words
---@field words table<Integer, string[]>
---@field moved number
---@field moves_words boolean one-word additions can move
---@field shoup_prime string? p's literal, if Shoup's products are of one word
---@field owed number
local Emitter = {}
Emitter.__index = Emitter

---@param word integer
---@return string
local function literal(word)
  return word == 0 and "0" or ("0x%xU"):format(word)
end

---@param count integer
---@param word fun(index: integer): string?
---@return string[]
local function build(count, word)
  local words = {}
  for i = 1, count do
    words[i] = word(i) or "0"
  end
  return words
end

---@param number Big
---@param count integer
---@return string[]
local function literals(number, count)
  return build(count, function(i)
    return literal(number:word(i))
  end)
end

--- Declares a variable, and returns its first words.
---@param count integer
---@param cost table<string, number>
---@param format string
---@param ... string|integer
---@return string[]
function Emitter:declare(count, cost, format, ...)
  local name = "t" .. #self.statements + 1
  local type = count == 1 and "u32" or count == 2 and "u64" or "Words"
  table.insert(self.statements, ("%s %s = %s;"):format(type, name, format:format(...)))
  table.insert(self.costs, cost)
  if count <= 2 then
    return count == 1 and { name } or { ("low32(%s)"):format(name), ("high32(%s)"):format(name) }
  end
  return build(count, function(i)
    return ("%s.word[%d]"):format(name, i - 1)
  end)
end

--- One word from the logic pipe.
---@param format string
---@param ... string|integer
---@return string
function Emitter:logic(format, ...)
  return self:declare(1, { logic = 1 }, format, ...)[1]
end

--- Some words as one C expression of the type that holds them.
---@param words string[]
---@return string
function emit.joined(words)
  if #words <= 2 then
    local whole = words[1]:match("^low32%((.*)%)$")
    if #words == 2 and whole and words[2] == ("high32(%s)"):format(whole) then
      return whole
    end
    return #words == 1 and words[1] or ("join32(%s, %s)"):format(words[1], words[2])
  end
  assert(#words <= MOST_WORDS, "a sum is too wide")
  local padded = build(MOST_WORDS, function(i)
    return words[i]
  end)
  return ("words(%s)"):format(table.concat(padded, ", "))
end

--- A value's index-th word, however far beyond its own that is.
---@param value Integer
---@param index integer
---@return string
function Emitter:word(value, index)
  local words, width = self.words[value], value:width()
  if index > width and value:is_signed() then
    words[width + 1] = words[width + 1] or self:logic("sign_word(%s)", words[width])
    return words[width + 1]
  end
  return words[index] or "0"
end

---@param value Integer
---@param count integer
---@return string[]
function Emitter:first_words(value, count)
  return build(count, function(i)
    return self:word(value, i)
  end)
end

--- Whether the next addition that can move is to go to the multiply pipe.
---@return boolean
function Emitter:takes_multiply_pipe()
  self.owed = self.owed % 1 + self.moved
  return self.owed >= 1
end

--- a + b or a - b, in as many words as a has.
---@param a string[]
---@param sign "+"|"-"
---@param b string[]
---@return string[]
function Emitter:combine(a, sign, b)
  local result = {}
  while #result < #a and (b[#result + 1] == "0" or sign == "+" and a[#result + 1] == "0") do
    result[#result + 1] = b[#result + 1] == "0" and a[#result + 1] or b[#result + 1]
  end
  local count = #a - #result
  if count == 0 then
    return result
  end
  local left = emit.joined(table.move(a, #result + 1, #a, 1, {}))
  local right = emit.joined(table.move(b, #result + 1, #a, 1, {}))
  local format = "%s " .. sign .. " %s"
  -- The compiler puts the last word of a sum, which has no carry to give, on the multiply pipe.
  local cost = count == 1 and { logic = 1 } or { logic = count - 1, imad = 1, short_imad = 1 }
  local can_move = count == 1 and self.moves_words and not right:find("^0x")
  if count == 3 and sign == "+" and self.factors[right] then
    format, cost = "multiply_add_words(%s, %s)", { logic = 1, imad = 1 }
    left, right = self.factors[right], left
  elseif count > 2 then
    format = sign == "+" and "add_words(%s, %s)" or "subtract_words(%s, %s)"
  elseif can_move and self:takes_multiply_pipe() then
    format = sign == "+" and "%s + %s * hidden_one()" or "%s + %s * hidden_ones()"
    cost = SHORT
  end
  return table.move(self:declare(count, cost, format, left, right), 1, count, #result + 1, result)
end

--- The product of two words, or its low word. One by 2^32 - 1 is also a difference.
---@param a string
---@param b string
---@param count integer
---@return string[]
function Emitter:word_product(a, b, count)
  if count == 1 then
    -- Given (x + p) w in C for a constant w, the compiler multiplies out, and needs x beside x + p.
    local is_hidden = self.shoup_prime and b:find("^0x") and b ~= self.shoup_prime
    return self:declare(1, SHORT, is_hidden and "low32(multiply_wide(%s, %s))" or "%s * %s", a, b)
  elseif b == ALL_ONES and not self:takes_multiply_pipe() then
    return self:combine({ "0", a }, "-", { a, "0" })
  end
  b = b == ALL_ONES and "hidden_ones()" or b
  local product = self:declare(2, { imad = 1 }, "multiply_wide(%s, %s)", a, b)
  self.factors[emit.joined({ product[1], product[2], "0" })] = a .. ", " .. b
  return product
end

--- The sum of the products of words that have the same weight, in at most `count` words.
---@param a string[]
---@param b string[]
---@param column integer from 1
---@param count integer
---@return string[]
function Emitter:column(a, b, column, count)
  local sum
  for i, left in ipairs(a) do
    local right = b[column - i + 1] or "0"
    if left ~= "0" and right ~= "0" then
      local product = self:word_product(left, right, count)
      local function padded(words)
        return build(math.min(count, 3), function(index)
          return words[index]
        end)
      end
      sum = sum and self:combine(padded(sum), "+", padded(product)) or product
    end
  end
  return sum or {}
end

--- The schoolbook product. Even columns come first, since they seldom overlap.
---@param a string[]
---@param b string[]
---@param count integer
---@return string[]
function Emitter:product(a, b, count)
  local total = literals(big.of(0), count)
  for first = 1, 2 do
    for column = first, count, 2 do
      local sum = self:column(a, b, column, count - column + 1)
      local placed = build(count, function(i)
        return sum[i - column + 1]
      end)
      total = self:combine(total, "+", placed)
    end
  end
  return total
end

--- A value's words from a bit on, which is negative to shift it left.
---@param value Integer
---@param first_bit integer
---@param count integer
---@return string[]
function Emitter:window(value, first_bit, count)
  local whole, bits = first_bit // 32, first_bit % 32
  return build(count, function(i)
    local low = self:word(value, i + whole)
    if bits == 0 then
      return low
    elseif i + whole == value:width() and value:is_signed() then
      return self:logic("(u32)((int)%s >> %d)", low, bits)
    end
    local high = self:word(value, i + whole + 1)
    if low == "0" and high == "0" then
      return "0"
    elseif low == "0" then
      return self:declare(1, SHORT, "%s << %d", high, 32 - bits)[1]
    end
    return high == "0" and self:logic("%s >> %d", low, bits)
      or self:logic("funnel_right(%s, %s, %d)", low, high, bits)
  end)
end

--- Whether a lift is the lesser of two words, which is one instruction on Hopper.
---@param value Integer
---@return boolean
local function is_minimum(value)
  return not value:is_signed() and (big.max(value[1].most, big.of(0)) + value.amount):bits() <= 32
end

--- Each operation's first `count` words.
---@type table<string, fun(emitter: Emitter, value: Integer, count: integer): string[]>
local WRITE = {}

function WRITE.input(_, value)
  return table.move(value.words, 1, #value.words, 1, {})
end

function WRITE.constant(_, value, count)
  return literals(value.most, count)
end

function WRITE.add(emitter, value, count)
  local sign = value.operation == "add" and "+" or "-"
  local a, b = emitter:first_words(value[1], count), emitter:first_words(value[2], count)
  return emitter:combine(a, sign, b)
end

WRITE.subtract = WRITE.add

function WRITE.multiply(emitter, value, count)
  local a, b = emitter:first_words(value[1], count), emitter:first_words(value[2], count)
  return emitter:product(a, b, count)
end

function WRITE.shift(emitter, value, count)
  return emitter:window(value[1], -value.bits, count)
end

function WRITE.high(emitter, value, count)
  return emitter:window(value[1], value.bits, count)
end

WRITE.cancel = WRITE.high

function WRITE.low(emitter, value, count)
  local words = emitter:first_words(value[1], count)
  if 32 * count > value.bits then
    words[count] = emitter:logic("%s & %s", words[count], literal((1 << value.bits % 32) - 1))
  end
  return words
end

function WRITE.lift(emitter, value, count)
  local words, amount = emitter:first_words(value[1], count), literals(value.amount, count)
  if is_minimum(value) then
    return { emitter:logic("lesser_word(%s, %s + %s)", words[1], words[1], amount[1]) }
  end
  local sign = emitter:word(value[1], value[1]:width() + 1)
  local opposite = literals(-value.amount, count)
  local subtracts = opposite[count] == "0"
  local change = build(count, function(i)
    local word = (subtracts and opposite or amount)[i]
    return word == ALL_ONES and sign or word ~= "0" and emitter:logic("%s & %s", sign, word) or nil
  end)
  return emitter:combine(words, subtracts and "-" or "+", change)
end

function WRITE.drop_carry(emitter, value, count)
  local whole = value.bits // 32
  local kept = build(count, function(i)
    return i <= whole and emitter:word(value[1], i) or nil
  end)
  local worth = literals(big.power(value.bits) - value.amount, count)
  local carry = emitter:word(value[1], whole + 1)
  return emitter:combine(kept, "+", emitter:product({ carry }, worth, count))
end

--- How many of its operands' words an operation reads, to give `count` of its own.
---@param value Integer
---@param count integer
---@return number
local function words_read(value, count)
  local operation = value.operation
  if operation == "high" or operation == "cancel" then
    return count + (value.bits + 31) // 32
  elseif operation == "drop_carry" or operation == "lift" and not is_minimum(value) then
    return math.huge
  end
  return count
end

--- Leaves out the statements that nothing reads, such as products that a sum took in.
---@param results string[][]
---@return string[]
---@return Counts
function Emitter:needed_statements(results)
  local is_read, kept, total = {}, {}, counts.none()
  local function read(text)
    for number in text:gmatch("%f[%w]t(%d+)") do
      is_read[tonumber(number)] = true
    end
  end
  for _, words in ipairs(results) do
    read(table.concat(words, " "))
  end
  for i = #self.statements, 1, -1 do
    if is_read[i] then
      read(self.statements[i])
      table.insert(kept, 1, self.statements[i])
      counts.add(total, self.costs[i], 1)
    end
  end
  return kept, total
end

--- The statements that compute a circuit.
---@param outputs Integer[]
---@param widths integer[] the words wanted of each
---@param method PrimeMethod
---@return string[] statements
---@return string[][] results each output's words
---@return Counts
function emit.statements(outputs, widths, method)
  local order = circuit.order(outputs --[[@as Node[] ]]) --[[@as Integer[] ]]
  local wanted, results = {}, {}
  for i, output in ipairs(outputs) do
    wanted[output] = math.max(wanted[output] or 0, widths[i])
  end
  for i = #order, 1, -1 do
    local value = order[i]
    wanted[value] = math.min(wanted[value], value:width())
    for _, operand in ipairs(value) do
      wanted[operand] = math.max(wanted[operand] or 0, words_read(value, wanted[value]))
    end
  end
  local self = { statements = {}, costs = {}, factors = {}, words = {}, owed = 0 }
  self.moved, self.moves_words = MOVED[method.adds or "multiply"], method.field.bytes == 4
  if method.field.bytes == 4 and method.reduction.has_quotient then
    self.shoup_prime = literal(method.field.prime:word(1))
  end
  setmetatable(self, Emitter)
  for _, value in ipairs(order) do
    self.words[value] = WRITE[value.operation](self, value, wanted[value])
  end
  for i, output in ipairs(outputs) do
    results[i] = self:first_words(output, widths[i])
  end
  local statements, total = self:needed_statements(results)
  return statements, results, total
end

return emit
