/* Changes of environment that are worth trying on one API. */
#pragma once

#include "base/json.h"

struct proposals {
    const json_t *report; /* of the machine as it stands */
    const json_t *goals;  /* experiment/goals.h */
    const char *scratch;  /* a folder for files, or null */
    json_t *list;         /* [{kind, subject, environment, lists_only?, unconditional?}] */
};

/* Each takes over `changes` (os/environment.h), and does nothing if it is null. `kind` says what is
 * done to `subject`; diagnose/advice/experiment_fixes.c knows each kind. */
void propose(struct proposals *proposals, const char *kind, const char *subject, json_t *changes);
/* For a change that lifts a mask, under which no kernel may run. */
void propose_listing(struct proposals *proposals, const char *kind, const char *subject,
                     json_t *changes);
/* For a look at the GPUs that is taken even though nothing is wrong as things stand. */
void propose_survey(struct proposals *proposals, const char *kind, const char *subject,
                    json_t *changes);
/* Proposes the folders in which this library, and what it needs in turn, are installed. */
void propose_folder_of(struct proposals *proposals, const char *library);

/* Proposes loading another C++ runtime first, for a library that needs a newer one. */
void propose_cxx_runtimes(struct proposals *proposals, const char *needer);

/* Only so many of one kind are taken. */
bool proposals_have_room_for(const struct proposals *proposals, const char *kind);
bool proposals_have_goals(const struct proposals *proposals);
/* Whether something has failed, as opposed to an API that merely could offer more. */
bool proposals_are_urgent(const struct proposals *proposals);
/* Whether this driver could reach one of the goals. */
bool proposals_want_driver(const struct proposals *proposals, const char *library);

/* A new empty folder that lasts as long as the experiments, or null. The caller frees the path. */
char *proposals_new_folder(const struct proposals *proposals);

/* The change that puts this library's folder first on the library path. */
json_t *environment_preferring(const char *library);

/* The change that takes `entries` out of a list of libraries or folders. */
json_t *environment_without_entries(const char *variable, const struct strings *entries);

/* Whether this is Windows' own folder or lies in it. PATH cannot get before those, and programs
 * need them there. */
bool is_system_folder(const char *folder);
