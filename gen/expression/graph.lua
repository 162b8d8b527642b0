--- An expression as a graph. Constructors fold identities and share equal nodes.

---@class Node
---@field kind "variable"|"constant"|"sum"|"product"|"negation"
---@field id integer operands have lower ones than their users
---@field degree integer an upper bound
---@field operands Node[] a product's two factors, or a sum's terms, none of which is a sum
---@field index? integer a variable's, from 0
---@field digits? string a constant's, in hexadecimal with no leading zero

---@class Graph
---@field nodes table<string, Node>
---@field count integer
---@field residues? Residues modulo p, in a prime field
local Graph = {}
Graph.__index = Graph

--- Degrees saturate here, since powers of powers would overflow.
local MAX_DEGREE = 1 << 32

---@param residues? Residues
---@return Graph
function Graph.new(residues)
  return setmetatable({ nodes = {}, count = 0, residues = residues }, Graph)
end

--- The one node with this key.
---@param key string
---@param node table its fields, should it be new
---@return Node
function Graph:intern(key, node)
  if not self.nodes[key] then
    self.count = self.count + 1
    node.id = self.count
    node.operands = node.operands or {}
    self.nodes[key] = node
  end
  return self.nodes[key]
end

--- A scalar is a variable of degree 0.
---@param index integer
---@param degree? integer
---@return Node
function Graph:variable(index, degree)
  return self:intern("v" .. index, { kind = "variable", degree = degree or 1, index = index })
end

---@param digits string
---@return Node
function Graph:constant(digits)
  digits = digits:match("^0*(.+)$")
  return self:intern("0x" .. digits, { kind = "constant", degree = 0, digits = digits })
end

--- Sums and products commute, so their operands are sorted.
---@param kind string
---@param operands Node[]
---@param degree integer
---@return Node
function Graph:operation(kind, operands, degree)
  table.sort(operands, function(a, b)
    return a.id < b.id
  end)
  local key = { kind }
  for i, operand in ipairs(operands) do
    key[i + 1] = tostring(operand.id)
  end
  local node = { kind = kind, operands = operands, degree = math.min(degree, MAX_DEGREE) }
  return self:intern(table.concat(key, " "), node)
end

---@param a string
---@param b string
---@return string
function Graph:add_digits(a, b)
  if self.residues then
    return ("%x"):format(self.residues:add(tonumber(a, 16), tonumber(b, 16)))
  end
  local sum = {}
  for place = -math.max(#a, #b), -1 do
    local left = tonumber(a:sub(place, place), 16) or 0
    local right = tonumber(b:sub(place, place), 16) or 0
    sum[#sum + 1] = ("%x"):format(left ~ right)
  end
  return table.concat(sum)
end

--- Constants merge, and in a binary field equal terms cancel.
---@param addends Node[]
---@return Node
function Graph:sum(addends)
  local times, digits = {}, "0"
  for _, addend in ipairs(addends) do
    for _, term in ipairs(addend.kind == "sum" and addend.operands or { addend }) do
      if term.digits then
        digits = self:add_digits(digits, term.digits)
      else
        times[term] = (times[term] or 0) + 1
      end
    end
  end
  local terms, degree = {}, 0
  for term, count in pairs(times) do
    for _ = 1, self.residues and count or count % 2 do
      terms[#terms + 1] = term
      degree = math.max(degree, term.degree)
    end
  end
  local constant = self:constant(digits)
  if constant.digits ~= "0" or #terms == 0 then
    terms[#terms + 1] = constant
  end
  return #terms == 1 and terms[1] or self:operation("sum", terms, degree)
end

---@param a Node
---@param b Node
---@return Node
function Graph:product(a, b)
  if a.digits == "0" or b.digits == "1" then
    return a
  elseif b.digits == "0" or a.digits == "1" then
    return b
  end
  return self:operation("product", { a, b }, a.degree + b.degree)
end

--- Only a prime field has these.
---@param a Node
---@return Node
function Graph:negation(a)
  if a.digits then
    return self:constant(("%x"):format(self.residues:subtract(0, tonumber(a.digits, 16))))
  end
  return a.kind == "negation" and a.operands[1] or self:operation("negation", { a }, a.degree)
end

---@param base Node
---@param exponent integer
---@return Node
function Graph:power(base, exponent)
  if exponent == 0 then
    return self:constant("1")
  end
  local root = self:power(base, exponent // 2)
  local square = self:product(root, root)
  return exponent % 2 == 0 and square or self:product(square, base)
end

--- Runs a postfix program, such as "v0 v1 * v2 ^2 + 0x1f +".
---@param program string
---@return Node
function Graph:read(program)
  local stack = {}
  for step in program:gmatch("%S+") do
    local symbol, rest = step:sub(1, 1), step:sub(2)
    local node
    if symbol == "v" or symbol == "s" then
      node = self:variable(tonumber(rest, 10), symbol == "v" and 1 or 0)
    elseif symbol == "^" then
      node = self:power(table.remove(stack), tonumber(rest, 10))
    elseif symbol == "+" then
      node = self:sum({ table.remove(stack), (table.remove(stack)) })
    elseif symbol == "-" then
      node = self:negation(table.remove(stack))
    elseif symbol == "*" then
      node = self:product(table.remove(stack), table.remove(stack))
    else
      node = self:constant(assert(step:match("^0x(%x+)$"), "not a step of a program"))
    end
    stack[#stack + 1] = node
  end
  return stack[1]
end

--- The terms of total degree `degree`, which is at least the node's.
---@param node Node
---@param degree integer
---@return Node
function Graph:leading(node, degree)
  if node.degree < degree then
    return self:constant("0")
  elseif degree == 0 or node.kind == "variable" then
    return node
  end
  local parts = {}
  for i, operand in ipairs(node.operands) do
    parts[i] = self:leading(operand, node.kind == "sum" and degree or operand.degree)
  end
  return node.kind == "sum" and self:sum(parts) or self:product(parts[1], parts[2])
end

return Graph
