/* A model file, and whether it fits. */
[MODEL_DAMAGED] = {
    .id = "model-damaged",
    .link = "model",
    .title = "{file} {is damaged}",
    .meaning = "The file of --model cannot be loaded: it is cut off, lacks a part, has a broken "
               "header, or is something else under a model's name, such as a web page or a Git LFS "
               "pointer. Only headers are read, so damage inside the weights goes unseen.",
    .remedy = "Download it again, and compare its checksum with the publisher's.",
},
[MODEL_TYPE_UNKNOWN] = {
    .id = "model-type-unknown",
    .link = "model",
    .title = "{program} {does not} know the model's {type}",
    .meaning = "The model stores weights in a type that is not among those that the app's ggml "
               "lists. Usually the model is newer than the app. For a type that ggml has retired, "
               "or that a fork has added, doctor cannot be sure, and only warns.",
    .remedy = "Update the app, or get the model in an older type such as Q4_K_M or Q8_0.",
},
[MODEL_DOES_NOT_FIT] = {
    .id = "model-does-not-fit",
    .link = "model",
    .title = "{model} does not fit {where}",
    .meaning = "Weights, KV cache and working memory come to more than is available. It is a "
               "warning if the model still runs with some layers on the CPU or, without --ctx, "
               "with a shorter context. Otherwise it is an error: the program would fail, be "
               "killed, or read its weights from disk again for every token.",
    .remedy = "Close other programs, or use a smaller model or quantisation.",
},
[FREE_MEMORY_NOT_MEASURED] = {
    .id = "free-memory-not-measured",
    .link = "model",
    .title = "The free memory of {device} is not a measurement",
    .meaning = "A driver that does not know how much is free gives no figure, or the total. A "
               "program that believes it loads more than there is room for. It is a warning if the "
               "model does not fit or needs more than half of that memory, and otherwise a note.",
    .remedy = "Set the layers and the context yourself (-ngl, -c), and leave room for other "
              "programs.",
},
