--- Writes the expressions of `map` and `sumcheck` as C functions over the field functions. Each
--- node is computed once, and the products in a sum share one reduction.

local Graph = require("gen.expression.graph")
local prime_field = require("gen.prime.field")

local expression = {}

---@class Function
---@field source string
---@field calls table<string, number> how often one call of it runs each field function

--- The body of one function, as it is written.
---@class Body
---@field name string
---@field field Field
---@field uses table<Node, integer>
---@field values table<Node, string> the C expression of each node computed so far
---@field constants string[] their initialisers
---@field lines string[]
---@field calls table<string, number>
local Body = {}
Body.__index = Body

---@param node Node
---@param uses table<Node, integer>
---@return table<Node, integer>
local function count_uses(node, uses)
  uses[node] = (uses[node] or 0) + 1
  if uses[node] == 1 then
    for _, operand in ipairs(node.operands) do
      count_uses(operand, uses)
    end
  end
  return uses
end

---@param name string
---@param field Field
---@param root Node
---@return Body
function Body.new(name, field, root)
  local body = { name = name, field = field, uses = count_uses(root, {}) }
  body.values, body.constants, body.lines, body.calls = {}, {}, {}, {}
  return setmetatable(body, Body)
end

--- The text of a call of a field function, which is counted.
---@param name string
---@param ... string
---@return string
function Body:call(name, ...)
  self.calls[name] = (self.calls[name] or 0) + 1
  return ("%s(%s)"):format(name, table.concat({ ... }, ", "))
end

--- Declares a variable and returns its name.
---@param type_name string
---@param value string
---@return string
function Body:declare(type_name, value)
  local name = "t" .. #self.lines
  self.lines[#self.lines + 1] = ("%s %s = %s;"):format(type_name, name, value)
  return name
end

---@param digits string
---@return string
function Body:constant(digits)
  if self.field.prime then
    local field = self.field --[[@as PrimeField]]
    digits = ("%x"):format(prime_field.stored(field, tonumber(digits, 16)))
  end
  local words = {}
  for i = 1, self.field.words do
    local word = digits:sub(-16 * i, -16 * (i - 1) - 1)
    words[i] = ("0x%sULL"):format(word == "" and "0" or word)
  end
  self.constants[#self.constants + 1] = ("{{%s}}"):format(table.concat(words, ", "))
  local constant = ("%s_constants[%d]"):format(self.name, #self.constants - 1)
  return self.field.tower and ("gf_enter(%s)"):format(constant) or constant
end

--- Splits a node, read as a sum, into the products that nothing else needs and the other terms.
---@param node Node
---@return Node[] products
---@return Node[] others
function Body:split(node)
  local products, others = {}, {}
  for _, term in ipairs(node.kind == "sum" and node.operands or { node }) do
    local is_square = term.operands[1] == term.operands[2]
    local deferred = term.kind == "product" and not is_square and self.uses[term] == 1
    table.insert(deferred and products or others, term)
  end
  return products, others
end

--- The sum of `start` and the terms, or nil if there is neither.
---@param terms Node[]
---@param start string?
---@return string?
function Body:add_all(terms, start)
  local sum = start
  for _, term in ipairs(terms) do
    local subtracts = sum and term.kind == "negation"
    local value = self:value(subtracts and term.operands[1] or term)
    local name = subtracts and "gf_sub" or "gf_add"
    sum = sum and self:declare("Element", self:call(name, sum, value)) or value
  end
  return sum
end

--- The unreduced sum of `start` and the products, or nil if there is neither.
---@param products Node[]
---@param start string?
---@return string?
function Body:accumulate_all(products, start)
  local sum = start
  for _, product in ipairs(products) do
    local a, b = self:value(product.operands[1]), self:value(product.operands[2])
    local call = sum and self:call("gf_accumulate", sum, a, b) or self:call("gf_product", a, b)
    sum = self:declare("Unreduced", call)
  end
  return sum
end

--- The call that multiplies two nodes and adds `addend`, if there is one.
---@param a Node
---@param b Node
---@param addend string?
---@return string
function Body:multiply(a, b, addend)
  if a.digits then
    a, b = b, a
  end
  local left, right = self:value(a), self:value(b)
  if b.digits and #b.digits <= 16 and self.field.words > 1 then
    return self:call("gf_mul_short64_add", left, right, addend or "gf_zero()")
  end
  return addend and self:call("gf_mul_add", left, right, addend) or self:call("gf_mul", left, right)
end

---@param node Node
---@return string
function Body:sum(node)
  local products, others = self:split(node)
  local addend = self:add_all(others)
  if #products == 0 then
    return assert(addend)
  elseif #products == 1 then
    local factors = products[1].operands
    return self:declare("Element", self:multiply(factors[1], factors[2], addend))
  end
  local sum = self:accumulate_all(products) --[[@as string]]
  local call = addend and self:call("gf_reduce_add", sum, addend) or self:call("gf_reduce", sum)
  return self:declare("Element", call)
end

---@param node Node
---@return string
function Body:compute(node)
  local a, b = node.operands[1], node.operands[2]
  if node.kind == "variable" then
    return ("variables[%d]"):format(node.index)
  elseif node.kind == "constant" then
    return self:constant(node.digits)
  elseif node.kind == "sum" then
    return self:sum(node)
  elseif node.kind == "negation" then
    return self:declare("Element", self:call("gf_neg", self:value(a)))
  elseif a == b then
    return self:declare("Element", self:call("gf_square", self:value(a)))
  end
  return self:declare("Element", self:multiply(a, b))
end

--- A C expression for the node's value.
---@param node Node
---@return string
function Body:value(node)
  self.values[node] = self.values[node] or self:compute(node)
  return self.values[node]
end

---@param signature string with %s for the name
---@return Function
function Body:finish(signature)
  local source = ("DEVICE %s {\n  %s\n}\n"):format(
    signature:format(self.name),
    table.concat(self.lines, "\n  ")
  )
  if #self.constants > 0 then
    local format = "OPAQUE_TABLE Element %s_constants[] = {\n    %s};\n\n%s"
    source = format:format(self.name, table.concat(self.constants, ",\n    "), source)
  end
  return { source = source, calls = self.calls }
end

--- Reads the problem's `program` fact.
---@param job Job
---@return Node whole
---@return Graph graph which holds it
function expression.read(job)
  local graph = Graph.new((job.field --[[@as PrimeField]]).residues)
  return graph:read(job.problem.program), graph
end

--- Writes `Element name(const Element *variables)`, which returns the node's value.
---@param name string
---@param field Field
---@param node Node
---@return Function
function expression.value_function(name, field, node)
  local body = Body.new(name, field, node)
  local value = body:value(node)
  if field.prime and node.kind == "variable" then
    value = body:call("gf_canonical", value)
  end
  table.insert(body.lines, ("return %s;"):format(value))
  return body:finish("Element %s(const Element *variables)")
end

--- Writes `void name(Unreduced *products, Element *others, const Element *variables)`, which adds
--- the node's value to a sum that is kept in those two parts.
---@param name string
---@param field Field
---@param node Node
---@return Function
function expression.sum_function(name, field, node)
  local body = Body.new(name, field, node)
  local products, others = body:split(node)
  local products_sum = body:accumulate_all(products, "*products")
  local others_sum = body:add_all(node.digits == "0" and {} or others, "*others")
  table.insert(body.lines, ("*products = %s;"):format(products_sum))
  table.insert(body.lines, ("*others = %s;"):format(others_sum))
  return body:finish("void %s(Unreduced *products, Element *others, const Element *variables)")
end

return expression
