/* What the files of the SYCL probe share. */
#pragma once

#include "base/json.h"

/* The newest libsycl on the library path; if there is none, the name to report as absent. */
const char *sycl_library_name(const json_t *environment);

/* Besides the runtime itself, which stands as loader and as driver:
 *   adapters[]    {name, path, unmet_needs?}: those of Intel's that are installed
 *   components[]  {name, path, soname}: the oneAPI libraries that the library path gives
 *   config?       {path, settings}: sycl.conf
 *   selector?     the value of ONEAPI_DEVICE_SELECTOR */
json_t *sycl_discover(const json_t *environment);

struct proposals;
void sycl_propose(struct proposals *proposals, const json_t *facts);
