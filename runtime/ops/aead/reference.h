/* AES-GCM and AES-GCM-SIV on the CPU, in their standards' terms and in constant time. Here all
 * pointers are to host memory. */
#ifndef RUNTIME_OPS_AEAD_REFERENCE_H
#define RUNTIME_OPS_AEAD_REFERENCE_H

#include "runtime/ops/aead/aes.h"

/* GCM's J0. */
AesBlock gcm_first_counter(const AesKey *key, const void *iv, uint64_t iv_bytes);

/* These seal. */
void reference_gcm(const AesKey *key, const AeadMessage *message);
void reference_gcm_siv(const AesKey *key, const AeadMessage *message);

#endif
