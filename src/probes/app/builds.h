/* The builds in a folder. A build is {home, file, rank}: what its files have in common, the one
 * that stands for it, and how well. */
#pragma once

#include "base/json.h"

#define MOST_SUBFOLDERS 256
#define MOST_SEARCHED_PROGRAMS 64

/* A part of the message about a folder that has more than one. */
#define SEVERAL_BUILDS "different builds"

/* The libraries that may stand for a build without programs, best first. */
static const char *const host_libraries[] = {"llama", "whisper", "stable-diffusion", "ggml",
                                             "ggml-base"};

enum rank { LIBRARY, OTHER_PROGRAM, REGISTRY_PROGRAM, KNOWN_PROGRAM };

/* Of the files with one home, the first of the highest rank is kept. */
void add_build(json_t *builds, const char *home, const char *file, int rank);

/* KNOWN_PROGRAM or above for llama-server and its like, named without an extension. */
int rank_by_name(const char *name, int otherwise);

/* The file of the only build. Or returns null and sets why. The caller frees either. */
char *builds_choose(const json_t *builds, const char *folder, char **problem_ret);
