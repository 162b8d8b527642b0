--- A short transform as one circuit, so that its butterflies can be as lazy as their ranges allow.

local prime_field = require("gen.prime.field")

--- u + t v and u - t v.
---@param method PrimeMethod
---@param u Integer
---@param v Integer
---@param twiddle integer
---@return Integer
---@return Integer
local function butterfly(method, u, v, twiddle)
  local opposite = method.field.residues:subtract(0, twiddle)
  local is_swapped = method:shift_for(opposite) ~= nil
  u = method:summand(u)
  v = method:summand(method:times_constant(v, is_swapped and opposite or twiddle))
  if is_swapped then
    return u - v, u + v
  end
  return u + v, u - v
end

--- Cooley and Tukey's recursion on the even and the odd inputs.
---@param method PrimeMethod
---@param inputs Integer[]
---@param root integer
---@return Integer[]
local function transform(method, inputs, root)
  if #inputs == 1 then
    return inputs
  end
  local residues, half = method.field.residues, #inputs // 2
  local even, odd, outputs, twiddle = {}, {}, {}, 1
  for i = 1, half do
    even[i], odd[i] = inputs[2 * i - 1], inputs[2 * i]
  end
  even = transform(method, even, residues:multiply(root, root))
  odd = transform(method, odd, residues:multiply(root, root))
  for i = 1, half do
    outputs[i], outputs[half + i] = butterfly(method, even[i], odd[i], twiddle)
    twiddle = residues:multiply(twiddle, root)
  end
  return outputs
end

--- The values of a polynomial at the roots of unity, in natural order and below method.loose.
---@param method PrimeMethod
---@param inputs Integer[] its coefficients
---@param log_size integer
---@return Integer[]
return function(method, inputs, log_size)
  local root = prime_field.root_of_unity(method.field, log_size)
  local outputs = transform(method, inputs, root)
  if method.is_roomy then
    -- The first input is added to every output, so one bias there makes them all positive.
    local lowest = outputs[1]
    for _, output in ipairs(outputs) do
      lowest = output.least < lowest.least and output or lowest
    end
    outputs = transform(method, { inputs[1] + method:bias(lowest), table.unpack(inputs, 2) }, root)
  end
  for i, output in ipairs(outputs) do
    outputs[i] = method:settle(output, method.loose)
  end
  return outputs
end
