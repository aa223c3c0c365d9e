/* A model file, and whether it fits. */
[MODEL_DAMAGED] = {
    .id = "model-damaged",
    .link = "model",
    .title = "{file} {is damaged}",
    .meaning = "",
    .remedy = "",
},
[MODEL_TYPE_UNKNOWN] = {
    .id = "model-type-unknown",
    .link = "model",
    .title = "{who} does not know the type {type}",
    .meaning = "",
    .remedy = "",
},
[MODEL_DOES_NOT_FIT] = {
    .id = "model-does-not-fit",
    .link = "model",
    .title = "{model} does not fit {where}",
    .meaning = "",
    .remedy = "",
},
[FREE_MEMORY_NOT_MEASURED] = {
    .id = "free-memory-not-measured",
    .link = "model",
    .title = "The free memory of {device} is not a measurement",
    .meaning = "",
    .remedy = "",
},
