local cards = require("gen.cards")
local cost = require("gen.cost")
local jobs = require("gen.job")
local space = require("gen.space")

local function job_on(name, operation)
  local card = cards.named(name)
  return jobs.new({
    template_path = ("templates/elementwise/%s.lua"):format(operation or "mulchain"),
    problem = "field=gf128",
    facts = "modulus=0x100000000000000000000000000000087,chain=256",
    shape = "size=4194304",
    target = {
      name = name,
      capability = card.capability,
      sm_count = card.sm_count,
      max_shared_bytes = 99 * 1024,
    },
  })
end

local function predict(job, hint)
  hint.clmul = "clmad"
  return cost.predict(job, space.complete(job, {}, hint).variant)
end

describe("the cost model", function()
  local recipe = { karatsuba = 1, reduce = "shift" }
  local shifts = { karatsuba = 0, reduce = "shift" }
  local folds = { karatsuba = 0, reduce = "fold" }

  it("gives the order reported on an RTX 5090: 139, 103 and 68 G/s", function()
    local job = job_on("RTX 5090")
    assert.is_true(predict(job, recipe).seconds < predict(job, shifts).seconds)
    assert.is_true(predict(job, shifts).seconds < predict(job, folds).seconds)
    assert.equal("clmad", predict(job, recipe).limit)
  end)

  it("reverses that order on an H200", function()
    local job = job_on("H200")
    assert.is_true(predict(job, recipe).seconds > predict(job, shifts).seconds)
    assert.is_true(predict(job, shifts).seconds > predict(job, folds).seconds)
    assert.equal("logic", predict(job, recipe).limit)
  end)

  it("prefers less arithmetic where memory is the limit", function()
    local job = job_on("H200", "mul")
    local light, heavy = predict(job, folds), predict(job, recipe)
    assert.equal("memory", heavy.limit)
    assert.is_true(light.seconds < heavy.seconds)
    assert.is_true(heavy.seconds < 1.05 * heavy.busy.memory)
  end)

  it("prefers imad to bit-slicing where that spills", function()
    for _, operation in ipairs({ "mul", "mulchain" }) do
      local pinned = { clmul = { imad = true, lop3 = true, bitslice = true } }
      assert.equal("imad", space.complete(job_on("H200", operation), pinned).variant.clmul)
    end
  end)

  it("finds short integer multiplies as fast as logic", function()
    local demand = { clmad = 0, logic = 64, imad = 64, short_imad = 64, bytes = 0, seconds = 0 }
    demand.shuffle = 0
    local busy = cost.on_card(cards.named("H200"), demand).busy
    assert.near(1, busy.imad / busy.logic, 1e-9)
  end)

  it("lets a chain add a factor's halves once for two products, half of the time", function()
    local job, work = job_on("H200"), { calls = { gf_mul = 2 }, bytes = 0 }
    work.chained = job.template.work(job, {}).chained
    local function logic(karatsuba)
      local variant = { clmul = "clmad", karatsuba = karatsuba, reduce = "fold" }
      return cost.demand(job, variant, work).logic
    end
    local schoolbook, split = logic(0), logic(1)
    work.chained = nil
    assert.same({ schoolbook, split + 2 }, { logic(0), logic(1) })
  end)

  it("finds an RTX 5090's encoder bound by clmad, and faster with more tables", function()
    local job = jobs.new({
      template_path = "templates/ntt/passes.lua",
      problem = "field=gf128,preset=flock",
      facts = "modulus=0x100000000000000000000000000000087",
      shape = "size=16777216,lanes=32,log_inv_rate=1",
      target = job_on("RTX 5090").target,
    })
    local tables, mixed = predict(job, { fixed = "table" }), predict(job, { fixed = "mixed" })
    assert.equal("clmad", tables.limit)
    assert.is_true(tables.seconds < 0.97 * mixed.seconds)
    assert.is_true(mixed.seconds < predict(job, { fixed = "prepared" }).seconds)
  end)

  it("finds what limits occupancy", function()
    local card, entry = cards.named("H200"), { block = 256 }
    assert.equal(1, cost.occupancy(card, entry, "all", 32))
    assert.equal(0.75, cost.occupancy(card, entry, "all", 33))
    assert.equal(0.25, cost.occupancy(card, entry, 2, 32))
    assert.equal(0.375, cost.occupancy(card, { block = 256, shared_bytes = 65536 }, "all", 32))
  end)
end)

describe("the table of cards", function()
  local function rates(name, capability, sm_count)
    return cards.of({ name = name, capability = capability, sm_count = sm_count })
  end

  it("knows a card by whole words of the driver's name", function()
    assert.equal("A100", rates("NVIDIA A100-SXM4-80GB", 80, 108).name)
    assert.is_nil(cards.named("NVIDIA RTX A1000"))
  end)

  it("gives an unknown card the pipes of its kind, and its own number of SMs", function()
    local card = rates("NVIDIA L4", 89, 58)
    assert.equal(cards.named("RTX 4090").clmad, card.clmad)
    assert.equal(58, card.sm_count)
    assert.equal(32, rates("NVIDIA H800", 90, 132).clmad)
    assert.equal(29, rates("NVIDIA GB200", 100, 148).clmad)
    assert.equal(2, rates("NVIDIA GB300", 103, 148).clmad)
    assert.equal(1024, rates("NVIDIA GeForce RTX 2080", 75, 46).sm_threads)
  end)

  it("knows which cards are narrow", function()
    local narrow = {}
    for _, card in ipairs(cards.known) do
      local target = { name = "NVIDIA " .. card.name, capability = card.capability, sm_count = 0 }
      narrow[#narrow + 1] = cards.is_narrow(target) and card.name or nil
    end
    assert.same(
      { "RTX 3090", "RTX 4090", "RTX 5090", "RTX PRO 6000", "L40S", "H20", "B300", "T4" },
      narrow
    )
    assert.is_false(cards.is_narrow({ name = "host: a CPU", capability = 0, sm_count = 3 }))
  end)

  it("believes a card that is present", function()
    local target = { name = "New", capability = 90, sm_count = 8, narrow = true, sm_mhz = 1500 }
    target.sm_threads, target.sm_shared_bytes = 1024, 65536
    local card = cards.of(target)
    assert.same(
      { 2, 1.5e9, 1024, 65536 },
      { card.clmad, card.hertz, card.sm_threads, card.sm_shared_bytes }
    )
    local slow = { name = "H100", capability = 90, sm_count = 8, clmad_rate = 3 }
    assert.is_true(cards.is_narrow(slow))
  end)

  it("finds a card by its whole name before part of another's", function()
    assert.equal("RTX 5090", cards.find("rtx50").name)
    for typed, name in pairs({ h20 = "H20", H200 = "H200", ["5090"] = "RTX 5090", l40 = "L40S" }) do
      assert.equal(name, cards.find(typed).name)
    end
  end)
end)
