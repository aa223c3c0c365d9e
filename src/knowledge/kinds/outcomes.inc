/* What the run as a whole came to. */
[NO_DEVICE] = {
    .id = "no-device",
    .link = "runtimes",
    .title = "No device can run kernels",
    .meaning = "No API lists a device that doctor could check, or the machine has no GPU.",
    .remedy = "Install your GPU's driver.",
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
    .meaning = "The deadline passed, doctor was interrupted, one of its workers was killed or "
               "stopped, or a limit on processes or open files left too little room. What had "
               "finished is in the report, and the verdict is never ready.",
    .remedy = "Run doctor again, with more of what ran out: time (--deadline), memory, processes "
              "(ulimit -u, or a container's pids limit) or open files (ulimit -n).",
},
[GPU_UNUSABLE] = {
    .id = "gpu-unusable",
    .link = "runtimes",
    .title = "{card} cannot be used",
    .meaning = "A GPU that can compute is on the bus, and passes on no API. A working CPU device "
               "does not make up for it. It is a note for an integrated GPU beside a card that "
               "passes, unless it is selected or required.",
    .remedy = "Update the card's driver, and look for its messages in the kernel log. "
              "If the card is not meant to be used, waive this with "
              "--ignore gpu-unusable@pci:ADDRESS.",
},
[GPU_NOT_LISTED] = {
    .id = "gpu-not-listed",
    .link = "runtimes",
    .title = "{API} does not list {card}",
    .meaning = "The card works some other way, but not through its maker's own API, although that "
               "is installed. For a current Intel GPU on Level Zero that is an error, because "
               "ggml's SYCL backend takes no other way.",
    .remedy = "Reinstall the driver for this API.",
},
[GGML_BACKEND_WOULD_FAIL] = {
    .id = "ggml-backend-would-fail",
    .link = "runtimes",
    .title = "ggml's {API} backend would {fail}",
    .meaning = "doctor applies the backend's own rules for choosing a device to the lists that it "
               "has taken. A program that links the backend can fail this way even for --help. A "
               "Vulkan device without 16-bit storage, or with too little shared memory, does not "
               "count as passing.",
    .remedy = "See the evidence for what the backend looks for.",
},
