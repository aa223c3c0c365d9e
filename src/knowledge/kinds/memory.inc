/* The devices' memory. */
[DEVICE_MEMORY_FAULTY] = {
    .id = "device-memory-faulty",
    .link = "kernels",
    .title = "{device} loses data in its memory",
    .meaning = "At --level full, doctor fills the device's memory with patterns and reads them "
               "back, and some words had changed. A few wrong bits suggest the chips, their clock "
               "or their temperature; whole ranges suggest the driver.",
    .remedy = "Undo any overclocking or undervolting, check the card's cooling, and run again. If "
              "the fault stays with another driver too, replace the card.",
},
[MEMORY_NOT_TESTED] = {
    .id = "memory-not-tested",
    .link = "kernels",
    .title = "The memory of {device} was not tested",
    .meaning = "The pattern test of --level full leaves a card alone when others use it, a mask "
               "hides it, or too little memory is free. It needs CUDA, Level Zero or OpenCL.",
    .remedy = "Run doctor --level full when the card is idle and one of those APIs reaches it.",
},
