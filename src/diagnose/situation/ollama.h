/* The GPUs that ollama leaves out of those that its backends list. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Turns each such device into one that was only listed, with the flag `left_out` and the reason in
 * `skipped`, so that it neither vouches for the app nor fails it. Call it before the rules. */
void ollama_leave_out_devices(struct diagnosis *diagnosis);

/* Whether the app is an ollama that drops this backend's view of the card for being integrated. */
bool ollama_drops_integrated(const struct diagnosis *diagnosis, const char *backend,
                             const struct card *card);

/* Whether it does without this backend on the card, for that or any other reason. */
bool ollama_leaves_out(const struct diagnosis *diagnosis, const char *backend,
                       const struct card *card);

/* Whether the plugin at this path, which starts when it is alone, has another version of ggml's
 * backend interface than ollama's own for the CPU. An upgrade leaves such folders behind. */
bool ollama_refuses_plugin(const struct diagnosis *diagnosis, const char *path);
