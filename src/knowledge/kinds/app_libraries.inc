/* Libraries that an app cannot load. */
[WRONG_ARCHITECTURE] = {
    .id = "wrong-architecture",
    .link = "app",
    .title = "{file} is built for {processor}",
    .meaning = "The program, or the only copy of a library that it needs, is for another "
               "processor. The dynamic linker passes over such a library, and then says that "
               "there is no such file.",
    .remedy = "Install the build for this machine's processor.",
},
[LIBRARY_DAMAGED] = {
    .id = "library-damaged",
    .link = "app",
    .title = "{file} is damaged",
    .meaning = "The first file of this name on the library path is cut short, empty or no "
               "library at all, as after a full disk or an archive tool that turns links into "
               "text. The dynamic linker stops there, even if a sound copy comes later.",
    .remedy = "Build, unpack or install it again.",
},
[GLIBC_TOO_OLD] = {
    .id = "glibc-too-old",
    .link = "app",
    .title = "The C library is too old for {file}",
    .meaning = "The file was built on a newer distribution, and needs a version of glibc that "
               "this one lacks. glibc cannot be replaced through the library path.",
    .remedy = "Build the app on this machine, take a build for an older distribution, or run it "
              "in a container.",
},
[DLL_SHADOWING] = {
    .id = "dll-shadowing",
    .link = "app",
    .title = "{library} comes from another build",
    .meaning = "ggml's libraries keep their names while their interface changes, so a copy from "
               "another build loads, and then fails assertions or computes nonsense. Either such "
               "a copy wins over the app's own, or a backend was not built with the libggml-base "
               "that it gets.",
    .remedy = "Keep the libraries of one build together, and take the others off the library path.",
},
[LIBRARY_SYMBOL_MISSING] = {
    .id = "library-symbol-missing",
    .link = "app",
    .title = "{file} needs a function that no library has",
    .meaning = "Every library is found, but one is of another release than the file was built "
               "against, and lacks a symbol or a symbol version. A function that is bound at its "
               "first call is a warning, unless it is one of ggml's or oneAPI's own.",
    .remedy = "Use the libraries that the file was built against, or build it again.",
},
[GGML_LIBRARIES_MIXED] = {
    .id = "ggml-libraries-mixed",
    .link = "app",
    .title = "{library} is of another release than the app's ggml",
    .meaning = "ggml's libraries work only with those of their own build, and an archive that is "
               "unpacked over an older one leaves a mixture. doctor tells by the versions in their "
               "names, by missing functions and, for the CPU's backend, by the ops that it knows and "
               "the folder that it was compiled in. It is a warning until something fails.",
    .remedy = "Delete the app's ggml libraries, and install all of them again from one build.",
},
