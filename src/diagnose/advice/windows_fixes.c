#include "diagnose/advice/windows_fixes.h"

#include <string.h>

#include "base/shell.h"
#include "diagnose/advice/platform_fixes.h"

#define INSTALL_DRIVER(maker) "Install " maker " current graphics driver, and restart Windows."
#define LOOK_AT_EVENTS                                                                             \
    "Update the graphics driver, and look for its errors in Event Viewer's System log."

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each string has its own index
static const char *const remedies[FINDING_KIND_COUNT] = {
    [GPU_LOST_AT_RUNTIME] = "Restart Windows.",
    [HARMFUL_VARIABLE] = "Remove it wherever it is set, such as under Environment Variables in "
                         "System Properties.",
    [OPENCL_WRONG_LOADER] = "Rename that OpenCL.dll, so that the one in System32 is used.",
    [LEVEL_ZERO_LOADER_MISMATCH] = "Update Intel's graphics driver, and rename any ze_loader.dll "
                                   "beside the program.",
    [CUDA_DRIVER_MISMATCH] = INSTALL_DRIVER("NVIDIA's"),
    [INTEL_DRIVER_TOO_OLD] = INSTALL_DRIVER("Intel's"),
    [ONEAPI_MIXED_INSTALL] = "Open a new prompt, leave any conda environment, and run the "
                             "setvars.bat of one installation.",
    [ONEAPI_RUNTIME_NOT_FOUND] =
        "Start the program from a prompt that has run oneAPI's setvars.bat.",
    [DRIVER_HANG] = LOOK_AT_EVENTS " On a very slow machine, raise --timeout.",
    [GPU_UNUSABLE] = LOOK_AT_EVENTS " `doctor -v` shows what each API said.",
    [CONTEXT_FAILED] = LOOK_AT_EVENTS,
    [UPLOAD_FAILED] = "Check that the device has free memory, and update the graphics driver.",
    [KERNEL_BUILD_FAILED] = "Reinstall the driver, which includes its compiler.",
    [KERNEL_LAUNCH_FAILED] = LOOK_AT_EVENTS,
    [READ_BACK_FAILED] = LOOK_AT_EVENTS,
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *remedy_for(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    const char *own = diagnosis->is_windows ? remedies[kind] : platform_remedy(diagnosis, kind);
    return own ? own : catalogue_entry(kind)->remedy;
}

const char *windows_source_of(enum software software)
{
    switch (software) {
    case SOFTWARE_INTEL_OPENCL:
    case SOFTWARE_INTEL_LEVEL_ZERO:
    case SOFTWARE_INTEL_LEGACY:
    case SOFTWARE_INTEL_COMPILER:
    case SOFTWARE_INTEL_VULKAN:
        return INSTALL_DRIVER("Intel's");
    case SOFTWARE_AMD_VULKAN:
    case SOFTWARE_AMD_OPENCL:
        return INSTALL_DRIVER("AMD's");
    case SOFTWARE_NVIDIA_DRIVER:
    case SOFTWARE_NVIDIA_OPENCL:
    case SOFTWARE_NVIDIA_VULKAN:
        return INSTALL_DRIVER("NVIDIA's");
    case SOFTWARE_LINK_FILES:
        return "Reinstall PoCL with the build tools that it asks for.";
    default:
        return INSTALL_DRIVER("the card's");
    }
}

void fix_by_graphics_driver(struct finding *finding, const struct card *card)
{
    finding_fix(finding, NULL, INSTALL_DRIVER("%s's"), vendor_name(card->vendor_id));
}

struct fix *fix_by_registry(struct finding *finding, const char *key, const char *value, int number,
                            const char *text)
{
    AUTO_FREE char *path = format("HKLM:%s", key + strlen("HKLM"));
    AUTO_FREE char *quoted_path = powershell_quote(path);
    AUTO_FREE char *quoted_value = powershell_quote(value);
    AUTO_FREE char *command =
        format("Set-ItemProperty -LiteralPath %s -Name %s -Type DWord -Value %d", quoted_path,
               quoted_value, number);
    return finding_fix(finding, command, "%s, in an administrator's PowerShell:", text);
}
