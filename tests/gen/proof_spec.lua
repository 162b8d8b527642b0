local circuit = require("gen.ir.circuit")
local claims = require("gen.arithmetic.claims")
local fields = require("tests.support.fields")
local functions = require("gen.arithmetic.functions")
local library = require("gen.arithmetic.library")
local lookup = require("gen.ir.lookup")
local method = require("gen.arithmetic.method")
local node = require("gen.ir.node")
local sliced = require("gen.arithmetic.sliced")
local teams = require("gen.arithmetic.teams")
local wide = require("gen.arithmetic.wide")

local GF128 = fields.sparse(128, 7, 2, 1, 0).field
local LEAN = { clmul = "clmad", karatsuba = 1, reduce = "hybrid", steps = "cscs" }

--- A function whose result has been through `spoil`, which also gets its parameters.
local function spoiled(name, spoil, field, variant)
  local how = method.new(field or GF128, variant or LEAN)
  local right = assert(functions.find(how, name) or sliced.find(how, name) or teams.find(how, name))
  local function build(_, ...)
    return spoil(right.build(how, ...), ...)
  end
  return library.new(how):build(name, setmetatable({ build = build }, { __index = right }))
end

local function assert_refused(reason, routine)
  assert.error_matches(function()
    claims.prove(routine)
  end, reason)
end

local function plus(word_of)
  return function(result, ...)
    return result + wide.of({ word_of(...) })
  end
end

describe("the proof", function()
  it("refuses a product that is wrong for one pair of bits", function()
    local function one_term(a, b)
      return node.make("clmad_lo", { (a[2] >> 17) & 1, (b[1] >> 40) & 1 })
    end
    assert_refused("gf_mul .* bits 81 and 40 is wrong", spoiled("mul", plus(one_term)))
    assert_refused("bits 81 and 40 is wrong", spoiled("accumulate", plus(function(_, a, b)
      return one_term(a, b)
    end)))
  end)

  it("refuses a table with a wrong entry, or one that needs what its team lacks", function()
    local variant = { clmul = "clmad", karatsuba = 1, reduce = "shift", fixed = "mixed" }
    local function with_table_of(choose)
      return spoiled("mul_team8_add", plus(function(a, r)
        local entry = lookup.entry(3, function(bit)
          return bit == 2 and node.low(choose(a, r)) or 0
        end)
        return node.join(node.make("lookup", { entry, node.high(a[1]) }, 3), node.ZERO)
      end), GF128, variant)
    end
    assert_refused("bits 34 and %d+ is wrong", with_table_of(function(_, r)
      return r[1]
    end))
    assert_refused("its team lacks", with_table_of(function(a)
      return a[2]
    end))
  end)

  it("refuses a product of limbs that is wrong for one pair of bits", function()
    local variant = { clmul = "clmad", convert = "limbs" }
    assert_refused("bits 17 and 40 is wrong", spoiled("mul", plus(function(a, b)
      return node.make("clmad_lo", { (a[1] >> 17) & 1, (b[1] >> 40) & 1 })
    end), fields.tower(64).field, variant))
  end)

  it("refuses an addend that is lost", function()
    assert_refused("bit 63 of c.word", spoiled("mul_add", plus(function(_, _, c)
      return c[1] & (1 << 63)
    end)))
  end)

  it("refuses circuits that are right on a basis, but not bilinear", function()
    assert_refused("not bilinear", spoiled("mul", plus(function(a)
      return node.make("clmad_lo", { a[1], a[2] })
    end)))
    assert_refused("not bilinear", spoiled("square", plus(function(a)
      return a[1] & a[2]
    end)))
  end)

  it("refuses a stray factor or constant", function()
    assert_refused("mixes factors and products", spoiled("mul", plus(function(a)
      return a[1]
    end)))
    assert_refused("a constant is added", spoiled("mul", function(result)
      local low = node.make("clmad_lo", { result[1], node.constant(3), node.constant(1) })
      return wide.of({ low, result[2] })
    end))
  end)

  it("refuses a bit at the degree", function()
    local field = fields.sparse(13, 4, 3, 1, 0).field
    assert_refused("is wrong", spoiled("mul", function(result)
      return wide.of({ result[1] ~ ((result[1] & 1) << 13) })
    end, field, { clmul = "clmad", reduce = "fold" }))
  end)

  it("refuses integer multiplies whose holes are too narrow", function()
    local function with_two_classes(_, a, b)
      local product = node.ZERO
      for i = 0, 1 do
        for j = 0, 1 do
          local x, y = node.low(a[1]) & (0x55 << i), node.low(b[1]) & (0x55 << j)
          product = product ~ (node.make("imad", { x, y }) & (0x5555 << (i + j) % 2))
        end
      end
      return wide.of({ product, node.ZERO })
    end
    local variant = { clmul = "imad", reduce = "shift" }
    assert_refused("a carry", spoiled("clmul_8x8", with_two_classes, GF128, variant))
  end)

  it("believes no promise that would hide a carry", function()
    local function with_false_promise(_, a, b)
      local x, y = node.promise(node.low(a[1]), 1), node.low(b[1])
      return wide.of({ node.make("imad", { x, y }), node.ZERO })
    end
    local variant = { clmul = "imad", reduce = "shift" }
    assert_refused("a carry", spoiled("clmul_8x8", with_false_promise, GF128, variant))
  end)

  it("believes no promise that would narrow a subroutine", function()
    local a, b = node.input("a", -1), node.input("b", 0xffff)
    local call = node.make("call_lo", { node.promise(a, 0xff), b })
    assert.equal("clmul_64x16", functions.subroutine(call))
  end)

  it("refuses a bit-sliced circuit that is right in the lowest lane alone", function()
    local field = fields.sparse(5, 2, 0).field
    assert_refused("lanes", spoiled("mul_sliced", function(result)
      return result + wide.of({ result[1] << 1 })
    end, field, { clmul = "bitslice" }))
  end)

  it("refuses what C would read otherwise than the IR", function()
    assert_refused("too wide", spoiled("mul", function(result)
      return wide.of({ node.join(result[1], node.ZERO), result[2] })
    end))
    assert_refused("number of words", spoiled("product", function(result)
      return result:first(#result - 1)
    end))
  end)

  it("refuses the lean products with any one term of a sum left out", function()
    for _, name in ipairs({ "mul_add", "mul_prepared" }) do
      local routine = library.new(method.new(GF128, LEAN)):routine(name)
      local right = routine.outputs
      claims.prove(routine)
      for _, word in ipairs((circuit.order(right))) do
        routine.outputs = circuit.rewrite(right, {
          xor = function(sum)
            return sum == word and node.sum({ table.unpack(sum, 2) }) or nil
          end,
        })
        if word.operation == "xor" then
          assert_refused("fails its proof", routine)
        end
      end
    end
  end)
end)
