--- Writes the C table of embedded files (see base/embedded.h) to standard output.
--- Usage: lua embed.lua FILE...

local paths = { ... }
table.sort(paths)

---@type table<string, string>
local texts = {}
for _, path in ipairs(paths) do
  local file = assert(io.open(path, "rb"))
  texts[path] = file:read("a")
  file:close()
end

--- Adds a file to `reached`, with every template file that it names or requires.
---@param path string
---@param reached table<string, boolean>
local function reach(path, reached)
  if reached[path] or not texts[path] then
    return
  end
  reached[path] = true
  for name in texts[path]:gmatch('"(templates[./][%w_./]+)"') do
    reach(name, reached)
    reach(name:gsub("%.", "/") .. ".lua", reached)
  end
end

--- The hash of everything that can change a template's source.
---@param template string
---@return string
local function recipe(template)
  local reached = {}
  reach(template, reached)
  local inputs = {}
  for _, path in ipairs(paths) do
    if reached[path] or path:find("^gen/") or path:find("^templates/prelude/") then
      inputs[#inputs + 1] = path
    end
  end
  local pipe = assert(io.popen("sha256sum " .. table.concat(inputs, " ") .. " | sha256sum"))
  local hash = assert(pipe:read("a"):match("^%x+"), "sha256sum gave no hash")
  pipe:close()
  return hash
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
  print(("{%s,\n%s,\n%d, %s},"):format(literal(path), literal(texts[path]), #texts[path], hash))
end
print("};")
print(("const size_t EMBEDDED_FILE_COUNT = %d;"):format(#paths))
