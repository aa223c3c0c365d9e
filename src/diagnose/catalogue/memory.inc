/* The devices' memory. */
[DEVICE_MEMORY_FAULTY] = {
    .id = "device-memory-faulty",
    .link = "kernels",
    .title = "{device} loses data in its memory",
    .meaning = "",
    .remedy = "",
},
[MEMORY_NOT_TESTED] = {
    .id = "memory-not-tested",
    .link = "kernels",
    .title = "The memory of {device} was not tested",
    .meaning = "",
    .remedy = "",
},
