/* How one watched process ended. */
#pragma once

#include "base/json.h"

/* From an entry of watch_program(); null if it is unreadable. Frames have no names yet.
 *   pid, path, thread {id, name}
 *   sender?      another process that sent the signal
 *   chose_status?  on Windows, its own code exited with the status that `crash` has as a signal
 *   crash        as in the report, for the exit or the signal itself
 *   exception?   {type, message?, frames[], thread, handling?, age_ms}: the one in hand, or else
 *                the last that was thrown lately
 *   last_words?  the message of a failed assertion
 *   log?         what ggml had lately logged as errors
 *   unreadable?  {file, directory?, trouble, named}: a file that it lately failed to read, which
 *                is `named` in one of the three above or else is one of its arguments. `trouble`
 *                is "absent", "folder" or "forbidden".
 *   unloadable[]?  {path, error} of ggml's libraries that dlopen() refused
 *   libraries[]  the paths of all that it had loaded
 *   computed_on? as in run/linux/journal.h
 *   printed?     the end of its standard error, with any prompts in it
 *   invocation   as in run/invocation.h */
json_t *ending_read(const json_t *entry);

/* For a process that left no entry. `signal` may be empty. */
json_t *ending_unseen(const json_t *launch, long long status, const char *signal);

/* Names the frames, which takes time. */
void ending_name_frames(json_t *ending);

/* The first loaded library whose name starts like this, or null. The prefix is as on Linux, with
 * "lib", and finds the DLL too. */
const char *ending_library(const json_t *ending, const char *prefix);
