/* Which extensions an x86-64 instruction needs, from its prefixes and opcode. */
#pragma once

#include "formats/span.h"

struct x86_needs {
    bool is_trap; /* undefined on purpose, on every processor */
    /* Named as in /proc/cpuinfo, and separated by spaces. Null for the basic instructions, and for
     * those that are not recognised. */
    const char *extensions;
};

struct x86_needs x86_decode(struct span code);
