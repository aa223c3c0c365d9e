/* The compiler, and how an app was built. */
[SYCL_COMPILER_MISSING] = {
    .id = "sycl-compiler-missing",
    .link = "toolchain",
    .title = "No SYCL compiler {where}",
    .meaning = "doctor looks at the compiler in the app's CMake cache, at CXX, at icpx, dpcpp and "
               "clang++ on PATH, and in the folders of oneAPI. A build with GGML_SYCL=ON needs its "
               "own compiler to be one. One that is installed but not activated is tested, with a "
               "warning.",
    .remedy = "Install Intel's oneAPI DPC++ compiler and source its setvars.sh, or name another "
              "in CXX.",
},
[SYCL_DEBUG_ASSERTIONS] = {
    .id = "sycl-debug-assertions",
    .link = "toolchain",
    .title = "{Debug} builds of SYCL code {fail}",
    .meaning = "In Debug, ggml turns on libstdc++'s assertions. They call a function that some "
               "SYCL compilers cannot put into a kernel. With --toolchain, doctor reports this "
               "when its test program fails with them and builds without them. From versions "
               "alone it is a warning.",
    .remedy = "Add -U_GLIBCXX_ASSERTIONS to the C++ flags, build RelWithDebInfo, or update the "
              "compiler.",
},
[SYCL_TOOLCHAIN_FAILED] = {
    .id = "sycl-toolchain-failed",
    .link = "toolchain",
    .title = "A small SYCL program {fails}",
    .meaning = "doctor's test program did not compile, link, start, find a device or compute the "
               "right results. From the device on, the fault lies with the runtime or a driver "
               "more often than with the compiler.",
    .remedy = "Start a fresh shell, source the setvars.sh of one oneAPI release, and try again "
              "without flags of your own. If it still fails, reinstall the compiler.",
},
[BUILD_CONFIG_IGNORED] = {
    .id = "build-config-ignored",
    .link = "toolchain",
    .title = "--config Debug has no effect on this build",
    .meaning = "Makefiles and plain Ninja build only the CMAKE_BUILD_TYPE that was set when the "
               "folder was configured, and ignore --config without a word. It is a note, unless "
               "the folder's name or its cache shows that Debug was wanted.",
    .remedy = "Configure with -DCMAKE_BUILD_TYPE=Debug, and build again.",
},
[DEBUG_SYMBOLS_MISSING] = {
    .id = "debug-symbols-missing",
    .link = "toolchain",
    .title = "{files} no debug symbols",
    .meaning = "Files of a CMake build have no source lines, in themselves or in a separate debug "
               "file. It is a note, unless Debug was wanted or a stack in this report passes "
               "through them.",
    .remedy = "Configure with -DCMAKE_BUILD_TYPE=RelWithDebInfo, build again, and do not strip.",
},
