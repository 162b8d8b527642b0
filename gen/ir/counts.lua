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

--- The logic instructions that a function spends on one operand alone. Where two calls share that
--- operand, the compiler issues them only once.
---@param outputs Node[]
---@param operand Node[] its words
---@return number
function counts.logic_on(outputs, operand)
  local is_alone, handed_on = {}, {}
  for _, word in ipairs(operand) do
    is_alone[word] = true
  end
  for _, word in ipairs((circuit.order(outputs))) do
    local alone = {}
    for _, input in ipairs(word) do
      alone[#alone + 1] = is_alone[input] and input or nil
    end
    if #word > 0 and #alone == #word then
      is_alone[word] = true
    else
      table.move(alone, 1, #alone, #handed_on + 1, handed_on)
    end
  end
  return counts.of(handed_on).logic
end

return counts
