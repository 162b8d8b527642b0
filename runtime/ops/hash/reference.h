/* GHASH and POLYVAL a bit at a time, each in its own standard's terms. */
#ifndef RUNTIME_OPS_HASH_REFERENCE_H
#define RUNTIME_OPS_HASH_REFERENCE_H

#include "gftune/hash.h"

/* Here the message's pointers are to host memory. */
void reference_ghash(uint8_t out[GFT_HASH_BYTES], const gft_hash_message *message);
void reference_polyval(uint8_t out[GFT_HASH_BYTES], const gft_hash_message *message);

#endif
