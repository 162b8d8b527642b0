--- AES-GCM and AES-GCM-SIV share their kernels, and take their hashes from templates/hash.
local arithmetic = require("gen.arithmetic")
local axes = require("gen.axes")

local BLOCK_BYTES = 16
local SIV_BLOCK = 384 -- which leaves each thread the registers for its own round keys
local TABLE_BYTES = 32 << 10
local LAUNCH_SECONDS = 4e-6
--- A look-up holds shared memory for as long as two instructions hold the logic pipe.
local LOGIC_PER_ROUND = 32

---@param byte integer
---@return integer # its product with x in AES's field
local function times_x(byte)
  return byte << 1 ~ (byte >> 7) * 0x11b
end

--- FIPS 197's S-box, by its definition: the inverse, and then an affine map.
---@return table<integer, integer>
local function substitutions()
  local powers = { [0] = 1 }
  for exponent = 1, 255 do
    powers[exponent] = powers[exponent - 1] ~ times_x(powers[exponent - 1])
  end
  local box = { [0] = 0x63 }
  for exponent = 0, 254 do
    local inverse = powers[255 - exponent]
    local spread = inverse ~ inverse << 1 ~ inverse << 2 ~ inverse << 3 ~ inverse << 4
    box[powers[exponent]] = (spread ~ spread >> 8) & 0xff ~ 0x63
  end
  return box
end

--- For each byte, its substitute times MixColumns' first column: 2, 1, 1, 3.
---@return string
local function round_table()
  local box, entries = substitutions(), {}
  for byte = 0, 255 do
    local once, twice = box[byte], times_x(box[byte])
    local column = twice | once << 8 | once << 16 | (once ~ twice) << 24
    entries[byte + 1] = ("%s0x%08x,"):format(byte % 8 == 0 and "\n  " or " ", column)
  end
  return ("DEVICE_TABLE u32 AES_TABLE[256] = {%s\n};\n"):format(table.concat(entries))
end

---@type Axis
local tables = {
  name = "tables",
  about = "AES tables of 32 KiB in shared memory; two need rotations",
  values = function(job)
    return job.target.max_shared_bytes >= 4 * TABLE_BYTES and { 2, 4 } or { 2 }
  end,
  default = function(job)
    return job.target.max_shared_bytes >= 4 * TABLE_BYTES and 4 or 2
  end,
}

---@type Axis
local run = {
  name = "run",
  about = "blocks of a batch's usual message for each thread",
  values = { 32, 128, 512 },
  default = 128,
  launch = true,
}

--- The largest block whose threads have the registers that they need.
---@param job Job
---@param chosen Variant
---@return integer
local function gcm_block(job, chosen)
  return chosen.clmul == "clmad" and job.target.capability == 90 and 768 or 512
end

---@param _ Job
---@param variant Variant
---@return Entry[]
local function entries(_, variant)
  local list = {
    { name = "aead_first", arguments = "AeadOneArguments" },
    { name = "aead_second", arguments = "AeadOneArguments" },
    { name = "aead_batch", arguments = "AeadBatchArguments" },
  }
  for _, entry in ipairs(list) do
    entry.block = variant.block
    entry.shared_bytes = variant.tables * TABLE_BYTES
  end
  return list
end

---@param mode { siv: boolean }
---@return Template
return function(mode)
  return {
    kernel = "templates/aead/aead.cu",
    axes = {
      arithmetic.axes(),
      tables,
      axes.block({ 384, 512, 768, 1024 }, function(job, chosen)
        return mode.siv and SIV_BLOCK or gcm_block(job, chosen)
      end),
      run,
    },
    constants = function(_, variant)
      return {
        POLYVAL = mode.siv,
        BLOCK = variant.block,
        TABLES = variant.tables,
        ITEMS = variant.clmul == "clmad" and 4 or 1,
      }
    end,
    code = round_table,
    entries = entries,
    work = function(job)
      local blocks = job.shape.size * (job.shape.batch or 1) / BLOCK_BYTES
      local opens = job.shape.decrypt ~= nil
      local rounds = ((job.shape.key_bytes or 16) // 4 + 5) * (mode.siv and opens and 2 or 1)
      return {
        calls = { gf_mul_prepared_add = blocks },
        bytes = blocks * BLOCK_BYTES * ((mode.siv or opens) and 3 or 2),
        logic = blocks * rounds * LOGIC_PER_ROUND,
        seconds = 4 * LAUNCH_SECONDS,
      }
    end,
  }
end
