--- `skipround`: the univariate-skip round of a zerocheck on packed bits.

local mapping = require("templates.bits.mapping")

local EXTEND_BLOCK = 512

--- One copy of the tables of residues.cu.
local TABLES_BYTES = 4 * 256 * 16

--- Its logic instructions for a row.
local ROW_LOGIC = 240

---@type Template
return {
  kernel = "templates/bits/skipround.cu",
  axes = {
    mapping.COLUMN_AXES,
    {
      name = "copies",
      about = "copies of the residues' tables; with 8, look-ups never meet in a bank",
      values = { 4, 8 },
      default = function(job)
        return job.target.max_shared_bytes >= 8 * TABLES_BYTES and 8 or 4
      end,
    },
    {
      name = "threads",
      about = "threads in a block that finds residues",
      values = { 256, 384, 512, 640 },
      default = 512,
    },
  },
  constants = function(_, variant)
    local constants = mapping.constants(variant)
    constants.MASKED = true
    constants.COPIES = variant.copies
    constants.RESIDUE_BLOCK = variant.threads
    constants.EXTEND_BLOCK = EXTEND_BLOCK
    return constants
  end,
  code = mapping.code,
  entries = function(_, variant)
    return {
      {
        name = "residues",
        arguments = "ResiduesArguments",
        block = variant.threads,
        shared_bytes = variant.copies * TABLES_BYTES,
      },
      mapping.entry("colsums", "ColsumsArguments", variant),
      { name = "extend", arguments = "ExtendArguments", block = EXTEND_BLOCK, shared_bytes = 2048 },
    }
  end,
  work = function(job, variant)
    local rows = job.shape.size or 1
    local work = mapping.work(variant, 128.0 * rows, 48.0 * rows)
    work.logic = work.logic + ROW_LOGIC * rows * 8 / variant.copies
    return work
  end,
}
