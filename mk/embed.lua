--- Writes the C table of embedded files (see base/embedded.h) to standard output.
--- Usage: lua mk/embed.lua FILE...

local comments = dofile("gen/comments.lua")

local paths = { ... }
table.sort(paths)

---@type table<string, string>, table<string, string>
local texts, meanings = {}, {}
for _, path in ipairs(paths) do
  local file <close> = assert(io.open(path, "rb"))
  texts[path] = file:read("a")
  if path:find("^gen/") or path:find("^templates/") then
    meanings[path] = (path:find("%.lua$") and comments.strip_lua or comments.strip_c)(texts[path])
  end
end

--- Adds a file to `reached`, with every template file that it names or requires.
---@param path string
---@param reached table<string, boolean>
local function reach(path, reached)
  if reached[path] or not meanings[path] then
    return
  end
  reached[path] = true
  for name in meanings[path]:gmatch('"(templates[./][%w_./]+)"') do
    reach(name, reached)
    reach(name:gsub("%.", "/") .. ".lua", reached)
  end
end

--- Whether a file is included through the folders "prelude" and "field".
---@param path string
---@return boolean
local function is_chosen_by_generator(path)
  local folder = path:match("^templates/(%a+)/")
  return folder == "prelude" or folder == "binary" or folder == "prime"
end

--- The hash of everything that can change a template's source. Comments cannot.
---@param template string
---@return string
local function recipe(template)
  local reached = {}
  reach(template, reached)
  local inputs_path = os.tmpname()
  local inputs = assert(io.open(inputs_path, "wb"))
  for _, path in ipairs(paths) do
    if reached[path] or path:find("^gen/") or is_chosen_by_generator(path) then
      assert(inputs:write(path, "\0", meanings[path], "\0"))
    end
  end
  assert(inputs:close())
  local pipe <close> = assert(io.popen("sha256sum <" .. inputs_path))
  local hash = pipe:read("a"):match("^%x+")
  os.remove(inputs_path)
  return (assert(hash, "sha256sum gave no hash"))
end

--- A C string literal with a line for each line of the text.
---@param text string
---@return string
local function literal(text)
  local escaped = text:gsub('[%c\\"?\128-\255]', function(character)
    return character == "\n" and '\\n"\n"' or ("\\%03o"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

print('#include "base/embedded.h"')
print("const EmbeddedFile EMBEDDED_FILES[] = {")
for _, path in ipairs(paths) do
  local hash = path:find("^templates/.*%.lua$") and literal(recipe(path)) or "NULL"
  local text = texts[path]
  local row = ("{%s,\n%s,\n%d, %s},"):format(literal(path), literal(text), #text, hash)
  print(path:find("^tuner/") and "#ifdef FOR_COMMAND\n" .. row .. "\n#endif" or row)
end
print("};")
print("const size_t EMBEDDED_FILE_COUNT = sizeof EMBEDDED_FILES / sizeof *EMBEDDED_FILES;")
