local arithmetic = require("gen.arithmetic")
local fields = require("tests.support.fields")
local pins = require("gen.pins")
local settings = require("gen.settings")
local space = require("gen.space")

local GF128 = fields.sparse(128, 7, 2, 1, 0)
local LEAN = "clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscs"

local PRODUCTS =
  { "gf_mul_add", "gf_square", "gf_mul_short3_add", "gf_mul_short20_add", "gf_mul_short70_add" }
local SUMS = { "gf_accumulate", "gf_reduce_add", "gf_mul_prepared_add", "gf_partial_accumulate" }

local function cost(variant, name, job)
  local counts = arithmetic.counts(job or GF128, settings.parse(variant), name)
  return { counts.clmad, counts.logic }
end

local function text(variant, ...)
  return arithmetic.emit(GF128, settings.parse(variant), { ... })
end

--- Nothing is emitted unless its proof passes.
local function assert_proved(job, variant, names)
  local emitted = arithmetic.emit(job, variant, names)
  for _, name in ipairs(names) do
    assert.matches(" " .. name .. "(", emitted, 1, true)
  end
end

describe("gf128", function()
  it("has the lean products", function()
    assert.same({ 8, 13 }, cost(LEAN, "gf_mul"))
    assert.same({ 9, 9 }, cost("clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscc", "gf_mul"))
    assert.same({ 10, 6 }, cost("clmul=clmad,karatsuba=1,reduce=fold", "gf_mul"))
    assert.same({ 12, 0 }, cost("clmul=clmad,karatsuba=0,reduce=fold", "gf_mul_add"))
  end)

  it("defers a Karatsuba sum in five accumulators", function()
    assert.same({ 6, 4 }, cost(LEAN, "gf_accumulate"))
    assert.matches("u64 word%[5%];\n} Unreduced;", text(LEAN, "gf_accumulate"))
  end)

  it("has cheaper prepared and short products", function()
    assert.same({ 6, 7 }, cost(LEAN, "gf_mul_prepared"))
    assert.same({ 6, 2 }, cost(LEAN, "gf_partial_accumulate"))
    assert.same({ 5, 0 }, cost(LEAN, "gf_mul_short57_add"))
  end)

  it("spares clmad by masks for a tiny factor, and by tables for a shared one", function()
    local sparing = "clmul=clmad,karatsuba=1,reduce=shift,fixed=table"
    assert.equal(0, cost(sparing, "gf_mul_short3_add")[1])
    local counts = { team4 = { 4, 48 }, team8 = { 4, 33 }, team32 = { 4, 21 } }
    counts.team32_sparing = { 2, 42 }
    for team, expected in pairs(counts) do
      local name = ("gf_mul_%s_add"):format(team)
      local _, shuffles = text(sparing, name):gsub("shuffle_in_team", "")
      assert.same(expected, { cost(sparing, name)[1], shuffles })
    end
  end)
end)

describe("other fields", function()
  it("need one clmad a product up to degree 32", function()
    local job = fields.sparse(32, 7, 3, 2, 0)
    assert.same({ 1, 0 }, cost("clmul=clmad,reduce=fold", "gf_accumulate", job))
  end)

  it("need six products of words for three words", function()
    local job = fields.sparse(192, 7, 2, 1, 0)
    assert.equal(12, cost("clmul=clmad,karatsuba=2,reduce=shift", "gf_mul", job)[1])
  end)
end)

describe("the text", function()
  it("is the same for equal circuits", function()
    local fold = text("clmul=clmad,karatsuba=1,reduce=fold", "gf_accumulate")
    assert.equal(fold, text(LEAN, "gf_accumulate"))
  end)

  it("holds what is named and what that needs, and ignores other names", function()
    local inverse = text(LEAN, "gf_inverse", "gf_of_a_kernel", "gf_mul_short0_add")
    assert.matches("Element gf_mul%(.*Element gf_square%(.*Element gf_inverse%(", inverse)
    assert.not_matches("Unreduced", inverse)
    assert.not_matches("short", inverse)
  end)

  it("ignores names that only look like a field function's", function()
    local names = { "gf_clmul_0x0", "gf_clmul_999x8", "gf_to_tower_packed", "gf_mul_packed", "gf_" }
    local variant = { clmul = "imad", karatsuba = 0, reduce = "shift" }
    assert.not_matches("DEVICE", arithmetic.emit(fields.tower(64), variant, names))
  end)

  it("states each function's contract and counts", function()
    assert.matches("/* Returns a b. 8 clmad, 13 logic. */", text(LEAN, "gf_mul"), 1, true)
  end)

  it("has no clmad unless the variant does", function()
    assert.not_matches("clmad_", text("clmul=imad,karatsuba=1,reduce=barrett", table.unpack(SUMS)))
  end)
end)

