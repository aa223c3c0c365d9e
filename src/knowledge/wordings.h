/* Words and advice for what live checks find, from knowledge/wordings.toml. */
#pragma once

#include <stddef.h>

/* For the `kind` of a model's damage (formats/model_header.h). The last row stands for any other.
 */
struct model_damage {
    const char *name, *title, *fix;
    const char *evidence; /* {detail} stands for the damage's; null where its sizes tell more */
};

extern const struct model_damage model_damages[];
extern const size_t model_damage_count;

struct cpu_extension {
    const char *flag, *title;
    const char *option; /* that makes ggml use it, or null */
};

extern const struct cpu_extension cpu_extensions[];
extern const size_t cpu_extension_count;

/* A code of Windows' Device Manager. */
struct adapter_problem {
    int code;
    const char *meaning;
};

extern const struct adapter_problem adapter_problems[];
extern const size_t adapter_problem_count;
