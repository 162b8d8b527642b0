/* GHASH and POLYVAL: one message over the whole grid, and batches. */

#include "templates/common/sum.cu"
#include "templates/common/team.cu"
#include "templates/hash/horner.cu"

enum {
  BLOCK_WARPS = BLOCK / WARP
};

/* The wire's order is a permutation of bits, so sums can be taken in it. */
DEVICE void add_to_digest(Bytes16 *digest, Element value) {
  Bytes16 block = to_wire(value);
  atomic_xor64(&digest->low, block.low);
  atomic_xor64(&digest->high, block.high);
}

/* The grid is one team. */
DEVICE void hash_one(const HashOneArguments *arguments) {
  u32 member = block_index() * BLOCK + thread_index();
  Element share = hash_share(&arguments->job, member, block_count() * BLOCK);
  if (member == 0 && arguments->earlier != 0) {
    Element earlier = from_wire(*(const Bytes16 *)arguments->earlier);
    share = gf_add(share, scale(earlier, key_of(&arguments->job.message), arguments->new_blocks));
  }
  Element sum = block_sum(share, (Element *)shared_memory(), BLOCK_WARPS);
  if (thread_index() != 0) {
    return;
  }
  if (block_count() == 1) {
    *(Bytes16 *)arguments->out = to_wire(sum);
  } else {
    add_to_digest((Bytes16 *)arguments->out, sum);
  }
}

DEVICE HashJob whole_message(HashMessage message) {
  HashJob job = {message, {message.aad_bytes, message.bytes}, 0, 1};
  return job;
}

/* One addition claims both a place in the list and a range of shares, so the list comes out sorted
 * by first share with no scan. The longest messages get a share for every warp of the grid. */
DEVICE void list_long_message(const HashBatchArguments *arguments, u32 index, u64 blocks) {
  u64 wanted = (blocks - 1) / (WARP * HASH_THREAD_BLOCKS) + 1;
  u32 share_count = wanted < arguments->long_warps ? (u32)wanted : arguments->long_warps;
  u64 one_message = (u64)1 << HASH_TALLY_SHIFT;
  u64 tally = atomic_add64(arguments->tally, one_message + share_count);
  HashLongMessage entry = {tally % one_message, share_count, index};
  arguments->long_messages[tally / one_message] = entry;
}

/* A small team for each message. One that is too long for it gets a digest of zero, and is listed
 * for hash_long. */
DEVICE void hash_short(const HashBatchArguments *arguments) {
  u32 thread = block_index() * BLOCK + thread_index();
  u32 team = 1U << arguments->log_team;
  u32 index = thread >> arguments->log_team;
  u32 member = thread & (team - 1);
  Element share = gf_zero();
  if (index < arguments->count) {
    HashJob job = whole_message(arguments->messages[index]);
    u64 blocks = blocks_holding(job.message.aad_bytes) + blocks_holding(job.message.bytes);
    if (blocks <= team * HASH_THREAD_BLOCKS) {
      share = hash_share(&job, member, team);
    } else if (member == 0) {
      list_long_message(arguments, index, blocks);
    }
  }
  Element sum = team_sum(share, team);
  if (index < arguments->count && member == 0) {
    ((Bytes16 *)arguments->out)[index] = to_wire(sum);
  }
}

/* The listed message that `share` belongs to. */
DEVICE HashLongMessage find_long_message(const HashLongMessage *list, u32 count, u64 share) {
  u32 low = 0;
  u32 high = count;
  while (high - low > 1) {
    u32 middle = (low + high) / 2;
    if (list[middle].first_share <= share) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return list[low];
}

/* The warps take the shares of the long messages in turn. */
DEVICE void hash_long(const HashBatchArguments *arguments) {
  u64 tally = *arguments->tally;
  u32 listed = (u32)(tally >> HASH_TALLY_SHIFT);
  u64 share_count = tally % ((u64)1 << HASH_TALLY_SHIFT);
  u32 lane = thread_index() % WARP;
  u32 warp = block_index() * BLOCK_WARPS + thread_index() / WARP;
  NO_UNROLL
  for (u64 share = warp; share < share_count; share += arguments->long_warps) {
    HashLongMessage entry = find_long_message(arguments->long_messages, listed, share);
    HashJob job = whole_message(arguments->messages[entry.index]);
    u32 member = (u32)(share - entry.first_share) * WARP + lane;
    Element sum = warp_sum(hash_share(&job, member, entry.share_count * WARP));
    if (lane == 0) {
      add_to_digest((Bytes16 *)arguments->out + entry.index, sum);
    }
  }
}
