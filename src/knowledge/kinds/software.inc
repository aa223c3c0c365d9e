/* Causes in the environment and in installed software. */
[DEVICE_MASK_VARIABLE] = {
    .id = "device-mask-variable",
    .link = "runtimes",
    .title = "{variable} hides {what}",
    .meaning = "A variable that selects devices is set. doctor lists the devices again without "
               "it, and runs no kernel on a hidden card. A mask that leaves a GPU visible, or "
               "that a scheduler set, is only a note, and `doctor env` keeps it.",
    .remedy = "Unset the variable, or correct its value.",
},
[HARMFUL_VARIABLE] = {
    .id = "harmful-variable",
    .link = "runtimes",
    .title = "{variable} breaks {API}",
    .meaning = "Something fails in the inherited environment, and works in the same one without "
               "this variable or this entry of the library path. doctor finds it by bisection, so "
               "it need not be one that doctor knows.",
    .remedy = "Remove it wherever your shell or service sets it.",
},
[OPENCL_WRONG_LOADER] = {
    .id = "opencl-wrong-loader",
    .link = "runtimes",
    .title = "The wrong OpenCL loader comes first",
    .meaning = "Several products ship a libOpenCL.so.1. The one that wins is damaged or too old, "
               "lacks a function that the app imports, or does not see a device that another copy "
               "sees.",
    .remedy = "Take that copy's folder off the library path.",
},
[OPENCL_ICD_HIDDEN] = {
    .id = "opencl-icd-hidden",
    .link = "runtimes",
    .title = "The OpenCL loader looks for drivers in the wrong place",
    .meaning = "The driver is registered, but a variable or conda's own loader sends the search "
               "elsewhere. On Windows, an old loader does not read the adapters' keys, and an "
               "elevated process ignores OCL_ICD_FILENAMES.",
    .remedy = "Unset the variable. In a conda environment, install ocl-icd-system.",
},
[LEVEL_ZERO_LOADER_MISMATCH] = {
    .id = "level-zero-loader-mismatch",
    .link = "runtimes",
    .title = "The Level Zero loader does not fit {what}",
    .meaning = "The loader is too old for the SYCL runtime or the app above it, or does not know "
               "the driver below it.",
    .remedy = "Install a Level Zero loader that is as recent as the driver and the oneAPI "
              "runtime.",
},
[CUDA_DRIVER_MISMATCH] = {
    .id = "cuda-driver-mismatch",
    .link = "runtimes",
    .title = "CUDA's library does not fit NVIDIA's kernel module",
    .meaning = "The libcuda that wins is of another release than the loaded kernel module, as "
               "after an update without a reboot, or is the toolkit's stub or a compatibility "
               "copy. Or the app's CUDA runtime or PTX is newer than the driver.",
    .remedy = "Reboot if the driver was updated, and keep stubs and compat folders off the "
              "library path.",
},
[LIBSTDCXX_TOO_OLD] = {
    .id = "libstdcxx-too-old",
    .link = "runtimes",
    .title = "The C++ runtime is too old for {library}",
    .meaning = "A process has one libstdc++. The copy that is loaded first, often a conda "
               "environment's, lacks a version that the app or a driver needs. Loaders skip such "
               "a driver silently, and ggml such a backend.",
    .remedy = "Update that copy, or let a newer one come first.",
},
[LINUX_LIBRARY_MISSING] = {
    .id = "linux-library-missing",
    .link = "runtimes",
    .title = "{library} is missing",
    .meaning = "A library that the app or a driver needs is not installed, or is not on the "
               "library path. Slim container images are the usual place.",
    .remedy = "Install the package that has this library.",
},
[INTEL_LEGACY_GPU] = {
    .id = "intel-legacy-gpu",
    .link = "runtimes",
    .title = "Intel's current driver does not support {card}",
    .meaning = "From release 24.35, Intel's compute runtime leaves the graphics of Broadwell to "
               "Ice Lake and Jasper Lake to separate legacy1 packages. It looks like a permission "
               "fault, and updating makes it worse.",
    .remedy = "Install Intel's legacy1 packages.",
},
[INTEL_DRIVER_TOO_OLD] = {
    .id = "intel-driver-too-old",
    .link = "runtimes",
    .title = "Intel's driver is too old for {card}",
    .meaning = "The compute runtime predates the card, or does not take the version of SPIR-V "
               "that kernels are shipped in. On Windows, the graphics driver is older than "
               "31.0.101.5522.",
    .remedy = "Install a current release of Intel's compute runtime.",
},
[INTEL_COMPANION_LIBRARY_MISMATCH] = {
    .id = "intel-companion-library-mismatch",
    .link = "runtimes",
    .title = "Intel's compiler or gmmlib does not fit its driver",
    .meaning = "The driver needs the graphics compiler (IGC) and gmmlib of its own release. It "
               "loads the compiler by name, so ldd does not show that it is missing.",
    .remedy = "Install the driver, IGC and gmmlib from one release, and remove stray copies from "
              "/usr/local/lib.",
},
[DRIVER_REGRESSION] = {
    .id = "driver-regression",
    .link = "runtimes",
    .title = "Release {version} of Intel's driver is known to crash on {card}",
    .meaning = "The exact release matches a list of those that were reported broken on this "
               "family of cards.",
    .remedy = "Install another release.",
},
[LEVEL_ZERO_MISSING] = {
    .id = "level-zero-missing",
    .link = "runtimes",
    .title = "No Level Zero {loader or driver} is installed for {card}",
    .meaning = "ggml's SYCL backend reaches Intel GPUs through Level Zero, which takes a loader "
               "and a driver. The oneAPI toolkit includes neither.",
    .remedy = "Install the Level Zero loader and Intel's driver for it.",
},
[CUDA_DRIVER_MISSING] = {
    .id = "cuda-driver-missing",
    .link = "runtimes",
    .title = "No CUDA driver is installed for {card}",
    .meaning = "libcuda comes with NVIDIA's driver, not with the toolkit. A container gets it "
               "from the NVIDIA Container Toolkit. The nouveau driver has no CUDA.",
    .remedy = "Install NVIDIA's driver.",
},
[VULKAN_DRIVER_MISSING] = {
    .id = "vulkan-driver-missing",
    .link = "runtimes",
    .title = "No Vulkan driver is registered for {card}",
    .meaning = "The loader or the driver is not installed, or the driver's manifest is not in a "
               "folder that the loader reads.",
    .remedy = "Install the Vulkan loader and the card's Vulkan driver.",
},
[OPENCL_ICD_MISSING] = {
    .id = "opencl-icd-missing",
    .link = "runtimes",
    .title = "No OpenCL driver is registered for {card}",
    .meaning = "The loader finds drivers through the files in /etc/OpenCL/vendors, and none names "
               "one for this card. Of the two loaders in use, only Khronos's also reads "
               "OCL_ICD_FILENAMES, so programs on one machine can see different devices. oneDNN "
               "needs OpenCL even under Level Zero.",
    .remedy = "Install the card's OpenCL driver.",
},
[VULKAN_IMPLICIT_LAYER] = {
    .id = "vulkan-implicit-layer",
    .link = "runtimes",
    .title = "The Vulkan layer {name} breaks compute",
    .meaning = "Overlays and capture tools install layers that load into every Vulkan program. "
               "The crash often shows in the driver, and passes for the driver's bug.",
    .remedy = "Disable or uninstall the layer.",
},
[OPENCL_JIT_TOOLCHAIN_MISSING] = {
    .id = "opencl-jit-toolchain-missing",
    .link = "runtimes",
    .title = "PoCL cannot link kernels",
    .meaning = "PoCL runs the system's linker when a kernel is first launched, which needs the C "
               "library's and GCC's link files.",
    .remedy = "Install GCC and the C library's development files.",
},
[OPENCL_WRONG_PLATFORM] = {
    .id = "opencl-wrong-platform",
    .link = "runtimes",
    .title = "ggml would take the OpenCL platform {name}",
    .meaning = "ggml's OpenCL backend uses the first platform that has a GPU. Clover, clvk and "
               "OpenCLOn12 list GPUs that they can seldom compile for.",
    .remedy = "Install the maker's own OpenCL driver, and choose it with GGML_OPENCL_PLATFORM.",
},
[ONEAPI_SONAME_MISMATCH] = {
    .id = "oneapi-soname-mismatch",
    .link = "runtimes",
    .title = "{library} is not of the installed oneAPI generation",
    .meaning = "oneAPI 2024 has libsycl.so.7, 2025 has .8 and 2026 has .9, and they are not "
               "compatible. A link from one name to another only moves the error.",
    .remedy = "Remove any such link, and install the generation that the program was built with, "
              "or build it again.",
},
[ONEAPI_MIXED_INSTALL] = {
    .id = "oneapi-mixed-install",
    .link = "runtimes",
    .title = "Parts of several oneAPI installations are on the library path",
    .meaning = "The SYCL runtime, its adapters, oneMKL and oneDNN must be of one release. "
               "Mixtures fail with undefined symbols or missing kernels.",
    .remedy = "Start a fresh shell, leave any conda environment, and source the setvars.sh of one "
              "installation.",
},
[ONEAPI_RUNTIME_NOT_FOUND] = {
    .id = "oneapi-runtime-not-found",
    .link = "runtimes",
    .title = "{part} is not on the library path",
    .meaning = "oneAPI's libraries are outside the system's folders, so a SYCL program needs them "
               "on its library path. The runtime also loads its adapters by name, and one that "
               "fails to load vanishes without a word, together with its devices. Their library "
               "UMF is a separate component that is easily left out.",
    .remedy = "Source oneAPI's setvars.sh before starting the program.",
},
[SYCL_PERSISTENT_CACHE] = {
    .id = "sycl-persistent-cache",
    .link = "runtimes",
    .title = "SYCL_CACHE_PERSISTENT can crash kernel compilation",
    .meaning = "With the value 1, several releases of the SYCL runtime crash when they compile a "
               "kernel; with a value other than 0 or 1 they throw. doctor compiles no SYCL "
               "kernel, so it reports the setting.",
    .remedy = "Unset SYCL_CACHE_PERSISTENT.",
},
[CACHE_NOT_WRITABLE] = {
    .id = "cache-not-writable",
    .link = "kernels",
    .title = "A driver has nowhere to write the kernels that it compiles",
    .meaning = "Its cache or the temporary folder is read-only, full, or another user's, as in a "
               "container with a read-only root. PoCL then lists no device, or builds no kernel. "
               "The driver itself is sound. It is a note unless something that was asked for fails.",
    .remedy = "Make that folder writable, or point XDG_CACHE_HOME at one that is and that lets "
              "programs run. For a read-only Docker container, add --tmpfs /tmp:exec -e "
              "XDG_CACHE_HOME=/tmp.",
},
