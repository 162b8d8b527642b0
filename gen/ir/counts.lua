--- Counts the instructions of a circuit that has been through the passes.

local circuit = require("gen.ir.circuit")
local node = require("gen.ir.node")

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
}

local BOOLEAN = { xor = true, mask = true, both = true }

---@return Counts
function counts.none()
  return { clmad = 0, logic = 0, imad = 0, short_imad = 0 }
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

--- A LOP3 is any function of three inputs, so a tree of Boolean operations with n leaves takes
--- n // 2 of them. Calls are left to the caller.
---@param outputs Node[]
---@return Counts
function counts.of(outputs)
  local order, uses = circuit.order(outputs)
  local total = counts.none()
  local leaves = {}
  for _, word in ipairs(order) do
    local is_left_shift = word.operation == "shift" and word.constant > 0
    counts.add(total, COSTS[word.operation] or {}, is_left_shift and 0 or 1)
    if word.operation == "imad" and word.possible >> 32 == 0 then
      total.short_imad = total.short_imad + 1
    elseif BOOLEAN[word.operation] then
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

--- The logic instructions that a function spends on its first operand alone, and in the same way on
--- its second. Where one value serves as both in two calls, the compiler issues them only once.
---@param outputs Node[]
---@param first Node[] the words of an operand
---@param second Node[]
---@return number
function counts.repeated_logic(outputs, first, second)
  local order, needed = circuit.order(outputs)
  local twins = {} -- for a node of the first operand alone, the same node of the second
  for index, word in ipairs(first) do
    twins[word] = second[index]
  end
  local repeated = {}
  for _, word in ipairs(order) do
    local operands = {}
    for _, operand in ipairs(word) do
      operands[#operands + 1] = twins[operand]
    end
    if #word > 0 and #operands == #word then
      if word.operation == "xor" then
        table.sort(operands, node.precedes)
      end
      local twin = node.make(word.operation, operands, word.constant)
      twins[word] = needed[twin] and twin or nil
      repeated[#repeated + 1] = twins[word] and word
    end
  end
  return counts.of(repeated).logic
end

return counts
