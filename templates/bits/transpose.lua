--- `transpose`: the columns of matrices of bits, as rows.

---@type Template
return {
  kernel = "templates/bits/transpose.cu",
  axes = {
    {
      name = "side",
      about = "squares of 32 by 32 bits along each side of a block's tile",
      values = { 8, 16, 32 },
      default = 16,
    },
  },
  constants = function(_, variant)
    return { SIDE = variant.side }
  end,
  entries = function(_, variant)
    local block = variant.side * variant.side
    return {
      {
        name = "transpose",
        arguments = "TransposeArguments",
        block = block,
        shared_bytes = 128 * (block + 1),
      },
    }
  end,
  work = function(job)
    local bits = 1.0 * (job.shape.size or 1) * (job.shape.row_bits or 8) * (job.shape.batch or 1)
    return { calls = {}, logic = bits / 4, bytes = bits / 4 }
  end,
}
