/* Kernels that an app's files lack. */
[SYCL_DEVICE_CODE_NOT_LINKED] = {
    .id = "sycl-device-code-not-linked",
    .link = "app",
    .title = "{file} lacks {kernels}",
    .meaning = "",
    .remedy = "",
},
[GPU_ARCH_NOT_BUILT] = {
    .id = "gpu-arch-not-built",
    .link = "app",
    .title = "{file} has no code for {device}",
    .meaning = "",
    .remedy = "",
},
