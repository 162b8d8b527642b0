--- Prime fields, and the constants that their reductions need.

local Residues = require("gen.prime.residues")
local big = require("gen.prime.big")

---@class PrimeField: Field
---@field prime Big p
---@field residues Residues modulo p
---@field word_bits integer of an element in memory: 32 or 64
---@field form_bits integer memory holds x 2^form_bits mod p
---@field largest Big the largest word that an input may hold
---@field is_goldilocks boolean
---@field cancelling Big -1 / p mod 2^word_bits
---@field two_adicity integer the log of the largest transform
---@field root integer that transform's root of unity

local field = {}

local GOLDILOCKS = 0xffffffff00000001

--- The field of a problem, whose modulus the runtime has already found to be prime.
---@param problem Settings `prime` and `root` in hexadecimal, `two_adicity` and `form_bits`
---@return PrimeField
function field.from_facts(problem)
  local word = tonumber(problem.prime) --[[@as integer]]
  local prime, word_bits = big.unsigned(word), word >> 32 == 0 and 32 or 64
  local inverse = Residues.new(0):power(word, math.maxinteger)
  return {
    name = problem.field,
    degree = prime:bits(),
    words = 1,
    bytes = word_bits // 8,
    tower = false,
    prime = prime,
    residues = Residues.new(word),
    word_bits = word_bits,
    form_bits = problem.form_bits,
    largest = word == GOLDILOCKS and big.unsigned(-1) or prime - 1,
    is_goldilocks = word == GOLDILOCKS,
    cancelling = big.unsigned(-inverse & -1 >> (64 - word_bits)),
    two_adicity = problem.two_adicity,
    root = tonumber(problem.root),
  }
end

--- How memory holds an integer below p.
---@param self PrimeField
---@param value integer
---@return integer
function field.stored(self, value)
  return self.residues:multiply(value, 1 << self.form_bits)
end

--- The root of unity of a transform of 2^log_size points.
---@param self PrimeField
---@param log_size integer
---@return integer
function field.root_of_unity(self, log_size)
  return self.residues:power(self.root, 1 << (self.two_adicity - log_size))
end

return field
