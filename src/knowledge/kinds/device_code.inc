/* Kernels that an app's files lack. */
[SYCL_DEVICE_CODE_NOT_LINKED] = {
    .id = "sycl-device-code-not-linked",
    .link = "app",
    .title = "{file} lacks {SYCL kernels} that it launches",
    .meaning = "The host code names kernels that no device image in the process provides, so their "
               "first launch throws \"No kernel named ... was found\". Images are made when objects "
               "are linked with -fsycl. Linking with -lsycl alone, as is easily done with a static "
               "library, succeeds and leaves them out. doctor reads this from the files.",
    .remedy = "Link the final program or shared library with `icpx -fsycl`, and give it every "
              "object and static library that has kernels.",
},
[GPU_ARCH_NOT_BUILT] = {
    .id = "gpu-arch-not-built",
    .link = "app",
    .title = "{file} has no code for {device}",
    .meaning = "The CUDA, HIP or SYCL code in the app, or in its rocBLAS, was compiled for other "
               "processors. Launches fail with \"no kernel image is available\", \"invalid device "
               "function\" or \"No kernel named\", although doctor's own kernels pass.",
    .remedy = "Rebuild with this card's architecture, or use a build that has it.",
},
