/* The messages that doctor knows in logs, and what may cause each. */
#pragma once

#include <stddef.h>

#include "knowledge/kinds.h"
#include "logs/clues.h"

#define MOST_CAUSES 10

/* A line of one of the first four kinds is taken for a consequence of a nearby line of an earlier
 * kind. */
enum message_role {
    ROLE_FAILURE, /* says what went wrong */
    ROLE_WRAPPER, /* says where, and fits many failures */
    ROLE_ENDING,  /* says only that the program ended badly */
    ROLE_UNKNOWN, /* looks like an error */
    ROLE_WARNING, /* is a fault even where the program goes on */
    ROLE_DOUBT,   /* is a fault only if nothing follows it, or if a GPU is there and unused */
    ROLE_NOTE,    /* is never a fault by itself */
};

struct message {
    /* Patterns. A line also holds the name of the code that it gives as a number. */
    const char *any, *with, *unless;
    const char *title;
    const char *detail; /* may be null */
    enum message_role role;
    enum finding_kind symptom; /* the finding's id while no cause stands out; 0 for the first's */
    enum finding_kind causes[MOST_CAUSES]; /* the more usual first */
    size_t cause_count;
    uint64_t moot;         /* clues, any of which makes the message harmless */
    bool first_is_usual;   /* the first cause stands out unless the log speaks against it */
    bool is_absence;       /* of a device, so the makers that the log names rule nothing out */
    bool is_out_of_memory; /* on a device */
    bool follows_reason;   /* the line before it says what went wrong */
};

/* A line is the first of these that fits it. */
extern const struct message messages[];
extern const size_t message_count;

/* Patterns for lines that are no message, whatever else they hold; */
extern const char HARMLESS_LINES[];
/* for the line that starts to load a model; */
extern const char RUN_STARTS[];
/* and for the lines before and after text that a model wrote. */
extern const char GENERATION_STARTS[], GENERATION_ENDS[];
