/* The bases of a transform's domain. Both functions fill the first log_domain elements. */
#ifndef RUNTIME_OPS_NTT_BASIS_H
#define RUNTIME_OPS_NTT_BASIS_H

#include "runtime/ops/ntt/transform.h"

/* "standard" or "gao-mateer". */
gft_status basis_by_name(Transform *transform, const Field *field, const char *name,
                         gft_error *error);

/* A caller's elements, which may be more than are needed but must all be independent. */
gft_status basis_adopt(Transform *transform, const Field *field, const void *elements,
                       uint64_t bytes, gft_error *error);

#endif
