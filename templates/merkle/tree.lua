--- The parts of the Merkle kernels that `merkle` and `commit` share.
local tree = {}

local NODE_BLOCK = 512
local OPEN_BLOCK = 128 -- at least two threads for each level of the tallest tree
local BLOCK_BYTES = 64
local LAUNCH_SECONDS = 3e-6

--- Instructions of one compression, and of one of SHA-256's whose schedule is known.
local BLAKE3 = { logic = 456, additions = 336 }
local SHA256 = { logic = 1040, additions = 600 }
local PADDING = { logic = 640, additions = 392 }

---@param job Job
---@return boolean
function tree.is_blake3(job)
  return job.problem.suite:find("blake3", 1, true) ~= nil
end

---@param job Job
---@return boolean
local function is_binius64(job)
  return job.problem.suite:find("^b64") ~= nil
end

---@type Axis
tree.offload = {
  name = "offload",
  about = "the hash's additions go where the compiler likes, or all to the multiply pipe; "
    .. "`scaled` saves a register read in each by scaling the message first",
  values = function(job)
    return tree.is_blake3(job) and { "none", "adds", "scaled" } or { "none", "adds" }
  end,
  default = function(job)
    return tree.is_blake3(job) and "scaled" or "adds"
  end,
  plain = "none",
}

---@type Axis
tree.levels = {
  name = "levels",
  about = "levels of the tree that a block hashes above its own leaves",
  values = { 0, 1, 2 },
  default = function(job)
    return tree.is_blake3(job) and 2 or 0
  end,
  launch = true,
}

---@param job Job
---@param variant Variant
---@param leaf_block integer threads in a block of `merkle_leaves`
---@return table<string, integer|boolean|string>
function tree.constants(job, variant, leaf_block)
  return {
    BLAKE3 = tree.is_blake3(job),
    BINIUS64 = is_binius64(job),
    MULTIPLY_ADDS = variant.offload ~= "none",
    SCALED_WORDS = variant.offload == "scaled",
    UNROLLED_ROUNDS = false,
    LEAF_BLOCK = leaf_block,
    NODE_BLOCK = NODE_BLOCK,
    OPEN_BLOCK = OPEN_BLOCK,
  }
end

---@param leaf_block integer
---@return Entry[]
function tree.entries(leaf_block)
  return {
    { name = "merkle_leaves", arguments = "LeafArguments", block = leaf_block },
    { name = "merkle_nodes", arguments = "NodeArguments", block = NODE_BLOCK },
    { name = "merkle_open", arguments = "OpenArguments", block = OPEN_BLOCK },
    { name = "merkle_multiproof", arguments = "MultiproofArguments", block = OPEN_BLOCK },
  }
end

--- Left to itself, the compiler puts about half of the additions on the logic pipe.
---@param counts { logic: integer, additions: integer }
---@param variant Variant
---@return number
local function logic(counts, variant)
  local additions = variant.offload == "none" and counts.additions / 2 or 0
  return counts.logic + additions
end

---@param job Job
---@param variant Variant
---@param leaves integer
---@param leaf_bytes integer
---@return Work
function tree.work(job, variant, leaves, leaf_bytes)
  local blocks = math.ceil(leaf_bytes / BLOCK_BYTES) + 1 -- a leaf's and a node's
  local per_leaf = blocks * logic(tree.is_blake3(job) and BLAKE3 or SHA256, variant)
  if not tree.is_blake3(job) then
    per_leaf = per_leaf + (is_binius64(job) and 1 or 2) * logic(PADDING, variant)
  end
  return {
    calls = {},
    bytes = leaves * (leaf_bytes + BLOCK_BYTES),
    logic = leaves * per_leaf,
    seconds = 3 * LAUNCH_SECONDS,
  }
end

return tree
