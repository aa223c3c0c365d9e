/* An app's ggml backends. */
[BACKEND_SKIPPED] = {
    .id = "backend-skipped",
    .link = "app",
    .title = "",
    .meaning = "",
    .remedy = "",
},
