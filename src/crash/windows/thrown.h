/* C++ exceptions in another process, as MSVC and MinGW lay them out. None of its code is run. */
#pragma once

#include "crash/windows/debuggee.h"

#define MSVC_THROW 0xE06D7363
#define MINGW_THROW 0x20474343

/* Sets `type` (mangled, if it is MinGW's) and `message`, where they can be read. */
void thrown_describe(json_t *exception, const struct debuggee *debuggee,
                     const EXCEPTION_RECORD *record);
