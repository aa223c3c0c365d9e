/* What the name of a DLL says about it. Case never matters. */
#pragma once

#include "base/text.h"

/* In lower case. The caller frees it. */
char *dll_lower_name(const char *path);

/* "ggml-base" for GGML-base.dll, and for the ggml-base-HASH.dll that delvewheel makes of it. Null
 * for what is not named as a DLL. The caller frees it. */
char *dll_stem(const char *path);

/* The same without the numbers of its release: "sycl" for sycl8.dll. */
char *dll_series(const char *path);

/* What a DLL comes with: "api-set" (it is no file), "windows", "driver" (of a GPU),
 * "redistributable" (of Visual C++), "debug-runtime" (of Visual C++, which may not be shipped),
 * "oneapi", "cuda", "rocm", "mingw" or "python". "" for any other. */
const char *dll_origin(const char *path);

/* Whether every Windows takes it from its own folder, whatever lies beside a program. */
bool dll_is_always_known(const char *name);
