--- The tables z, a and b of a circuit of gates, with a thread for each block of wires.

local axes = require("gen.axes")
local gates = require("templates.circuit.gates")

local HELPERS = "templates/circuit/witness.cu"
local PIECE_BYTES = 16
local WARP = 32

--- The default run is the longest whose unfinished runs would fill no more registers than this.
local WAITING_REGISTERS = 200

---@param job Job
---@return integer
local function block_bytes(job)
  return 1 << job.problem.log_wires - 3
end

---@param job Job
---@return integer[]
local function run_lengths(job)
  local lengths = {}
  for _, bytes in ipairs(job.problem.layout == "row" and { 32, 64, 128, 256 } or {}) do
    lengths[#lengths + 1] = bytes <= block_bytes(job) and bytes or nil
  end
  return lengths
end

---@param job Job
---@return integer
local function default_run(job)
  local chosen = 32
  for _, bytes in ipairs(run_lengths(job)) do
    local registers = 2 * bytes // 4 * gates.most_open_runs(gates.of(job), bytes // 4)
    chosen = bytes <= 128 and registers <= WAITING_REGISTERS and bytes or chosen
  end
  return chosen
end

--- Without the axis `run`, neighbouring threads' pieces are neighbours in memory.
---@param variant Variant
---@return integer
local function run_pieces(variant)
  return (variant.run or PIECE_BYTES) // PIECE_BYTES
end

---@param variant Variant
---@return integer
local function shared_bytes(variant)
  return variant.run and 2 * variant.block * (variant.run + PIECE_BYTES) or 0
end

---@type Template
return {
  axes = {
    {
      name = "run",
      about = "bytes of a block that gather in registers, and are then stored side by side",
      values = run_lengths,
      default = default_run,
    },
    axes.block({ WARP, 64, 128, 256 }, 64),
    {
      name = "store",
      about = "the tables are stored plainly, or marked as the first to leave the cache",
      values = { "plain", "streaming" },
      default = "plain",
    },
  },
  constants = function(job, variant)
    return {
      BLOCK = variant.block,
      BLOCK_PIECES = block_bytes(job) // PIECE_BYTES,
      INPUT_WORDS = gates.of(job).inputs,
      ROW_LAYOUT = variant.run ~= nil,
      RUN_PIECES = run_pieces(variant),
      STREAMING = variant.store == "streaming",
    }
  end,
  code = function(job, variant)
    local pieces = run_pieces(variant)
    local body = gates.statements(gates.of(job), pieces, block_bytes(job) // PIECE_BYTES // pieces)
    return table.concat({
      ('#include "%s"\n'):format(HELPERS),
      "DEVICE void witness(const WitnessArguments *arguments) {",
      "  Place place = find_place(arguments);",
      "  " .. table.concat(body, "\n  "),
      "}",
    }, "\n")
  end,
  entries = function(_, variant)
    return {
      {
        name = "witness",
        arguments = "WitnessArguments",
        block = variant.block,
        shared_bytes = shared_bytes(variant),
      },
    }
  end,
  work = function(job)
    local list, blocks = gates.of(job), job.shape.size + 0.0
    return {
      calls = {},
      bytes = blocks * (3 * block_bytes(job) + 4 * list.inputs),
      logic = blocks * (#list.gates + block_bytes(job)),
    }
  end,
}
