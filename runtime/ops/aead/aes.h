/* AES on the CPU. It has no tables: no branch and no address depends on a key or a block. */
#ifndef RUNTIME_OPS_AEAD_AES_H
#define RUNTIME_OPS_AEAD_AES_H

#include <stdint.h>

#include "templates/aead/arguments.h"

/* For a key of 16, 24 or 32 bytes. The caller wipes the schedule. */
void aes_expand(AesKey *schedule, const void *key, uint64_t key_bytes);

AesBlock aes_encrypt(const AesKey *schedule, AesBlock block);

#endif
