/* A program under `doctor run`. */
[PROGRAM_CRASH] = {
    .id = "program-crash",
    .link = "program",
    .title = "{program} {dies}",
    .meaning = "The program under `doctor run` failed, or one of the processes that it started "
               "crashed. The finding has the thread, its stack, the exception or assertion if "
               "there was one, and the GPU libraries that were really loaded.",
    .remedy = "Read the program's own last lines too. If neither they nor this report explain "
              "it, send both to the program's makers.",
},
[PROGRAM_NOT_WATCHED] = {
    .id = "program-not-watched",
    .link = "program",
    .title = "doctor cannot see inside {program}",
    .meaning = "`doctor run` sees a program through a library that the dynamic linker preloads. "
               "That does not reach a program that is static, setuid, or built for another word "
               "size or C library. Only its exit status is known.",
    .remedy = "For a stack, run a dynamically linked build as an ordinary program, or use a "
              "debugger.",
},
