--- Writes a list of gates as straight-line code. The runtime has checked the list.
---
--- Gate i gives the word `wi`. Word j of a block's a and b is `aj` and `bj`, and is assembled from
--- the one or more gates whose wires fall in it, as soon as the last of them is done.

local gates = {}

local INPUT, CONSTANT, XOR, SHIFT, AND, ADD, PIN = 0, 1, 2, 3, 4, 5, 6
local PIECE_WORDS = 4

--- For each kind: its word, and for those with wires, how many, and their a and b. In these, W, X
--- and Y stand for the words of the gate and of its operands, N for the input's number, C for the
--- constant and S for the shift. An addition's carries are W ^ X ^ Y, so its a is W ^ Y.
local KINDS = {
  [INPUT] = { word = "input(&place, N)", wires = 32, a = "W", b = "~0U" },
  [CONSTANT] = { word = "C" },
  [XOR] = { word = "X ^ Y" },
  [SHIFT] = { word = "funnel_right(X, Y, S)" },
  [AND] = { word = "X & Y", wires = 32, a = "X", b = "Y" },
  [ADD] = {
    word = "X + Y",
    wires = 31,
    a = "((W ^ Y) & 0x7fffffffU)",
    b = "((W ^ X) & 0x7fffffffU)",
  },
  [PIN] = { word = "~0U", wires = 1, a = "1U", b = "1U" },
}

---@class Gate
---@field index integer from 0
---@field word string
---@field a string? these two are set if it has wires
---@field b string?
---@field at integer
---@field first_word integer the words of the block that its wires fall in: none if first > last
---@field last_word integer

---@class GateList
---@field gates Gate[]
---@field inputs integer
---@field makers table<integer, Gate[]> for each word of the block, the gates with wires in it

---@param text string the runtime's "kind.x.y.at;" for each gate
---@return GateList
local function parse(text)
  local list = { gates = {}, inputs = 0, makers = {} }
  for number, x, y, place in text:gmatch("(%d+)%.(%d+)%.(%d+)%.(%d+);") do
    local kind, index, at = KINDS[tonumber(number)], #list.gates, tonumber(place)
    local names =
      { W = "w" .. index, X = "w" .. x, Y = "w" .. y, C = x .. "U", S = at, N = list.inputs }
    local gate = {
      index = index,
      word = kind.word:gsub("%u", names),
      a = kind.a and kind.a:gsub("%u", names),
      b = kind.b and kind.b:gsub("%u", names),
      at = at,
      first_word = at // 32,
      last_word = kind.wires and (at + kind.wires - 1) // 32 or -1,
    }
    for word = gate.first_word, gate.last_word do
      list.makers[word] = list.makers[word] or {}
      table.insert(list.makers[word], gate)
    end
    list.gates[index + 1] = gate
    list.inputs = list.inputs + (kind == KINDS[INPUT] and 1 or 0)
  end
  return list
end

local latest = {}

--- A job's gates. A search asks for the same ones many times.
---@param job Job
---@return GateList
function gates.of(job)
  if latest.text ~= job.problem.gate_list then
    latest = { text = job.problem.gate_list, list = parse(job.problem.gate_list) }
  end
  return latest.list
end

--- For each run of the block that has wires, the first and the last gate that makes one.
---@param list GateList
---@param run_words integer
---@return table<integer, { first: Gate, last: Gate }>
local function spans(list, run_words)
  local found = {}
  for _, gate in ipairs(list.gates) do
    for word = gate.first_word, gate.last_word do
      local run = word // run_words
      found[run] = { first = found[run] and found[run].first or gate, last = gate }
    end
  end
  return found
end

--- The most runs that are ever begun but not complete. Their words wait in registers.
---@param list GateList
---@param run_words integer
---@return integer
function gates.most_open_runs(list, run_words)
  local changes = {}
  for _, span in pairs(spans(list, run_words)) do
    changes[span.first] = (changes[span.first] or 0) + 1
    changes[span.last] = (changes[span.last] or 0) - 1
  end
  local open, most = 0, 0
  for _, gate in ipairs(list.gates) do
    open = open + (changes[gate] or 0)
    most = math.max(most, open)
  end
  return most
end

---@param makers Gate[]
---@param word integer
---@param side "a"|"b"
---@return string
local function assemble(makers, word, side)
  local parts = {}
  for index, gate in ipairs(makers) do
    local shift = gate.at - 32 * word
    local moved = shift > 0 and " << " .. shift or shift < 0 and " >> " .. -shift or ""
    parts[index] = gate[side] .. moved
  end
  return ("u32 %s%d = %s;"):format(side, word, table.concat(parts, " | "))
end

---@param list GateList
---@param index integer
---@param side "a"|"b"
---@return string
local function piece(list, index, side)
  local words = {}
  for word = PIECE_WORDS * index, PIECE_WORDS * (index + 1) - 1 do
    words[#words + 1] = list.makers[word] and side .. word or "0"
  end
  return ("piece(%s)"):format(table.concat(words, ", "))
end

---@param lines string[]
---@param list GateList
---@param run integer
---@param run_pieces integer
local function write_run(lines, list, run, run_pieces)
  for index = run * run_pieces, (run + 1) * run_pieces - 1 do
    local a, b = piece(list, index, "a"), piece(list, index, "b")
    lines[#lines + 1] = ("put(&place, %d, %s, %s);"):format(index, a, b)
  end
  lines[#lines + 1] = ("flush(place.tables, %d);"):format(run)
end

---@param lines string[]
---@param used table<integer, any> the runs that have wires
---@param runs integer
local function write_gaps(lines, used, runs)
  local start = 0
  for run = 0, runs do
    if used[run] or run == runs then
      lines[#lines + 1] = start < run and ("clear(&place, %d, %d);"):format(start, run) or nil
      start = run + 1
    end
  end
end

--- The body of the kernel, for a block of `runs` runs.
---@param list GateList
---@param run_pieces integer
---@param runs integer
---@return string[]
function gates.statements(list, run_pieces, runs)
  local lines = {}
  local run_words = PIECE_WORDS * run_pieces
  local used = spans(list, run_words)
  for _, gate in ipairs(list.gates) do
    lines[#lines + 1] = ("u32 w%d = %s;"):format(gate.index, gate.word)
    for word = gate.first_word, gate.last_word do
      local makers = list.makers[word]
      if makers[#makers] == gate then
        lines[#lines + 1] = assemble(makers, word, "a")
        lines[#lines + 1] = assemble(makers, word, "b")
      end
      local ends_its_part = word == gate.last_word or (word + 1) % run_words == 0
      if ends_its_part and used[word // run_words].last == gate then
        write_run(lines, list, word // run_words, run_pieces)
      end
    end
  end
  write_gaps(lines, used, runs)
  return lines
end

return gates
