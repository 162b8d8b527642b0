--- The additive NTT in passes over shared-memory tiles: the template of `ntt` and `encode`, and
--- the parts of it that `commit` builds on. The runtime lays out the passes and their windows, so
--- most axes leave the source as it is.

local arithmetic = require("gen.arithmetic")
local cards = require("gen.cards")

local passes = { kernel = "templates/ntt/pass.cu" }

--- It won on Hopper. Where clmad is scarce, the cost model chooses.
local WIDE_ARITHMETIC = { clmul = "clmad", karatsuba = 0, reduce = "fold" }

local TABULATE_BLOCK = 64
local LEAST_BLOCK = 64
local LEAST_WIDTH = 4
local WARP = 32
local LONGEST_INLINE_PRODUCT = 100 -- instructions
local LAUNCH_SECONDS = 3e-6
local SPARING_SHARE = 1 / 3 -- of the products with fixed=table, in tiles 4 or 8 wide

--- By the layers in registers, the threads on an SM that leave each enough registers.
local SM_THREADS = { [3] = 1024, [4] = 512, [5] = 384 }
local SM_THREADS_WITH_TABLES = { [3] = 512, [4] = 256, [5] = 256 }

---@param value integer
---@return integer
local function ceiling_log2(value)
  local bits = 0
  while 1 << bits < value do
    bits = bits + 1
  end
  return bits
end

--- The threads that transform one tile.
---@param variant Variant
---@return integer
function passes.threads(variant)
  return variant.tile >> variant.layers
end

--- The elements of shared memory that a tile takes, with its padding.
---@param variant Variant
---@return integer
function passes.padded_elements(variant)
  return variant.tile + passes.threads(variant) + 8
end

--- The twiddle parts in shared memory: each warp's for each layer, and each lane's for the layers
--- of the last window and the few that the windows before it have among a warp's bits.
---@param variant Variant
---@return integer
local function shared_parts(variant)
  local warps = passes.threads(variant) // WARP
  return warps * ceiling_log2(variant.tile) + WARP * (variant.layers + 1)
end

---@param job Job
---@param variant Variant
---@return integer
local function shared_bytes(job, variant)
  local part_bytes = job.field.words == 1 and 16 or 48
  local element_bytes = passes.padded_elements(variant) * job.field.bytes
  return element_bytes + -element_bytes % 16 + shared_parts(variant) * part_bytes
end

--- The blocks that an SM should hold at once.
---@param job Job
---@param variant Variant
---@return integer
local function resident_blocks(job, variant)
  local sm_threads = arithmetic.has_tables(variant) and SM_THREADS_WITH_TABLES or SM_THREADS
  local by_registers = sm_threads[variant.layers] // passes.threads(variant)
  local by_memory = job.target.max_shared_bytes // shared_bytes(job, variant)
  return math.max(1, math.min(by_registers, by_memory))
end

---@param job Job
---@param variant Variant
---@return boolean
local function has_long_products(job, variant)
  local counts = arithmetic.counts(job, variant, "gf_mul_prepared_add")
  return counts.clmad + counts.logic + counts.imad > LONGEST_INLINE_PRODUCT
end

--- The Gao-Mateer basis of the binius64 preset has none.
---@param job Job
---@return boolean
function passes.has_short_twiddles(job)
  return job.field.words == 2 and not job.field.tower and job.problem.preset ~= "binius64"
end

--- The elements that each pass transforms, and the layers in all.
---@param job Job
---@return integer elements
---@return integer layers
local function extent(job)
  local shape = job.shape
  local size = shape.size or 1
  local elements = size << (shape.log_inv_rate or 0)
  local positions = (job.problem.transposed and elements or size) // (shape.lanes or 1)
  return elements, ceiling_log2(positions) - (shape.skip or 0)
end

--- As few passes as the runtime can do with.
---@param job Job
---@param tile integer
---@param width integer
---@return integer
local function fewest_passes(job, tile, width)
  local _, layers = extent(job)
  local tile_bits, width_bits = ceiling_log2(tile), ceiling_log2(width)
  local last = tile_bits - math.min(width_bits, ceiling_log2(job.shape.lanes or 1))
  return 1 + math.ceil(math.max(0, layers - last) / (tile_bits - width_bits))
end

