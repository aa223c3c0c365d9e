/* From a listed device to right results. */
[DEVICE_BUSY] = {
    .id = "device-busy",
    .link = "kernels",
    .title = "{device} is busy",
    .meaning = "Other programs hold the device's memory, or hold the device in exclusive mode. "
               "That is no fault, so the verdict is unknown if the device is needed.",
    .remedy = "Run doctor again when the device is free.",
},
[CONTEXT_FAILED] = {
    .id = "context-failed",
    .link = "kernels",
    .title = "{device} cannot be opened",
    .meaning = "The device is listed, but the driver cannot create a context or a queue on it.",
    .remedy = "Look for GPU errors in the kernel log, and check that the driver suits the kernel.",
},
[UPLOAD_FAILED] = {
    .id = "upload-failed",
    .link = "kernels",
    .title = "{device} cannot take data",
    .meaning = "Allocating a small buffer on the device, or copying to it, returned an error.",
    .remedy = "Check that the driver suits the kernel, and that the device has free memory.",
},
[KERNEL_BUILD_FAILED] = {
    .id = "kernel-build-failed",
    .link = "kernels",
    .title = "{device} cannot build kernels",
    .meaning = "The driver's compiler rejected kernels that use only the core of the language. "
               "The finding has the build log.",
    .remedy = "Reinstall the driver together with its compiler packages.",
},
[KERNEL_UNAVAILABLE] = {
    .id = "kernel-unavailable",
    .link = "kernels",
    .title = "{device} cannot create {kernels}",
    .meaning = "The program built, but the driver would not hand out a kernel from it by name. "
               "The driver's compiler may not fit the driver or the GPU.",
    .remedy = "Install the driver and its compiler from one release that supports this device.",
},
[KERNEL_LAUNCH_FAILED] = {
    .id = "kernel-launch-failed",
    .link = "kernels",
    .title = "{device} cannot run kernels",
    .meaning = "A kernel was built, but launching it or waiting for it returned an error.",
    .remedy = "Look for GPU resets in the kernel log, and update the driver.",
},
[READ_BACK_FAILED] = {
    .id = "read-back-failed",
    .link = "kernels",
    .title = "{device} cannot return results",
    .meaning = "Copying from the device to the host returned an error.",
    .remedy = "Look for GPU resets in the kernel log, and update the driver.",
},
[WRONG_RESULTS] = {
    .id = "wrong-results",
    .link = "kernels",
    .title = "{device} computes wrong results",
    .meaning = "Every call succeeded, but the results differ from the host's by more than "
               "rounding allows, were never written, are not numbers, or lie outside their "
               "buffer. Models on this device give garbage without any error.",
    .remedy = "Do not run models on this device. Try another driver version; if the errors change "
              "from run to run, suspect the card's memory, clocks or cooling.",
},
[OPENCL_FEATURE_BROKEN] = {
    .id = "opencl-feature-broken",
    .link = "kernels",
    .title = "{device} claims {feature} but fails it",
    .meaning = "The driver advertises a feature, or the specification requires it, and a small "
               "kernel that uses it is refused or computes wrongly. ggml believes the claim.",
    .remedy = "Update the driver, or use another backend than OpenCL on this device.",
},
[OPENCL_FEATURE_MISSING] = {
    .id = "opencl-feature-missing",
    .link = "kernels",
    .title = "{device} lacks features that ggml's OpenCL backend uses",
    .meaning = "FP16, sub-groups and non-uniform work-groups are optional, and a sub-buffer must "
               "be aligned. ggml's OpenCL backend drops a device without FP16 or sub-groups. "
               "Builds from before May 2025 also assume non-uniform work-groups and ignore the "
               "alignment, and abort where the driver refuses.",
    .remedy = "For ggml's OpenCL backend use a build from May 2025 or later. Other backends are "
              "not affected.",
},
[RARE_SHAPE_FAILS] = {
    .id = "rare-shape-fails",
    .link = "kernels",
    .title = "{device} fails at a shape that usual models do not have",
    .meaning = "Some releases of ggml's SYCL and OpenCL backends accept shapes that their kernels "
               "cannot handle, such as a vocabulary whose size is no multiple of 16. doctor tries "
               "those after all others have passed. With --model, the model's own shapes are among "
               "the others, and a failure there is an error.",
    .remedy = "Give --model to learn whether your model has such a shape. If it has, update the "
              "app.",
},
