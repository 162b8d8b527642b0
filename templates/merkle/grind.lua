--- The smallest nonce that gives SHA-256 some leading zero bits.
local axes = require("gen.axes")

local LOGIC_PER_TRY = 900
local LAUNCH_SECONDS = 3e-6
local SEARCH_BYTES = 16

---@type Template
return {
  kernel = "templates/merkle/grind.cu",
  axes = {
    {
      name = "offload",
      about = "the hash's additions go where the compiler likes, or all to the multiply pipe",
      values = { "none", "adds" },
      default = "adds",
      plain = "none",
    },
    {
      name = "unroll",
      about = "the rounds are written out, which drops the work that no nonce changes",
      values = { "no", "yes" },
      default = "yes",
      plain = "no",
    },
    axes.block({ 128, 256 }, 128),
    axes.waves({ 1, 2, 3, 4, 8 }, 3),
  },
  constants = function(_, variant)
    return {
      BLAKE3 = false,
      BINIUS64 = false,
      MULTIPLY_ADDS = variant.offload == "adds",
      UNROLLED_ROUNDS = variant.unroll == "yes",
      BLOCK = variant.block,
    }
  end,
  entries = function(_, variant)
    local entry = { name = "grind", arguments = "GrindArguments", block = variant.block }
    entry.shared_bytes = SEARCH_BYTES
    return { entry }
  end,
  work = function(job)
    local logic = job.shape.size * LOGIC_PER_TRY
    return { calls = {}, bytes = 0, logic = logic, seconds = 2 * LAUNCH_SECONDS }
  end,
}