--- With a narrow pipe a tile takes long, so tiles are small enough for every SM to get some. The
--- largest fills a small SM alone, and is used only where it saves a pass.
---@param job Job
---@return integer
local function default_tile(job)
  if not cards.is_narrow(job.target) then
    return (job.shape.lanes or 1) < 4 and 2048 or 4096
  elseif extent(job) < 2048 * cards.of(job.target).sm_count then
    return 1024
  end
  local saves = fewest_passes(job, 4096, LEAST_WIDTH) < fewest_passes(job, 2048, LEAST_WIDTH)
  return saves and 4096 or 2048
end

---@type Axis[]
local own_axes = {
  {
    name = "tile",
    about = "elements in a shared-memory tile",
    values = { 1024, 2048, 4096, 8192 },
    default = default_tile,
    plain = 1024,
    group = "tile",
  },
  {
    name = "layers",
    about = "layers done in registers between exchanges",
    values = function(_, chosen)
      return chosen.tile >> 5 >= LEAST_BLOCK and { 3, 4, 5 } or { 3, 4 }
    end,
    -- A small SM holds only one or two tiles, so each needs more threads. A narrow pipe needs
    -- tables, which lose with more layers.
    default = function(job)
      return (cards.has_small_sm(job.target) or cards.is_narrow(job.target)) and 3 or 4
    end,
    plain = 3,
    group = "tile",
  },
  {
    name = "twiddles",
    about = "in all passes but the last, twiddles are computed by XORs or read from a table",
    values = { "computed", "stored" },
    default = "computed",
  },
  {
    name = "unroll",
    about = "whether the commonest passes get code of their own, with their windows unrolled",
    values = function(job, chosen)
      local tuned_for = job.field.bytes == 16 and not job.field.tower and chosen.layers == 4
      return tuned_for and not has_long_products(job, chosen) and { "yes", "no" } or {}
    end,
    default = function(job)
      return job.target.capability > 0 and not cards.is_narrow(job.target) and "yes" or "no"
    end,
    plain = "no",
  },
  {
    name = "load",
    about = "tiles load straight into registers, or by asynchronous copies",
    values = { "direct", "async" },
    default = "direct",
  },
  {
    name = "short",
    about = "whether the last layers' short twiddles are multiplied with fewer instructions",
    values = function(job)
      return passes.has_short_twiddles(job) and { "yes", "no" } or {}
    end,
    default = "yes",
    plain = "no",
    launch = true,
  },
  {
    name = "width",
    about = "the fewest neighbouring elements in a tile's row, which limits a pass's layers",
    values = { LEAST_WIDTH, 8, 16 },
    default = LEAST_WIDTH,
    group = "passes",
    launch = true,
  },
  {
    name = "passes",
    about = "as few passes over the data as the layers allow, or one more",
    values = { "fewest", "more" },
    default = "fewest",
    launch = true,
  },
  {
    name = "split",
    about = "which passes get the layers that do not share out evenly",
    values = { "early", "late" },
    default = function(job)
      return job.problem.preset == "binius64" and "early" or "late"
    end,
    group = "passes",
    launch = true,
  },
  {
    name = "layout",
    about = "the order of the data between the first two passes",
    values = { "natural", "blocked" },
    default = function(job)
      return job.shape.second_buffer and "blocked" or "natural"
    end,
    plain = "natural",
    launch = true,
    obstacle = function(job, value)
      local refused = value == "blocked" and not job.shape.second_buffer
      return refused and "the blocked layout needs the option second_buffer" or nil
    end,
  },
  {
    name = "prefetch",
    about = "how many KiB ahead of their turn tiles are sent for, in long runs, to L2",
    values = { 0, 4096, 8192 },
    default = 8192,
    plain = 0,
    launch = true,
  },
}

local arithmetic_axes = arithmetic.axes({ defaults = WIDE_ARITHMETIC })
for _, axis in ipairs(arithmetic_axes) do
  local on_wide = axis.default
  axis.default = function(job, chosen)
    return on_wide and not cards.is_narrow(job.target) and on_wide(job, chosen) or nil
  end
end

local FIXED = { "prepared", "mixed", "table" }

---@param job Job
---@param chosen Variant
---@return boolean
local function can_have_tables(job, chosen)
  local splits = job.field.words == 2 and chosen.clmul == "clmad" and chosen.karatsuba == 1
  local compact = splits and chosen.unroll ~= "yes" and not job.field.tower
  return compact and not has_long_products(job, chosen)
end

