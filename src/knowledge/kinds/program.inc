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
[UNRECOGNISED_FAILURE] = {
    .id = "unrecognised-failure",
    .link = "program",
    .title = "The log shows a failure that doctor does not know",
    .meaning = "A log given to `doctor explain` has lines that report an error, and none of them "
               "is a message whose causes doctor knows. It need not concern the GPU.",
    .remedy = "Read the quoted lines and those before them. Run the program under `doctor run`, "
              "which also checks the machine.",
},
[FILE_NOT_FOUND] = {
    .id = "file-not-found",
    .link = "program",
    .title = "{file} {does not exist}",
    .meaning = "The program under `doctor run` gave up after it had failed to read a file, such as "
               "its model. The file does not exist, is a folder, or may not be read by this user.",
    .remedy = "Check the path. A relative one starts at the folder in which the program runs.",
},
[PROGRAM_KILLED] = {
    .id = "program-killed",
    .link = "program",
    .title = "{program} is killed {by SIGKILL}",
    .meaning = "SIGKILL ended a process that the program under `doctor run` had started. That is "
               "how the kernel ends one when memory runs out. It is only a note if the program "
               "sent the signal itself or may have, as ollama does to unload a model.",
    .remedy = "If the program did not mean to end that process, look for the out-of-memory killer "
              "in the kernel's log, and in those of earlyoom and systemd-oomd.",
},
