/* What a file shows of the code that was linked into it. */
#pragma once

#include "formats/span.h"
#include "os/files.h"

struct contents {
    struct mapped_file file;
    struct strings functions; /* ggml's, as far as it names them */
    struct strings needed;    /* the libraries that it links */
    struct span constants;    /* where its strings are */
};

/* Returns false, and fills in nothing, for a file of another kind. */
bool pe_read_contents(const char *path, struct contents *contents);

/* Only the build for Linux has this. */
void elf_read_contents(const char *path, struct contents *contents);