--- The axes that stand last in every template of transforms.
---@type Axis[]
passes.last_axes = {
  {
    name = "fixed",
    about = "products by twiddles are by clmad alone, or take one third or up to two from tables",
    -- With more than 3 layers, the code for tables overflows the instruction cache.
    values = function(job, chosen)
      return can_have_tables(job, chosen) and (chosen.layers == 3 and FIXED or { "prepared" }) or {}
    end,
    accepts = function(job, chosen, value)
      return can_have_tables(job, chosen) and (value == "mixed" or value == "table")
    end,
    default = function(job, chosen)
      return cards.is_narrow(job.target) and chosen.layers == 3 and "table" or "prepared"
    end,
    plain = "prepared",
    group = "tile",
  },
  arithmetic.convert_axis("once"),
}

passes.first_axes = table.move(own_axes, 1, #own_axes, #arithmetic_axes + 1, arithmetic_axes)
passes.axes = { passes.first_axes, passes.last_axes }

---@param job Job
---@param variant Variant
---@return table<string, integer|boolean|string>
function passes.constants(job, variant)
  return {
    PRODUCT = has_long_products(job, variant) and "DEVICE_NO_INLINE" or "DEVICE",
    TILE_BITS = ceiling_log2(variant.tile),
    PADDED_ELEMENTS = passes.padded_elements(variant),
    SHARED_PARTS = shared_parts(variant),
    WINDOW_BITS = variant.layers,
    INVERSE = job.problem.direction == "inverse" or job.problem.transposed ~= nil,
    TRANSPOSED = job.problem.transposed ~= nil,
    REVERSAL = job.problem.preset == "binius64",
    SHORT_TWIDDLES = passes.has_short_twiddles(job),
    TWIDDLE_TABLES = arithmetic.has_tables(variant),
    SPARING_PRODUCTS = variant.fixed == "table",
    WORKING_BASIS = arithmetic.working_basis(variant),
    ASYNC_LOADS = variant.load == "async",
    TABULATE_BLOCK = TABULATE_BLOCK,
  }
end

---@param job Job
---@param variant Variant
---@return Entry[]
function passes.entries(job, variant)
  ---@param name string
  ---@return Entry
  local function pass(name)
    return {
      name = name,
      arguments = "Pass",
      block = passes.threads(variant),
      shared_bytes = shared_bytes(job, variant),
      min_blocks = resident_blocks(job, variant),
    }
  end
  local entries = {
    { name = "tabulate", arguments = "Tabulation", block = TABULATE_BLOCK },
    pass("pass_any"),
    variant.twiddles == "stored" and pass("pass_stored") or nil,
  }
  for _, name in ipairs(variant.unroll == "yes" and { "pass_4", "pass_8" } or {}) do
    entries[#entries + 1] = pass(name)
    entries[#entries + 1] = passes.has_short_twiddles(job) and pass(name .. "_short") or nil
  end
  return entries
end

---@param job Job
---@param variant Variant
---@return Work
function passes.work(job, variant)
  local shape = job.shape
  local elements, layers = extent(job)
  local short = variant.short == "yes" and (shape.basis or "standard") == "standard"
  local short_layers = short and math.min(2, layers) or 0
  local extra = variant.passes == "more" and 1 or 0
  local count = fewest_passes(job, variant.tile, variant.width) + extra
  local words = math.ceil(job.field.bytes / 4)
  -- The middle size of team stands for them all.
  local product = arithmetic.has_tables(variant) and "gf_mul_team8_add" or "gf_mul_prepared_add"
  local products = elements / 2 * (layers - short_layers)
  local sparing = variant.fixed == "table" and SPARING_SHARE * products or nil
  local changes = arithmetic.working_basis(variant) and elements or nil
  local window_twiddles = (1 << variant.layers) - 1
  local window_products = variant.layers << variant.layers - 1
  return {
    chained = arithmetic.has_tables(variant) and 1 - window_twiddles / window_products or nil,
    calls = {
      gf_enter = changes,
      gf_leave = changes,
      [product] = products - (sparing or 0),
      gf_mul_team32_sparing_add = sparing,
      gf_mul_short57_add = short and elements / 2 * short_layers or nil,
    },
    bytes = ((shape.size or 1) + elements * (2.0 * count - 1)) * job.field.bytes,
    logic = elements * layers * words * (0.5 + 2.5 / variant.layers),
    seconds = count * LAUNCH_SECONDS,
  }
end

return passes
