--- Tables that lie across the lanes of a warp, and are read by shuffles.
---
--- A *team* is 2^bits neighbouring lanes. Each works out one entry, from its place in the team and
--- from values that the whole team shares. So the entry at a digit is that same expression with the
--- digit for the place, which is how the proof reads it.

local circuit = require("gen.ir.circuit")
local node = require("gen.ir.node")

local lookup = {}

--- A lane's place in its team.
---@param bits integer
---@return Node
function lookup.place(bits)
  local place = node.input(("(thread_index() %% %d)"):format(1 << bits), (1 << bits) - 1, 32)
  place.is_place = true
  return place
end

--- The sum of one term for each set bit of the lane's place.
---@param bits integer
---@param term fun(bit: integer): Node|integer a half, or a constant
---@return Node
function lookup.entry(bits, term)
  local terms = {}
  for bit = 0, bits - 1 do
    terms[bit + 1] = node.make("spread", { lookup.place(bits) }, bit) & term(bit)
  end
  return node.sum(terms)
end

--- The sum of an entry for each digit of a half.
---@param half Node
---@param bits integer of a digit
---@param entry_from fun(first: integer): Node the entry for the digit that starts at this bit
---@return Node
function lookup.by_digits(half, bits, entry_from)
  local terms = {}
  for first = 0, 31, bits do
    terms[#terms + 1] = node.make("lookup", { entry_from(first), half >> first }, bits)
  end
  return node.sum(terms)
end

--- The same circuit with no look-ups. It fails if an entry needs more than its team shares.
---@param outputs Node[]
---@param shared table<Node, boolean> the inputs that are equal in all of a team's lanes
---@return Node[]
function lookup.expand(outputs, shared)
  local function expand(word, rewrite)
    local place, digit = lookup.place(word.constant), rewrite(word[2])
    local values = { [place] = digit & place.possible }
    for _, part in ipairs((circuit.order({ word[1] }))) do
      local is_own = part.operation == "input" and part ~= place and not shared[part]
      assert(not is_own and part.operation ~= "lookup", "an entry needs what its team lacks")
      local operands = {}
      for i, operand in ipairs(part) do
        operands[i] = values[operand]
      end
      values[part] = values[part]
        or #part > 0 and node.make(part.operation, operands, part.constant)
        or part
    end
    return values[word[1]]
  end
  for _, word in ipairs((circuit.order(outputs))) do
    if word.operation == "lookup" then
      return circuit.rewrite(outputs, { lookup = expand })
    end
  end
  return outputs
end

return lookup
