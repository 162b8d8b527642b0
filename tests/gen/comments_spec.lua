local comments = require("gen.comments")

describe("C without comments", function()
  local strip = comments.strip_c

  it("is the same whatever comments and blank lines are added", function()
    local plain = strip('#define A 1\nint a = f("x", b / c);\n')
    assert.equal(plain, strip('/* it\'s\n "a" */\n\n#define A 1 // one\n  int a = f("x", b / c);'))
    assert.equal(plain, strip('#define A /* a\n */ \\\n 1\nint/**/a = f("x", /*/ */ b / c); // "'))
  end)

  it("keeps all that the compiler reads", function()
    for _, pair in ipairs({
      { 'f("/* a */");', 'f("/* b */");' },
      { 'f("\\" // a");', 'f("\\" // b");' },
      { 'f(\'"\', "// a");', 'f(\'"\', "// b");' },
      { 'f("a  b");', 'f("a b");' },
      { "a/**/b", "ab" },
      { "#define A\nb", "#define A b" },
      { "#define A \\\n\nb", "#define A \\\nb" },
      { "// a \\\nb", "// a\nb" },
    }) do
      assert.not_equal(strip(pair[1]), strip(pair[2]))
    end
  end)
end)

describe("Lua without comments", function()
  local strip = comments.strip_lua

  it("is the same whatever comments are added", function()
    local text = "--- it's\nlocal a --[==[ ]] \n ]==] = b[1] - 2 -- \"\n"
    assert.equal(strip("local a = b[1] - 2"), strip(text))
  end)

  it("compiles to what the text did", function()
    local text = [===[return "-- a", '\'--', [[ -- b  ]], [=[]] --]=], "\z
      -- c", 1 - -1 -- d]===]
    assert.same({ load(text)() }, { load(strip(text))() })
  end)
end)
