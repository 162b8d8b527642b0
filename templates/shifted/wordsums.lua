--- Each word's sum of weights times factors.

return require("templates.shifted.family")({
  kernel = "templates/shifted/wordsums.cu",
  arithmetic = require("gen.arithmetic").axes(),
  thread_bytes = 0,
  items = 4,
  run = 32,
  calls = { gf_accumulate = 1 },
})
