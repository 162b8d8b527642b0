/* The kernels beside a transform's passes. Each has a thread for each item. */

DEVICE u64 item_index(void) {
  return (u64)block_index() * HELPER_BLOCK + thread_index();
}

/* Prepares each factor from the element that lies at its start. */
DEVICE void prepare(const PrimeArrayArguments *arguments) {
  if (item_index() < arguments->count) {
    Factor *factor = (Factor *)arguments->items + item_index();
    Element element = {{(Word)join32(factor->word[0], factor->word[ELEMENT_BYTES / 4 - 1])}};
    *factor = gf_prepare(element);
  }
}

/* Reverses the positions' bits in place. Neighbouring threads differ in a position's lowest and its
 * highest bits, so that both sides of their swaps are whole sectors. */
DEVICE void reverse(const PrimeArrayArguments *arguments) {
  u32 bits = arguments->log_positions;
  u32 edge = bits < 6 ? bits / 2 : 3;
  u32 edge_mask = (1U << edge) - 1;
  u64 lanes = arguments->lanes;
  u32 number = (u32)(item_index() / lanes);
  u32 middle = number >> edge >> edge << edge;
  u32 position = (number >> edge & edge_mask) << (bits - edge) | middle | (number & edge_mask);
  u32 partner = reversed(position, bits);
  u32 partner_middle = reversed(middle, bits);
  bool leads = middle != partner_middle ? middle < partner_middle : position < partner;
  if (leads && item_index() < arguments->count) {
    Element *lane = (Element *)arguments->items + (item_index() - number * lanes);
    Element own = lane[position * lanes];
    lane[position * lanes] = lane[partner * lanes];
    lane[partner * lanes] = own;
  }
}
