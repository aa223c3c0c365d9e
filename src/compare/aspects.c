#include "compare/aspects.h"

#include "base/apis.h"
#include "compare/owners.h"

/* The kind, the collector and where it starts, the member, and the subject. */
#define ROW(name, collector, start, path, title)                                                   \
    .kind = (name), .collect = (collector), .within = (start), .member = (path), .subject = (title)
#define CAUSE(how_often, chain) .part = PART_CAUSE, .weight = (how_often), .links = (chain)
#define OPTIONAL .absence = ABSENCE_COUNTS
#define OPTION(path, title)                                                                        \
    {                                                                                              \
        ROW("option", of_object, "request", path, title), OPTIONAL                                 \
        , .part = PART_REQUEST                                                                     \
    }
/* Firmware and the kernel keep a little more or less from one boot to the next. */
#define MEMORY .is_size = true, .tolerance = 0.04
/* Clocks follow temperature and power, so only a large step counts. */
#define SPEED .part = PART_DEVICE, .tolerance = 0.3

#define DRIVERS "runtimes kernels"
#define SYSTEM "facts.system"

const struct aspect aspects[] = {
    {ROW("verdict", of_object, NULL, "verdict", "Verdict"), .part = PART_VERDICT},

    {ROW("card", of_each_card, NULL, NULL, "Card *"), OPTIONAL, CAUSE(9, "hardware runtimes")},
    {ROW("driver", of_each_card, NULL, "driver", "Kernel driver of *"), OPTIONAL,
     CAUSE(9, "hardware runtimes")},
    {ROW("card", of_each_card, NULL, "largest_bar", "Largest BAR of *"), .is_size = true,
     CAUSE(3, "hardware")},
    {ROW("card", of_each_card, NULL, "link.max_width", "Most PCIe lanes of *"), CAUSE(1, "")},
    {ROW("card", of_each_card, NULL, "link.max_speed", "Top PCIe speed of *"), CAUSE(1, "")},
    {ROW("driver", of_object, "facts.pci", "nvidia_module", "NVIDIA kernel module"), OPTIONAL,
     CAUSE(8, "hardware " DRIVERS), .apis = API_CUDA},
    {ROW("driver", of_each_device, NULL, "driver_version", "Driver of *"), CAUSE(8, DRIVERS)},
    {ROW("driver", of_each_api_library, "drivers", "path", "* driver"), OPTIONAL,
     CAUSE(7, DRIVERS)},
    {ROW("loader", of_each_api, NULL, "loader.real_path", "* loader"), OPTIONAL,
     CAUSE(6, "runtimes")},
    {ROW("library", of_each_api_library, "implicit_layers", "library", "* layer"), OPTIONAL,
     CAUSE(4, "runtimes")},
    {ROW("kernel", of_object, SYSTEM, "kernel", "Kernel"), CAUSE(6, "hardware")},
    {ROW("kernel", of_object, "facts.pci", "boot_parameters", "Boot parameters"), OPTIONAL,
     CAUSE(5, "hardware")},
    {ROW("variable", of_each_variable, "facts.variables.values", "", "Variable *"), OPTIONAL,
     CAUSE(5, "")},
    {ROW("package", of_each_member, "facts.packages", "", "Package *"), OPTIONAL, CAUSE(4, "")},
    {ROW("library", of_each_member, "facts.libraries.copies", "", "Library *"), OPTIONAL,
     CAUSE(4, "")},
    {ROW("system", of_object, SYSTEM, "distribution.name", "System"), CAUSE(3, "system")},
    {ROW("system", of_object, SYSTEM, "container", "Container"), OPTIONAL, CAUSE(3, "hardware")},
    {ROW("system", of_object, SYSTEM, "wsl2", "WSL2"), OPTIONAL, CAUSE(3, "hardware")},
    {ROW("system", of_object, SYSTEM, "cpu.name", "CPU"), CAUSE(2, "system")},
    {ROW("system", of_object, SYSTEM, "cpu.instruction_sets", "Instruction sets"),
     CAUSE(1, "system")},
    {ROW("system", of_object, SYSTEM, "memory.total", "Memory"), MEMORY, CAUSE(1, "model")},
    {ROW("system", of_object, SYSTEM, "memory.cgroup_limit", "Memory limit"), MEMORY, OPTIONAL,
     CAUSE(1, "model")},

    {ROW("app", of_object, "facts.app", "host", "App"), CAUSE(7, "app program"), .apis = API_GGML},
    {ROW("app", of_object, "facts.apis.ggml", "listing.result.version", "ggml version"),
     CAUSE(7, "app program"), .apis = API_GGML},
    {ROW("app", of_object, "facts.apis.ggml", "listing.result.commit", "ggml commit"),
     CAUSE(7, "app program"), .apis = API_GGML},
    {ROW("app", of_each_backend, NULL, NULL, "* backend"), OPTIONAL, CAUSE(7, "app program")},
    {ROW("app", of_each_backends_code, NULL, "", "GPU code of the * backend"),
     CAUSE(6, "app program")},
    {ROW("library", of_each_member, "facts.app.uses", "", "The app's *"), OPTIONAL,
     CAUSE(3, "app program")},
    {ROW("app", of_object, "facts.cmake", "configuration", "Build type"),
     CAUSE(4, "app toolchain")},
    {ROW("app", of_object, "facts.cmake", "options", "CMake options"), CAUSE(4, "app toolchain")},
    {ROW("app", of_each_member, "facts.cmake.flags", "", "*"), OPTIONAL, CAUSE(4, "app toolchain")},
    {ROW("app", of_object, "facts.toolchain", "compiler.version", "SYCL compiler"), OPTIONAL,
     CAUSE(4, "toolchain")},
    {ROW("model", of_object, "facts.model", "path", "Model"), CAUSE(4, "model")},
    {ROW("model", of_object, "facts.model", "weights", "The model's weights"), .is_size = true,
     CAUSE(4, "model")},
    {ROW("model", of_object, "facts.model", "context", "The model's context"), CAUSE(4, "model")},

    {ROW("finding", of_each_finding, NULL, "", "*"), OPTIONAL, .part = PART_FINDING},
    {ROW("program", of_object, "facts.program", "status", "The program's exit status"),
     .part = PART_FINDING},

    {ROW("device", of_each_device, NULL, NULL, "*"), OPTIONAL, .part = PART_DEVICE},
    {ROW("device", of_each_tested_device, NULL, "status", "Status of *"), .part = PART_DEVICE},
    {ROW("device", of_each_gpu, NULL, "memory_total", "Memory of *"), MEMORY, .part = PART_DEVICE},
    {ROW("device", of_each_gpu, NULL, "fp16", "FP16 on *"), OPTIONAL, .part = PART_DEVICE},
    {ROW("speed", of_each_gpu, NULL, "speed.bandwidth", "Memory bandwidth of *, in GB/s"), SPEED},
    {ROW("speed", of_each_gpu, NULL, "speed.fp32", "FP32 rate of *, in GFLOP/s"), SPEED},
    {ROW("device", of_each_plan, NULL, "cases.unsupported", "Unsupported cases on *"),
     .part = PART_DEVICE},

    {ROW("option", of_object, NULL, "doctor_version", "doctor's version"), .part = PART_REQUEST},
    OPTION("command", "Command"),
    OPTION("level", "--level"),
    OPTION("app", "--app"),
    OPTION("model", "--model"),
    OPTION("toolchain", "--toolchain"),
    OPTION("devices", "--device"),
    OPTION("ops", "--op"),
    OPTION("types", "--type"),
    OPTION("case", "--case"),
    OPTION("require", "--require"),
    OPTION("ignore", "--ignore"),
    OPTION("strict", "--strict"),
    OPTION("no_load", "--no-load"),
};

const size_t aspect_count = COUNT_OF(aspects);

const struct unwanted_member members_not_compared[] = {
    {"\"ops\"", 2},         /* of devices[] */
    {"\"experiments\"", 2}, /* of facts */
    {"\"devices\"", 4},     /* of facts.apis.API */
    {"\"listing\"", 5},     /* of facts.apis.API.drivers[] */
    {NULL, 0},
};
