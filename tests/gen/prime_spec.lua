local Library = require("gen.prime.library")
local Method = require("gen.prime.method")
local big = require("gen.prime.big")
local integer = require("gen.prime.integer")
local prime_field = require("gen.prime.field")
local reductions = require("gen.prime.reductions")

local function field_of(prime, two_adicity, root, form_bits)
  return prime_field.from_facts({
    field = prime,
    prime = prime,
    two_adicity = two_adicity or 1,
    root = root or ("0x%x"):format(tonumber(prime) - 1),
    form_bits = form_bits or 0,
  })
end

local GOLDILOCKS = field_of("0xffffffff00000001", 32, "0x185629dcda58878c")
local BABYBEAR = field_of("0x78000001", 27, "0x1a427a41")

local FIELDS = {
  GOLDILOCKS,
  BABYBEAR,
  field_of("0x78000001", 27, "0x1a427a41", 32),
  field_of("0x7fffffff"),
  field_of("0x3"),
  field_of("0x11", 4, "0x3"),
  field_of("0xfffffffb"),
  field_of("0x10000000f"),
  field_of("0x1fffffffffffffff"),
  field_of("0xffffffffffffffc5"),
}

local NAMES = "canonical add sub mul mul_add square product accumulate unreduced_add reduce "
  .. "reduce_add prepare mul_prepared mul_prepared_add tighten lazy mul_lazy mul_loose dft2 dft8"

local function prove(library, name)
  return library:proved_statements(library:routine(name))
end

describe("big integers", function()
  it("agree with Lua's where those do not overflow", function()
    for _, a in ipairs({ 0, 1, -1, 65535, 65536, -65536, -65537, 0x7fffffff, -0x12345678 }) do
      for _, b in ipairs({ 1, 3, 65536, 0x7ffffffe }) do
        assert.is_true(big.of(a) * b - b == big.of(a * b - b))
        assert.is_true(big.of(a) << 70 >> 75 == big.of(a // 32))
        assert.is_true((big.of(math.abs(a)) << 99) // (big.of(b) << 99) == big.of(math.abs(a) // b))
        assert.equal(a < b, big.of(a) < b)
        assert.equal(a & 0xffffffff, big.of(a):word(1))
      end
    end
  end)
end)

describe("a prime field's circuits", function()
  for _, field in ipairs(FIELDS) do
    it("are proved modulo " .. field.name, function()
      for _, reduction in ipairs(reductions.ALL) do
        if not reduction.suits or reduction.suits(field) then
          local library = Library.new(field, { reduce = reduction.name })
          for name in NAMES:gmatch("%S+") do
            local is_absent = name == "dft8" and field.two_adicity < 3
            assert.is_true(is_absent or #prove(library, name) > 0)
          end
        end
      end
    end)
  end

  it("need no product for a short transform in Goldilocks", function()
    local library = Library.new(GOLDILOCKS, { reduce = "solinas", adds = "logic" })
    assert.is_nil(table.concat(prove(library, "dft32")):find("multiply"))
  end)

  local function assert_refused(reason, field, reduce, plant)
    local library = Library.new(field, { reduce = reduce })
    plant(library.method)
    assert.error_matches(function()
      prove(library, "mul")
    end, reason)
  end

  it("are refused without their last correction", function()
    for _, reduce in ipairs({ "montgomery", "barrett", "solinas" }) do
      local field = reduce == "solinas" and GOLDILOCKS or BABYBEAR
      assert_refused("out of range", field, reduce, function(method)
        function method:canonical(x)
          return self:settle(x, self.field.prime * 2)
        end
      end)
    end
  end)

  it("are refused if a correction is by the wrong amount", function()
    assert_refused("not congruent", BABYBEAR, "montgomery", function(method)
      function method:canonical(x)
        return (Method.canonical(self, x) - big.of(1)):lift(self.field.prime)
      end
    end)
  end)

  it("are refused if a word is dropped", function()
    assert_refused("not congruent", GOLDILOCKS, "solinas", function(method)
      function method:reduce(x)
        return Method.reduce(self, x:low(96), 0)
      end
    end)
  end)

  it("are refused if Montgomery's division is not exact", function()
    local wrong = setmetatable({ cancelling = BABYBEAR.cancelling + 2 }, { __index = BABYBEAR })
    assert_refused("remainder", wrong, "montgomery", function() end)
  end)

  it("give a sum the word that its carry needs", function()
    local word = integer.input(big.of(0), big.power(32) - 1)
    assert.same({ 1, 2, 2 }, { word:width(), (word + word):width(), (word - word):width() })
  end)
end)
