local expression = require("gen.expression")

local FIELD = { words = 2 }

local function read(program)
  return expression.read({ field = FIELD, problem = { program = program } })
end

local function calls(program)
  return expression.value_function("f", FIELD, (read(program))).calls
end

describe("an expression's function", function()
  it("reduces a sum of products once", function()
    local expected = { gf_product = 1, gf_accumulate = 1, gf_reduce_add = 1 }
    assert.same(expected, calls("v0 v1 * v2 v3 * + v4 +"))
    assert.same({ gf_mul_add = 1 }, calls("v0 v1 * v2 +"))
  end)

  it("computes a shared part once, whichever way round it is written", function()
    local expected = { gf_mul = 1, gf_product = 1, gf_accumulate = 1, gf_reduce = 1 }
    assert.same(expected, calls("v0 v1 * v2 * v1 v0 * v3 * +"))
  end)

  it("raises to powers by squaring", function()
    assert.same({ gf_square = 7, gf_mul = 7 }, calls("v0 ^255"))
  end)

  it("never multiplies by 0 or 1, however they are disguised", function()
    local programs =
      { "v0 0x1 *", "v0 0x0 *", "v0 v1 ^0 *", "v0 0x3 0x2 + *", "v1 0x1 + v1 + v0 *" }
    for _, program in ipairs(programs) do
      assert.same({}, calls(program))
    end
  end)

  it("hides constants from the compiler, low word first", function()
    local source = expression.value_function("f", FIELD, (read("v0 0x10000000000000005 *"))).source
    assert.truthy(source:find("OPAQUE_TABLE.*{{0x0*5ULL, 0x1ULL}}"))
  end)

  it("leaves a sum's products unreduced", function()
    local written = expression.sum_function("f", FIELD, (read("v0 v1 * v2 * v3 +")))
    assert.same({ gf_mul = 1, gf_accumulate = 1, gf_add = 1 }, written.calls)
  end)
end)

describe("the leading terms", function()
  it("are those of the degree asked for", function()
    local whole, graph = read("v0 0x1 + v1 v2 + * 0x7 * v3 +")
    assert.equal(graph:read("v0 v1 v2 + * 0x7 *"), graph:leading(whole, 2))
  end)

  it("are zero where the written ones cancel", function()
    local whole, graph = read("v0 v1 * v1 v0 * + v0 +")
    assert.equal("0", graph:leading(whole, 2).digits)
  end)
end)