describe("the axes", function()
  it("apply a default only where it fits", function()
    local axes = arithmetic.axes({ defaults = { clmul = "clmad", reduce = "fold" } })
    local without_clmad = { field = GF128.field, target = { clmad_obstacle = "too old" } }
    assert.equal("clmad", axes[1].default(GF128, {}))
    assert.is_nil(axes[1].default(without_clmad, {}))
    assert.equal("fold", axes[3].default(GF128, { clmul = "clmad" }))
    assert.is_nil(axes[3].default(GF128, { clmul = "imad" }))
  end)

  local function completed(job, pinned, hint)
    local template = { axes = arithmetic.axes() }
    function template.entries()
      return {}
    end
    function template.work()
      return { calls = { gf_mul = 1 }, bytes = 0 }
    end
    local target = { name = "NVIDIA H200", capability = 90, sm_count = 132 }
    job = { field = job.field, template = template, problem = {}, shape = {}, target = target }
    return space.complete(job, pins.parse(job, pinned), hint).variant
  end

  it("take any word of steps as a pin or a hint, though few are searched", function()
    for number = 0, 15 do
      local steps = ""
      for bit = 0, 3 do
        steps = steps .. (number >> bit & 1 == 0 and "c" or "s")
      end
      local variant = completed(GF128, "steps=" .. steps)
      assert.equal(steps, variant.steps)
      assert.same(variant, completed(GF128, nil, variant))
      assert_proved(GF128, variant, { "gf_mul", "gf_mul_prepared" })
    end
  end)

  it("refuse steps of the wrong length or letters", function()
    for _, steps in ipairs({ "cs", "cscsc", "csxs", "1234" }) do
      local _, failure = pcall(completed, GF128, "steps=" .. steps)
      assert.matches("cscc, cscs, sscs, or any word of as many letters", failure.message)
    end
  end)

  it("search no shifts for a large dense modulus, but take them as a pin", function()
    math.randomseed(4)
    local job = fields.dense(320)
    assert.same({ "fold", "barrett" }, arithmetic.axes()[3].values(job, { clmul = "clmad" }))
    assert_proved(job, completed(job, "reduce=shift,clmul=clmad,karatsuba=0"), { "gf_square" })
  end)

  it("stay few for the largest field", function()
    assert.is_true(#fields.variants(fields.sparse(1024, 19, 6, 1, 0)) <= 50)
  end)
end)

describe("the proof passes", function()
  before_each(function()
    math.randomseed(4)
  end)

  it("for every variant of gf128 and of small fields", function()
    for _, variant in ipairs(fields.variants(GF128)) do
      assert_proved(GF128, variant, PRODUCTS)
    end
    for _, job in ipairs({ fields.dense(2), fields.dense(8), fields.dense(11), fields.tower(8) }) do
      for _, variant in ipairs(fields.variants(job, { packed = true })) do
        assert_proved(job, variant, { "gf_mul_packed", "gf_square_packed", "gf_mul_prepared" })
      end
    end
  end)

  it("for dense moduli on both sides of word boundaries", function()
    for _, degree in ipairs({ 3, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 192, 193, 257 }) do
      local job = fields.dense(degree)
      local variants = fields.variants(job)
      assert_proved(job, variants[math.random(#variants)], PRODUCTS)
      assert_proved(job, variants[math.random(#variants)], SUMS)
    end
  end)

  it("for trinomials of every number of words, at full depth", function()
    for words = 1, 16 do
      local degree = 64 * words - math.random(0, 1) * math.random(62)
      local job = fields.sparse(degree, math.random(degree // 2), 0)
      local depths = arithmetic.axes()[2].values(job, {})
      local variant = { clmul = "clmad", karatsuba = depths[#depths] }
      variant.reduce = ({ "shift", "barrett", "fold" })[words % 3 + 1]
      assert_proved(job, variant, { "gf_mul" })
    end
  end)

  it("for bit-sliced products", function()
    for _, job in ipairs({ fields.dense(13), fields.dense(67), fields.tower(128) }) do
      assert_proved(job, { clmul = "bitslice" }, { "gf_mul_sliced" })
    end
  end)
end)
