/* Names for frames, from the modules' files and from debug files on disk. */
#pragma once

#include "base/json.h"

/* Takes frames {module, offset, build_id?} and returns a new array in which they have function,
 * file and line where those are known. An inlined call becomes a frame of its own, marked
 * `inlined`. A file whose build id differs from the frame's is not used. The first frame
 * also gets `code`: the file's bytes at its offset, in hex, enough for one instruction. */
json_t *symbols_name_frames(const json_t *frames);

/* Frees the files that stay open between calls. */
void symbols_release(void);
