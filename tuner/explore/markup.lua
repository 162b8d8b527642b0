--- HTML and SVG elements. Attribute values and text are always escaped, so text stays text.

local settings = require("gen.settings")

local markup = {}

--- Finished markup, which a string never passes for.
---@class Markup
---@field source string

local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param value string|number
---@return string
local function escape(value)
  if math.type(value) == "float" then
    return ("%.1f"):format(value)
  end
  return (tostring(value):gsub('[&<>"]', ESCAPES))
end

--- An element. The named members of `content` are its attributes, and the list is its children.
---@param name string
---@param content table
---@return Markup
function markup.element(name, content)
  local attributes = {}
  for key, value in pairs(content) do
    attributes[key] = type(key) == "string" and value or nil
  end
  local parts = { "<", name }
  for _, key in ipairs(settings.names(attributes)) do
    parts[#parts + 1] = (' %s="%s"'):format(key, escape(attributes[key]))
  end
  parts[#parts + 1] = ">"
  for _, child in ipairs(content) do
    parts[#parts + 1] = type(child) == "table" and child.source or escape(child)
  end
  parts[#parts + 1] = ("</%s>\n"):format(name)
  return { source = table.concat(parts) }
end

--- Settings as text that a line may break after any comma.
---@param text string
---@return Markup
function markup.settings(text)
  return { source = (escape(text):gsub(",", ",<wbr>")) }
end

return markup
