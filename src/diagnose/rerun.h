/* The command that runs one failing case again. */
#pragma once

#include "diagnose/diagnosis.h"

/* Notes in a finding about a device which case of this check shows it. */
void finding_names_case(json_t *finding, const json_t *check, const char *name);

/* Gives each such finding the command, as its last fix. For when the causes are known. */
void offer_reruns(struct diagnosis *diagnosis);
