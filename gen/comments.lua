--- A text without its comments and its layout, for hashes that only a change of meaning may alter.

local comments = {}

--- Where a quoted literal ends. One that is never closed ends with its line.
---@param text string
---@param start integer of the opening quote
---@return integer
local function literal_end(text, start)
  local stops = "[\\\n" .. text:sub(start, start) .. "]"
  local place = text:find(stops, start + 1)
  while place and text:sub(place, place) == "\\" do
    local escape_end = select(2, text:find("^z%s*", place + 1)) or place + 1
    place = text:find(stops, escape_end + 1)
  end
  return place or #text
end

---@param text string
---@param start integer
---@return integer
local function line_end(text, start)
  return (text:find("\n", start, true) or #text + 1) - 1
end

---@param text string
---@param start integer
---@param closing string
---@return integer
local function closed_by(text, start, closing)
  return select(2, text:find(closing, start, true)) or #text
end

--- Finds the end of what starts at a place, if it is a comment or a literal, and says which.
---@alias Scanner fun(text: string, start: integer): integer?, "comment"|"literal"?

---@type Scanner
local function scan_c(text, start)
  if text:find("^//", start) then
    return line_end(text, start), "comment"
  elseif text:find("^/%*", start) then
    return closed_by(text, start + 2, "*/"), "comment"
  elseif text:find("^[\"']", start) then
    return literal_end(text, start), "literal"
  end
end

---@type Scanner
local function scan_lua(text, start)
  local is_comment = text:find("^%-%-", start)
  local level = text:match("^%[(=*)%[", is_comment and start + 2 or start)
  if level then
    return closed_by(text, start, "]" .. level .. "]"), is_comment and "comment" or "literal"
  elseif is_comment then
    return line_end(text, start), "comment"
  elseif text:find("^[\"']", start) then
    return literal_end(text, start), "literal"
  end
end

--- Keeps literals as they are. Between them, comments become blanks and `tidy` shortens the blanks.
---@param text string
---@param openers string a pattern for the characters that can start a comment or a literal
---@param scan Scanner
---@param tidy fun(code: string): string
---@return string
local function strip(text, openers, scan, tidy)
  local kept, code, place = {}, { "\n" }, 1
  local start = text:find(openers)
  while start do
    local finish, kind = scan(text, start)
    if finish then
      code[#code + 1] = text:sub(place, start - 1) .. (kind == "comment" and " " or "")
      place = finish + 1
    end
    if kind == "literal" then
      kept[#kept + 1] = tidy(table.concat(code)) .. text:sub(start, finish)
      code = {}
    end
    start = text:find(openers, (finish or start) + 1)
  end
  return table.concat(kept) .. tidy(table.concat(code) .. text:sub(place) .. "\n")
end

--- C keeps the ends of its lines, since they end directives.
---@param text string
---@return string
function comments.strip_c(text)
  return strip(text:gsub("\\\r?\n", ""), "[/\"']", scan_c, function(code)
    return (code:gsub("[ \t\r]+", " "):gsub(" ?\n[ \n]*", "\n"))
  end)
end

---@param text string
---@return string
function comments.strip_lua(text)
  return strip(text, "[-[\"']", scan_lua, function(code)
    return (code:gsub("%s+", " "))
  end)
end

return comments
