/* Loaders and drivers, up to the device list. */
[LOADER_UNUSABLE] = {
    .id = "loader-unusable",
    .link = "runtimes",
    .title = "The {API} loader cannot be used",
    .meaning = "The loader's file exists, but the dynamic linker refuses it or it lacks a "
               "function that every program needs.",
    .remedy = "Reinstall the loader, or take this copy off the library path.",
},
[DRIVER_NOT_LOADABLE] = {
    .id = "driver-not-loadable",
    .link = "runtimes",
    .title = "The {API} driver {library} cannot be loaded",
    .meaning = "A registered driver's library is absent or damaged. Loaders skip such a driver "
               "without a word, so doctor opens it directly to get the dynamic linker's reason.",
    .remedy = "Reinstall the driver, or remove what registers it.",
},
[DRIVER_CRASH] = {
    .id = "driver-crash",
    .link = "runtimes",
    .title = "The {API} driver {library} {crashes}",
    .meaning = "The driver ended its process: by a signal, an uncaught C++ exception or a call of "
               "exit. Any program that uses the driver ends the same way. The finding has the "
               "step, the stack and the driver's last output.",
    .remedy = "Update or reinstall this driver. If it still fails, send this report to its maker.",
},
[DRIVER_HANG] = {
    .id = "driver-hang",
    .link = "runtimes",
    .title = "The {API} driver {library} hangs",
    .meaning = "A call into the driver made no progress for as long as --timeout allows, or "
               "for 20 times as long while it compiled kernels. The finding has the stack of every thread.",
    .remedy = "Update this driver, and look for GPU resets in the system's log. On a very "
              "slow machine, raise --timeout.",
},
[OPENCL_ICD_CONFLICT] = {
    .id = "opencl-icd-conflict",
    .link = "runtimes",
    .title = "OpenCL drivers that work alone fail together",
    .meaning = "The loader puts every registered driver into each program, so one driver can "
               "break the others, often through two versions of LLVM. doctor runs each driver "
               "alone and then all together, and compares.",
    .remedy = "Remove or hide one of the drivers.",
},
[DRIVER_CONFLICT] = {
    .id = "driver-conflict",
    .link = "runtimes",
    .title = "{API} drivers that work alone fail together",
    .meaning = "As opencl-icd-conflict, for the other APIs.",
    .remedy = "Remove or hide one of the drivers.",
},
[ENUMERATION_FAILED] = {
    .id = "enumeration-failed",
    .link = "runtimes",
    .title = "The {API} driver {library} cannot list its devices",
    .meaning = "The driver started, but returned an error when asked for its devices.",
    .remedy = "Update or reinstall this driver.",
},
[DRIVER_NOISY] = {
    .id = "driver-noisy",
    .link = "runtimes",
    .title = "The {API} driver {library} floods its output",
    .meaning = "The driver printed more than a mebibyte during one check. The report keeps the "
               "end of it.",
    .remedy = "Look for a debugging variable that was left set.",
},
[DRIVER_LEFT_PROCESS] = {
    .id = "driver-left-process",
    .link = "runtimes",
    .title = "The {API} driver {library} left a process running",
    .meaning = "A process that the driver started outlived its parent and kept its output open, "
               "which makes a pipeline such as `program | tee log` wait for ever. doctor ended "
               "it.",
    .remedy = "Nothing, unless pipelines hang.",
},
[FREE_MEMORY_QUERY_FAILED] = {
    .id = "free-memory-query-failed",
    .link = "runtimes",
    .title = "The {API} driver dies when asked for free memory",
    .meaning = "Free memory comes from Sysman, a separate interface that doctor asks in a process "
               "of its own. Kernels work without it, but a program that asks it, as ggml's SYCL "
               "backend may, ends the same way.",
    .remedy = "Update the driver.",
},
