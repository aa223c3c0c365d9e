/* An app's ggml backends. */
[BACKEND_INIT_FAILED] = {
    .id = "backend-init-failed",
    .link = "app",
    .title = "The app's {backend} {fails at start-up}",
    .meaning = "doctor starts each of the app's backends alone, and then ggml's registry as the app "
               "would. One threw, aborted, exited, crashed or hung. The registry starts them all at "
               "once, so this ends even --help.",
    .remedy = "Report the stack to the app's maintainers, or take a build without this backend.",
},
[BACKEND_SKIPPED] = {
    .id = "backend-skipped",
    .link = "app",
    .title = "The app's {backend} {is skipped}",
    .meaning = "ggml says nothing when a plugin cannot be loaded, does not suit the machine, is from "
               "another release or finds no device. It is a note unless the machine has a card for "
               "that backend, or it is the CPU's.",
    .remedy = "If you need this backend, install the whole of one release of the app, and the driver "
              "for its API.",
},
[APP_MISSES_GPU] = {
    .id = "app-misses-gpu",
    .link = "app",
    .title = "The app does not reach {card}",
    .meaning = "The app has a backend for this card, and lists it through none. It is a note for an "
               "integrated GPU beside a card that the app does reach.",
    .remedy = "`doctor devices --app` shows what each API and backend lists.",
},
[APP_RUNS_ON_CPU] = {
    .id = "app-runs-on-cpu",
    .link = "app",
    .title = "The app will run on the CPU, not on {card}",
    .meaning = "There is a GPU, and the app was built without a backend for it.",
    .remedy = "Take a build with a backend for this card, such as Vulkan.",
},
[APP_NOT_STARTED] = {
    .id = "app-not-started",
    .link = "app",
    .title = "doctor cannot start the app's backends",
    .meaning = "ggml is linked into the program statically, is built with a sanitizer, or is too "
               "old to drive. doctor still checks the app's files, and runs its own kernels on the "
               "cards that the app has a backend for.",
    .remedy = "Start the program with `doctor run`, which reports how it fails if it does.",
},
[APP_NOT_TESTED] = {
    .id = "app-not-tested",
    .link = "app",
    .title = "None of the app's kernels ran",
    .meaning = "Only an app's own kernels show that it works. None ran, because it has no ggml that "
               "doctor can load or --device selects none of its devices; or it would load a backend "
               "from the current folder, which doctor leaves alone. Unless there is an error, the "
               "verdict is unknown.",
    .remedy = "Start the program with `doctor run`, which reports how it fails if it does.",
},
