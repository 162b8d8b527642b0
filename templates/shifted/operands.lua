--- Each row's XOR of shifted words.

return require("templates.shifted.family")({
  kernel = "templates/shifted/operands.cu",
  arithmetic = {},
  thread_bytes = 0,
  items = 4,
  run = 32,
  calls = {},
})
