--- Each slot's column sums. A thread shares an element and a word with its warp.

return require("templates.shifted.family")({
  kernel = "templates/shifted/slotsums.cu",
  arithmetic = {},
  thread_bytes = 16 + 8,
  items = 4,
  run = 64,
  calls = {},
})
