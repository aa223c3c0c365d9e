/* What the run as a whole came to. */
[NO_DEVICE] = {
    .id = "no-device",
    .link = "runtimes",
    .title = "No device can run kernels",
    .meaning = "No API lists a device that doctor could check.",
    .remedy = "Install your GPU's driver. To compute on the CPU through OpenCL, install PoCL.",
},
[REQUIREMENT_UNMET] = {
    .id = "requirement-unmet",
    .link = "kernels",
    .title = "{option} is not met",
    .meaning = "Fewer devices passed than --require asks for, or --device matches none. Only "
               "devices that pass in the environment as given count, and a card counts once.",
    .remedy = "Mend the devices, or choose a selector from `doctor devices`.",
},
[CHECK_INCOMPLETE] = {
    .id = "check-incomplete",
    .link = "kernels",
    .title = "The check is incomplete: {reason}",
    .meaning = "The deadline passed, doctor was interrupted, or it could not start a process. "
               "What had finished is in the report, and the verdict is never ready.",
    .remedy = "Run doctor again, with a longer --deadline if one was set.",
},
