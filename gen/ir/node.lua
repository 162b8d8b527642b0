--- The IR's values: words of 32 or 64 bits, written with the operators ~ & << and >>.
---
--- Nodes are immutable and equal expressions are one node. Constructors fold identities and track
--- which bits are known to be zero.

local operations = require("gen.ir.operations")

---@class Node
---@field [integer] Node the operands
---@field operation string "input", "constant" or a key of gen.ir.operations
---@field constant integer
---@field width integer
---@field possible integer the bits that can be set
---@field depth integer the longest path from an input
---@field hash integer of the whole expression, so that order never depends on history
---@field name? string an input's C expression
---@field is_place? boolean an input that is a lane's place in its team
---@operator bxor(Node): Node
---@operator band(integer|Node): Node
---@operator shl(integer): Node
---@operator shr(integer): Node
local Node = {}

local node = {}

local HALF = 0xffffffff

---@type table<integer, Node>
local known = setmetatable({}, { __mode = "v" })

---@param hash integer
---@param value integer
---@return integer
local function mix(hash, value)
  hash = (hash ~ value) * 0x9e3779b97f4a7c15
  hash = (hash ~ hash >> 32) * 0xd6e8feb86659fd93
  return (hash ~ hash >> 29) + 1
end

---@type table<string, integer>
local text_hashes = setmetatable({}, {
  __index = function(hashes, text)
    local hash = 0
    for i = 1, #text do
      hash = mix(hash, text:byte(i))
    end
    hashes[text] = hash
    return hash
  end,
})

--- Turns a list of operands into a node, unless an equal one exists. The hash starts with their
--- number, or clmad(a, b, clmad(c, d)) would collide with clmad(c, d, clmad(a, b)).
---@param new table
---@param operation string
---@param constant integer
---@param width integer
---@param possible integer
---@return Node
local function share(new, operation, constant, width, possible)
  local hash = mix(mix(text_hashes[new.name or operation], #new), constant)
  local depth = 0
  for _, operand in ipairs(new) do
    hash = mix(hash, operand.hash)
    depth = math.max(depth, operand.depth + 1)
  end
  local old = known[hash]
  if old then
    return old
  end
  new.operation, new.constant, new.width = operation, constant, width
  new.possible, new.depth, new.hash = possible, depth, hash
  known[hash] = setmetatable(new, Node)
  return new
end

---@param value integer
---@return Node
function node.constant(value)
  return share({}, "constant", value, 64, value)
end

local ZERO = node.constant(0)
local ONE = node.constant(1)
node.ZERO = ZERO

---@param name string
---@param possible integer
---@param width? integer 64 if left out
---@return Node
function node.input(name, possible, width)
  width = width or 64
  return share({ name = name }, "input", mix(possible, width), width, possible)
end

--- The one order of operands: those that are ready sooner come first.
---@param a Node
---@param b Node
---@return boolean
function node.precedes(a, b)
  if a.depth ~= b.depth then
    return a.depth < b.depth
  end
  return a.hash < b.hash
end

--- Identities, by operation. Each returns a simpler node if there is one.
---@type table<string, fun(operands: Node[], constant: integer): Node?>
local folds = {}

function folds.mask(operands, mask)
  return operands[1].possible & ~mask == 0 and operands[1] or nil
end

folds.promise = folds.mask

function folds.shift(operands, bits)
  return bits == 0 and operands[1] or nil
end

function folds.funnel(operands, bits)
  if operands[1].possible >> bits == 0 then
    return operands[2] << (32 - bits)
  end
  return operands[2].possible << (32 - bits) & HALF == 0 and operands[1] >> bits or nil
end

function folds.half(operands, offset)
  local whole = operands[1]
  if whole.operation == "promise" then
    return node.promise(node.make("half", { whole[1] }, offset), whole.constant >> offset & HALF)
  end
  return whole.operation == "join" and whole[offset // 32 + 1] or nil
end

function folds.join(operands)
  local whole = operands[1].operation == "half" and operands[1][1]
  return whole and node.low(whole) == operands[1] and node.high(whole) == operands[2] and whole
    or nil
end

-- A product by 1 must never reach ptxas, which may miscompile it.
function folds.clmad_lo(operands)
  return operands[2] == ONE and operands[1] ~ (operands[3] or ZERO) or nil
end

folds.call_lo = folds.clmad_lo

--- Any operation. It takes over the list of operands.
---@param name string
---@param operands Node[]
---@param constant? integer
---@return Node
function node.make(name, operands, constant)
  constant = constant or 0
  local operation = operations[name]
  local width = operation.width or operands[1].width
  local masks = {}
  for i, operand in ipairs(operands) do
    masks[i] = operand.possible
  end
  local possible = (operation.possible or operation.evaluate)(masks, constant) & ~(-1 << width)
  if possible == 0 then
    return ZERO
  end
  return folds[name] and folds[name](operands, constant)
    or share(operands, name, constant, width, possible)
end

--- The XOR of any number of words of one width. Equal terms cancel.
---@param terms Node[]
---@return Node
function node.sum(terms)
  local sorted = table.move(terms, 1, #terms, 1, {})
  table.sort(sorted, node.precedes)
  local kept = {}
  for _, term in ipairs(sorted) do
    if term == kept[#kept] then
      kept[#kept] = nil
    elseif term ~= ZERO then
      kept[#kept + 1] = term
    end
  end
  return #kept > 1 and node.make("xor", kept) or kept[1] or ZERO
end

---@param word Node
---@param possible integer the only bits that `word` can have, for reasons that the IR cannot see
---@return Node
function node.promise(word, possible)
  return node.make("promise", { word }, possible)
end

---@param word Node
---@return Node
function node.low(word)
  return node.make("half", { word }, 0)
end

---@param word Node
---@return Node
function node.high(word)
  return node.make("half", { word }, 32)
end

---@param low Node
---@param high Node
---@return Node
function node.join(low, high)
  return node.make("join", { low, high })
end

function Node.__bxor(a, b)
  if a == ZERO or b == ZERO then
    return a == ZERO and b or a
  end
  return node.sum({ a, b })
end

function Node.__band(a, b)
  if math.type(b) then
    return node.make("mask", { a }, b)
  end
  return node.make("both", { a, b })
end

function Node.__shl(a, bits)
  return node.make("shift", { a }, bits)
end

function Node.__shr(a, bits)
  return node.make("shift", { a }, -bits)
end

return node
