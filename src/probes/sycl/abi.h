/* Calling the SYCL runtime's C++ functions from C. Names and conventions are GCC's on Linux, and
 * Microsoft's on Windows. */
#pragma once

#include "base/json.h"

/* Room for any C++ object that is returned. It is large enough for C, too, to return it in memory.
 */
struct object {
    char *words[8];
};

struct sycl_names {
    const char *get_platforms, *get_devices, *get_backend, *default_device, *is_gpu, *is_cpu, *has;
};
extern const struct sycl_names sycl_names;

/* Calls platform::get_devices(), whose address is `function`. */
struct object sycl_get_devices(void *function, const void *platform, unsigned type);

enum sycl_text { SYCL_PLATFORM_NAME, SYCL_DEVICE_NAME, SYCL_DRIVER_VERSION, SYCL_PCI_ADDRESS };

/* Sets `key` to what a platform or device answers, if the library has that query. */
void sycl_set_text(json_t *object, const char *key, void *library, const void *self,
                   enum sycl_text text);

/* 0 if the library has no such query. */
unsigned sycl_vendor_id(void *library, const void *device);
