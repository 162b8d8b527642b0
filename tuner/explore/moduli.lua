--- Ranks the fields that moduli.c has shown, by prediction. The first has the degree asked for.

local survey = require("tuner.explore.survey")
local wording = require("tuner.explore.wording")

local moduli = {}

--- A field's name, if it has one beside its modulus.
---@param self Survey
---@return string?
function moduli.name(self)
  local name = self.job.field.name
  return not name:find("^0x") and name or nil
end

---@param self Survey
---@return boolean
local function is_trinomial(self)
  return #self.job.field.modulus:exponents() == 3
end

--- The fields, fastest first, and of equals the named one. A pentanomial is needed only if it has a
--- name or beats every trinomial, so without --all the others are left out.
---@param shown Survey[]
---@return Survey[]
function moduli.rank(shown)
  local place, to_beat = {}, 0
  for index, self in ipairs(shown) do
    place[self] = moduli.name(self) and -index or index
    to_beat = math.max(to_beat, is_trinomial(self) and self.best.predicted or 0)
  end
  local ranked = survey.first_of_each(shown, function(self)
    local is_needed = is_trinomial(self) or moduli.name(self) or self.best.predicted > to_beat
    return (is_needed or self.dossier.all) and self.dossier.modulus or nil
  end)
  table.sort(ranked, function(a, b)
    if a.best.predicted ~= b.best.predicted then
      return a.best.predicted > b.best.predicted
    end
    return place[a] < place[b]
  end)
  return ranked
end

--- The fastest field of the degree asked for.
---@param shown Survey[]
---@return Survey
function moduli.winner(shown)
  return survey.first_of_each(moduli.rank(shown), function(self)
    return self.job.field.degree == shown[1].job.field.degree or nil
  end)[1]
end

---@param winner Survey
---@param yardstick Survey
---@return string
local function verdict(winner, yardstick)
  local format = "Moduli of degree %d on %s\n\nBest: %s\n  %s"
  local degree, card = winner.job.field.degree, winner.job.target.name
  local text = format:format(degree, card, winner.dossier.modulus, wording.verdict(winner))
  local name = moduli.name(yardstick)
  if not name or yardstick.dossier.modulus == winner.dossier.modulus then
    return text
  end
  local factor = winner.best.predicted / yardstick.best.predicted
  return ("%s\n  ~%.2f times the rate of %s"):format(text, factor, name)
end

---@param shown Survey[]
---@return string verdict
---@return string[] rows of a table
---@return string method
function moduli.describe(shown)
  local winner = moduli.winner(shown)
  local multiple, unit = wording.scale(winner)
  local rows = { "modulus\t>predicted\t>clmad\t>logic\tlimit\tarithmetic" }
  for _, self in ipairs(moduli.rank(shown)) do
    local best, name = self.best, moduli.name(self)
    rows[#rows + 1] = table.concat({
      self.dossier.modulus .. (name and (" (%s)"):format(name) or ""),
      wording.number(best.predicted / multiple),
      wording.number(best.counts.clmad),
      wording.number(best.counts.logic),
      best.prediction.limit,
      survey.arithmetic(self, best.variant),
    }, "\t")
  end
  local format = "Rates are in %s. To measure a field, explore it on the card with --field '%s'. %s"
  local method = format:format(unit, winner.dossier.modulus, wording.assumptions(winner.card))
  return verdict(winner, shown[#shown]), rows, method
end

return moduli
