/* From the card to its device node. */
[GPU_RESERVED] = {
    .id = "gpu-reserved",
    .link = "hardware",
    .title = "{card} is reserved for a virtual machine",
    .meaning = "The card is bound to vfio-pci or a stub driver, which is how a host sets it "
               "aside. That is no fault.",
    .remedy = "To use it here, bind it to its maker's kernel driver.",
},
[GPU_NOT_PASSED] = {
    .id = "gpu-not-passed",
    .link = "hardware",
    .title = "{card} was not given to this {container, job or process}",
    .meaning = "Containers and scheduled jobs see the host's whole PCI bus, but only the device "
               "nodes that they were given. In the same way, a process that gets a MIG instance gets "
               "no other card. That is no fault, unless --require asks for the card, or MIG mode "
               "leaves no GPU at all.",
    .remedy = "Pass the device to the container, or ask the scheduler for it.",
},
[KERNEL_OR_FIRMWARE_TOO_OLD] = {
    .id = "kernel-or-firmware-too-old",
    .link = "hardware",
    .title = "The kernel cannot drive {card}",
    .meaning = "No kernel driver took the card, or the driver gave up, and the kernel predates "
               "the card or its log names missing firmware or force_probe. A container has the "
               "host's kernel, so a new image changes nothing.",
    .remedy = "Install a newer kernel and current firmware, and reboot.",
},
[KERNEL_DRIVER_MISSING] = {
    .id = "kernel-driver-missing",
    .link = "hardware",
    .title = "No kernel driver is bound to {card}",
    .meaning = "The card is on the bus, but no kernel module drives it: the module is absent, "
               "blacklisted or refused by Secure Boot, or the kernel was started with nomodeset. "
               "On Windows it has no driver, or runs as Microsoft Basic Display Adapter.",
    .remedy = "Install the kernel driver, and reboot.",
},
[SMALL_BAR] = {
    .id = "small-bar",
    .link = "hardware",
    .title = "{card} lacks Resizable BAR",
    .meaning = "The CPU can see only 256 MiB of an Intel discrete card's memory. Depending on its "
               "release, Intel's driver then hides the card, dies of SIGBUS or runs slowly. "
               "doctor reads the size from the PCI bus, whatever the firmware's menu says.",
    .remedy = "In the firmware settings, turn on Above 4G Decoding and Resizable BAR, and turn "
              "off CSM.",
},
[GPU_LOST_AT_RUNTIME] = {
    .id = "gpu-lost-at-runtime",
    .link = "hardware",
    .title = "{card} has been lost since it was set up",
    .meaning = "An NVIDIA GPU that worked is gone: a container lost the right to its nodes when "
               "the host reloaded its cgroups, the machine was suspended, or the card fell off "
               "the bus.",
    .remedy = "Restart the container, or the machine.",
},
[DEVICE_NODE_MISSING] = {
    .id = "device-node-missing",
    .link = "hardware",
    .title = "The device node of {card} is missing",
    .meaning = "The kernel drives the card, but its node is not under /dev.",
    .remedy = "Run `sudo udevadm trigger`, or reboot.",
},
[DEVICE_NODE_PERMISSION] = {
    .id = "device-node-permission",
    .link = "hardware",
    .title = "This user {may not open} {node}",
    .meaning = "doctor opens each GPU node for reading and writing, as drivers do. Drivers that "
               "are refused report no device, and no reason. If a program works under sudo and "
               "the nodes open, see opencl-icd-hidden, since sudo also drops the environment.",
    .remedy = "Join the group that owns the node, and log in again.",
},
[CPU_ISA_MISSING] = {
    .id = "cpu-isa-missing",
    .link = "system",
    .title = "{library} uses {instructions} that this CPU lacks",
    .meaning = "A program or driver died at an illegal instruction that needs an extension "
               "which the CPU does not report. Usually it was built on a newer machine, or a "
               "virtual machine has a generic CPU model that hides AVX. Where the instruction "
               "cannot be identified, only a CPU without AVX2 is suspected.",
    .remedy = "Use a build for this CPU, or give the virtual machine the host's CPU type.",
},
[KERNEL_RUNTIME_MISMATCH] = {
    .id = "kernel-runtime-mismatch",
    .link = "runtimes",
    .title = "The kernel and Intel's compute runtime disagree",
    .meaning = "Some pairs of kernel and runtime list no GPU, hang at the first kernel, or cannot "
               "allocate even a little memory. Versions alone give only a warning. Hangs under "
               "long work alone are gpu-watchdog-timeout.",
    .remedy = "Update both the kernel and the compute runtime, or go back to the last pair that "
              "worked.",
},
[GPU_WATCHDOG_TIMEOUT] = {
    .id = "gpu-watchdog-timeout",
    .link = "hardware",
    .title = "The kernel has cancelled work on {card}",
    .meaning = "The kernel's log shows a GPU hang, a reset or an expired fence, although small "
               "kernels pass. Work that outlasts the driver's time limit is cancelled, and can "
               "then give wrong numbers with no error. On Windows doctor reads only the limit, "
               "TdrDelay, and gives a note.",
    .remedy = "Use smaller batches (llama.cpp: -ub 128), or raise the driver's limit.",
},
[SECOND_GPU_INTERFERES] = {
    .id = "second-gpu-interferes",
    .link = "hardware",
    .title = "A second GPU gets in the way{how}",
    .meaning = "One card spoils the device list for the others, or ggml would put a model on an "
               "integrated GPU although there is a discrete one.",
    .remedy = "Mask the unwanted GPU, or disable it in the firmware settings.",
},
[MULTI_GPU_PEER_COPY] = {
    .id = "multi-gpu-peer-copy",
    .link = "hardware",
    .title = "Copies between {cards} {go wrong}",
    .meaning = "On some boards, direct copies between GPUs corrupt data although the driver says "
               "that they work. ggml's CUDA backend turns on peer access when GGML_CUDA_P2P is set "
               "to any value, even 0. At --level full doctor tries the copies on CUDA and Level "
               "Zero; otherwise it can only report the variable.",
    .remedy = "Leave GGML_CUDA_P2P unset. If output is garbage on several cards and right on one, "
              "use one card or try another driver.",
},
[DEVICE_LIMIT_EXCEEDED] = {
    .id = "device-limit-exceeded",
    .link = "kernels",
    .title = "{device} has a limit that {programs} may exceed",
    .meaning = "A device can have far more memory than it gives in one allocation, or allow only "
               "small work-groups. A larger request fails although memory is free. At --level "
               "full doctor also finds a driver that refuses the size which it advertises, or that "
               "loses data in a buffer over 4 GiB.",
    .remedy = "Use smaller buffers or batches.",
},
[GPU_NOT_TESTED] = {
    .id = "gpu-not-tested",
    .link = "kernels",
    .title = "{card} was not tested",
    .meaning = "HIP lists the card, but its compiler, hiprtc, is missing or could not compile "
               "doctor's kernels, and no other API has tried the card. Programs bring their kernels "
               "compiled, so they may well work. Unless another GPU passes, the verdict is unknown.",
    .remedy = "Check it with a program's own kernels: doctor --app PATH. Or install the hiprtc of "
              "the same ROCm release, which on Windows is in the HIP SDK.",
},
