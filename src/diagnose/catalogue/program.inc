/* A program under `doctor run`. */
[PROGRAM_CRASH] = {
    .id = "program-crash",
    .link = "program",
    .title = "{program} {dies}",
    .meaning = "",
    .remedy = "",
},
[PROGRAM_NOT_WATCHED] = {
    .id = "program-not-watched",
    .link = "program",
    .title = "doctor cannot see inside {program}",
    .meaning = "",
    .remedy = "",
},
