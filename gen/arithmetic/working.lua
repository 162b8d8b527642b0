--- A tower's WORKING BASIS: the polynomial basis of the whole field, or of its limbs. A kernel
--- changes to it with gf_enter and back with gf_leave, and every function between works in it.

local limbs = require("gen.arithmetic.limbs")
local tower = require("gen.arithmetic.tower")

local working = {}

--- The functions that the limbs' method has no circuit of its own for.
local LIMB_BODIES = {
  square = "return gf_mul(a, a);",
  mul_short_add = "return gf_mul_add(a, t, c);",
}

---@param method Method
---@param enters boolean
---@param in_warp boolean
---@return FieldFunction
local function change_of_basis(method, enters, in_warp)
  local direction = enters and "to_polynomial" or "to_tower"
  local isomorphism = tower.isomorphism(method.field)
  local function tower_meaning(i)
    return isomorphism.to_polynomial[i + 1]
  end
  local function image_of(i)
    return method.convert == "limbs" and limbs.image(direction, i) or isomorphism[direction][i + 1]
  end
  return {
    contract = ("Returns a in the %s basis.%s"):format(
      enters and "working" or "tower's",
      in_warp and " The whole warp calls it." or ""
    ),
    signature = "Element (Element a)",
    image = function(_, i)
      return (enters and tower_meaning or method.meaning)(i)
    end,
    meaning = not enters and tower_meaning or nil,
    build = function(_, a)
      return in_warp and limbs.change_in_warp(a, direction) or tower.apply_matrix(a, image_of)
    end,
    inline = method.convert == "limbs" or method.field.degree < 64,
  }
end

--- The definition of a function in the working basis, if there is one.
---@param method Method
---@param name string without its prefix
---@param plain FieldFunction? what that name means in a polynomial basis
---@return FieldFunction?
function working.find(method, name, plain)
  local has_limbs = method.convert == "limbs"
  local change = has_limbs and name:gsub("^warp_", "") or name
  if change == "enter" or change == "leave" then
    return change_of_basis(method, change == "enter", change ~= name)
  end
  local body = has_limbs and plain and LIMB_BODIES[name:gsub("short%d+", "short")]
  return plain and body and { contract = plain.contract, signature = plain.signature, body = body }
    or plain
end

return working
