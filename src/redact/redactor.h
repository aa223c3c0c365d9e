/* What one redaction knows, and the searches that use it. Each search is linear in the text. */
#pragma once

#include "base/json.h"
#include "os/identity.h"
#include "redact/scan.h"

struct redactor {
    struct identity identity;
    bool is_own_machine;
    json_t *vocabulary;
    json_t *names;          /* users and hosts in lower case, each with its enum hidden */
    uint64_t name_lengths;  /* a bit for each length that occurs, from 1 */
    char *foreign_home;     /* the home in a report or log from elsewhere */
    bool has_seen_own_home; /* so it is not from elsewhere */
    json_t *pieces;         /* of secrets and prompts, each with its enum hidden */
    uint32_t short_lengths; /* a bit for each length of those that are too short to cut up */
    json_t *numbers;        /* for each kind, the values that have been given a number */
    json_t *numbers_in_use; /* for each kind, the highest that the report has already */
    json_t *versions;       /* four numbers that the report gives as a version */
};

/* names.c: users and hosts, by their names. */
void learn_name(struct redactor *redactor, const char *name, size_t length, enum hidden kind);
void learn_own_names(struct redactor *redactor);
void find_names(const struct redactor *redactor, struct scan *scan);

/* homes.c: the user's home, and others by their form. */
void learn_homes(struct redactor *redactor, const char *text, bool may_be_the_authors);
void find_homes(const struct redactor *redactor, struct scan *scan);

/* hosts.c: other machines, by what stands around their names. */
void find_hosts(const struct redactor *redactor, struct scan *scan);

/* settings.c: values of variables that are not known to be mere settings. */
bool is_private_value(const char *name, const char *value);
void find_private_values(struct scan *scan);

/* secrets.c: known values, whole or cut. */
void learn_secret(struct redactor *redactor, const char *value, size_t length, enum hidden kind);
void learn_secret_variables(struct redactor *redactor);
void learn_secret_arguments(struct redactor *redactor, char *const *arguments);
void find_secrets(const struct redactor *redactor, struct scan *scan);

/* labels.c: values that follow a telling name or option. */
void find_labelled_values(struct scan *scan);
/* A small number or a word such as "true", which a setting has whatever it is called. */
bool is_plain_setting(const char *value, size_t length);

/* credentials.c: tokens and keys by their form, and what URLs carry. */
void find_credentials(struct scan *scan);

/* addresses.c: UUIDs, and network and e-mail addresses. */
void learn_versions(struct redactor *redactor, const char *text);
void find_addresses(const struct redactor *redactor, struct scan *scan);

/* redactor.c */

/* Knows the user, the environment and the program's arguments, unless the report is marked as
 * redacted: what is left of those in it is there by chance. The report may be null. */
struct redactor redactor_new(const json_t *report, bool is_own_machine, char *const *program);
void redactor_release(struct redactor *redactor);

/* Takes note of what the text gives away, so that it is also hidden where nothing marks it. */
void redactor_learn(struct redactor *redactor, const char *text, bool may_be_the_authors);

/* Runs every search, and settles the spans. */
void redactor_search(const struct redactor *redactor, struct scan *scan);

/* Such as <host-1>; equal values of a kind get equal numbers. The caller frees it. */
char *redactor_numbered(struct redactor *redactor, const char *kind, const char *value);

/* What stands for a span: ${HOME}, ${USER}, <secret>, <uuid-1>. The caller frees it. */
char *redactor_placeholder(struct redactor *redactor, const struct scan *scan,
                           const struct span *span);

/* The text of a settled scan, with placeholders for its spans. The caller frees it. */
char *redactor_replace(struct redactor *redactor, const struct scan *scan);

/* Searches and replaces. The caller frees the result. */
char *redactor_redact(struct redactor *redactor, const char *text, bool is_version);

/* command.c: the command of one of the report's fixes, redacted so that it still runs. What the
 * reader's shell knows is taken from there. Anything else that is hidden becomes a variable, which
 * is added to `blanks`; a POSIX shell refuses the command until it is set. The caller frees the
 * result. */
char *redacted_command(struct redactor *redactor, const json_t *report, const json_t *fix,
                       struct strings *blanks);

/* The words of a POSIX command line, without their quotes. Nothing is expanded. */
struct strings words_of_command(const char *command);

/* program_texts.c: what a program under `doctor run` said as it failed. Rules repeat it in their
 * findings, and it may hold what a client sent or a model wrote. This gives each such text of the
 * report, with what may be shown of it. Call it once all is learned. */
json_t *program_texts_of(struct redactor *redactor, const json_t *report);

/* The redaction of a string that is one of those texts or quotes one; otherwise null. The caller
 * frees it. */
char *program_texts_redact(struct redactor *redactor, const json_t *texts, const char *string);
