local pins = require("gen.pins")
local settings = require("gen.settings")
local space = require("gen.space")

-- Larger tiles are predicted to be faster, and the largest does not fit.
local template = {
  axes = {
    {
      {
        name = "method",
        values = { "fast", "slow" },
        plain = "slow",
        group = "how",
        obstacle = function(job, value)
          return value == "fast" and job.target.clmad_obstacle or nil
        end,
      },
      {
        name = "depth",
        group = "how",
        default = 2,
        values = function(_, chosen)
          return chosen.method == "fast" and { 1, 2 } or {}
        end,
      },
    },
    { name = "tile", values = { 1, 2, 4, 8 }, default = 2 },
  },
  forbid = function(_, variant)
    return variant.depth == 1 and variant.tile == 2 and "depth 1 cannot halve" or nil
  end,
  entries = function(_, variant)
    return { { name = "kernel", block = 32, shared_bytes = 1000 * variant.tile } }
  end,
  work = function(_, variant)
    return { calls = {}, bytes = (variant.method == "fast" and 1e6 or 1e9) / variant.tile }
  end,
}

local function job_with(obstacle)
  local target = { name = "NVIDIA H200", capability = 90, sm_count = 132, max_shared_bytes = 4000 }
  target.clmad_obstacle = obstacle
  return { template = template, problem = {}, shape = {}, target = target }
end

local job = job_with(nil)

local function complete(text, hint, on)
  on = on or job
  return space.complete(on, pins.parse(on, text), hint and settings.parse(hint)).text
end

local function texts(ranked)
  local list = {}
  for index, item in ipairs(ranked) do
    list[index] = item.text
  end
  return list
end

local function assert_refused(status, part, ...)
  local succeeded, failure = pcall(complete, ...)
  assert.is_false(succeeded)
  assert.equal(status, failure.status)
  assert.matches(part, failure.message, 1, true)
end

describe("completing a variant", function()
  it("takes defaults, and the cost model's pick where there is none", function()
    assert.equal("method=fast,depth=2,tile=2", complete(nil))
  end)

  it("follows a hint, except in a group that the pins overrule", function()
    assert.equal("method=fast,depth=1,tile=4", complete("", "method=fast,depth=1,tile=4"))
    assert.equal("method=fast,depth=2,tile=4", complete("depth=2", "method=slow,tile=4"))
  end)

  it("moves to the nearest value that fits", function()
    assert.equal("method=fast,depth=1,tile=1", complete("depth=1"))
    assert.equal("method=slow,tile=4", complete(nil, "method=slow,tile=8"))
  end)

  it("avoids what the target cannot run", function()
    assert.equal("method=slow,tile=2", complete(nil, "method=fast,depth=1", job_with("too old")))
  end)

  it("has a plain form", function()
    assert.equal("method=slow,tile=2", space.plain(job).text)
  end)
end)

describe("pins", function()
  it("are refused with the valid choices", function()
    assert_refused("argument", "choose from method, depth, tile", "tiles=1")
    assert_refused("argument", "no value '3' here: choose from 1, 2", "depth=1|3")
    assert_refused("argument", "no value ''", "tile=1|")
    assert_refused("argument", "no value '01'", "tile=01")
    assert_refused("argument", "axis=value", "tile")
    assert_refused("argument", "tile twice", "tile=1,tile=2")
    assert_refused("argument", "'%s'", "%s")
  end)

  it("find a value that needs a late choice of the first of many axes", function()
    local many = {}
    for index = 1, 20 do
      many[index] = { name = "a" .. index, values = { 1, 2, 3 } }
    end
    many[10].values = function(_, chosen)
      return chosen.a1 == 3 and { 7 } or { 1, 2 }
    end
    many[21] = {
      name = "last",
      values = function(_, chosen)
        return chosen.a10 == 7 and chosen.a15 == 2 and { "on" } or {}
      end,
    }
    local wide = job_with(nil)
    wide.template = setmetatable({ axes = many }, { __index = template })
    many[22] = template.axes[2]
    for _, axis in ipairs(many) do
      axis.default = axis.default or 1
    end
    assert.matches("^a1=3,.*,a10=7,.*,a15=2,.*,last=on", complete("last=on", nil, wide))
    assert_refused("argument", "no value 'off' here: choose from on", "last=off", nil, wide)
  end)

  it("that conflict are not blamed on a choice that the user left open", function()
    local late = job_with(nil)
    late.template = setmetatable({
      axes = {
        { name = "method", values = { "slow", "fast" }, default = "slow" },
        { name = "idle", values = { 1, 2 }, default = 1 },
        template.axes[2],
        {
          name = "depth",
          values = function(_, chosen)
            return chosen.method == "fast" and chosen.tile ~= 4 and { 1, 2 } or {}
          end,
        },
      },
    }, { __index = template })
    assert_refused("argument", "depth 1 cannot halve", "depth=1,tile=2", nil, late)
    assert_refused("argument", "with method=fast,tile=4, depth does", "depth=1,tile=4", nil, late)
  end)

  it("that conflict are refused with the reason", function()
    assert_refused("argument", "depth does not apply", "method=slow,depth=1")
    assert_refused("argument", "depth 1 cannot halve", "depth=1,tile=2")
  end)

  it("that the target cannot run are unsupported", function()
    assert_refused("unsupported", "8000 bytes of shared memory", "tile=8")
    assert_refused("unsupported", "too old", "method=fast", nil, job_with("too old"))
  end)
end)

describe("the space", function()
  it("is listed fastest first, or not at all past a limit", function()
    local pinned = pins.parse(job, "method=slow,tile=1|4|8")
    assert.same({ "method=slow,tile=4", "method=slow,tile=1" }, texts(space.enumerate(job, pinned)))
    assert.equal(8, #space.enumerate(job, {}, 8))
    assert.same({}, space.enumerate(job, {}, 7))
  end)

  it("has neighbours that differ in one group", function()
    local neighbours = texts(space.neighbours(job, {}, settings.parse("method=slow,tile=4")))
    table.sort(neighbours)
    assert.same({
      "method=fast,depth=1,tile=4",
      "method=fast,depth=2,tile=4",
      "method=slow,tile=1",
      "method=slow,tile=2",
    }, neighbours)
  end)
end)
