--- Counts the instructions of a circuit that has been through the passes.

local circuit = require("gen.ir.circuit")

local counts = {}

--- The instructions of each operation. Boolean operations are counted apart. Shifts to the left are
--- not counted: ptxas issues them on the multiply pipe, which they never fill.
local COSTS = {
  clmad_lo = { clmad = 1 },
  clmad_hi = { clmad = 1 },
  imad = { imad = 1 },
  shift = { logic = 1 },
  funnel = { logic = 1 },
  spread = { logic = 1 },
  lookup = { shuffle = 1 },
}

local BOOLEAN = { xor = true, mask = true, both = true }

---@return Counts
function counts.none()
  return { clmad = 0, logic = 0, imad = 0, short_imad = 0, shuffle = 0 }
end

--- Adds `times` times `part` to `total`.
---@param total Counts
---@param part table<string, number>
---@param times number
function counts.add(total, part, times)
  for pipe, count in pairs(part) do
    total[pipe] = total[pipe] + times * count
  end
end

--- The nodes that follow from some words and from the lane's place alone.
---@param order Node[]
---@param words Node[]
---@return table<Node, boolean>
local function following_from(order, words)
  local follows = {}
  for _, word in ipairs(words) do
    follows[word] = true
  end
  for _, word in ipairs(order) do
    local all = #word > 0
    for _, operand in ipairs(word) do
      all = all and follows[operand] ~= nil
    end
    follows[word] = follows[word] or word.is_place or all or nil
  end
  return follows
end

--- A LOP3 is any function of three inputs, so a tree of Boolean operations with n leaves takes
--- n // 2 of them. Calls are left to the caller. What follows from the lane's place is not counted,
--- since a thread works it out only once.
---@param outputs Node[]
---@return Counts
function counts.of(outputs)
  local order, uses = circuit.order(outputs)
  local total = counts.none()
  local leaves, settled = {}, following_from(order, {})
  for _, word in ipairs(order) do
    local is_left_shift = word.operation == "shift" and word.constant > 0
    counts.add(total, COSTS[word.operation] or {}, (is_left_shift or settled[word]) and 0 or 1)
    if word.operation == "imad" and word.possible >> 32 == 0 then
      total.short_imad = total.short_imad + 1
    elseif BOOLEAN[word.operation] and not settled[word] then
      leaves[word] = word.operation == "mask" and 1 or 0
      for _, operand in ipairs(word) do
        local inner = uses[operand] == 1 and leaves[operand] or 1
        leaves[word] = leaves[word] + inner
        total.logic = total.logic - inner // 2
      end
      total.logic = total.logic + leaves[word] // 2
    end
  end
  return total
end

--- The logic instructions that a function spends on one operand alone. Where two calls share that
--- operand, the compiler issues them only once.
---@param outputs Node[]
---@param operand Node[] its words
---@return number
function counts.logic_on(outputs, operand)
  local order, handed_on = circuit.order(outputs), {}
  local is_alone = following_from(order, operand)
  for _, word in ipairs(order) do
    for _, input in ipairs(word) do
      handed_on[#handed_on + 1] = is_alone[input] and not is_alone[word] and input or nil
    end
  end
  return counts.of(handed_on).logic
end

return counts
