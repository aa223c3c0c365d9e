/* The cards of a machine under WSL2, whose bus shows only Microsoft's virtual adapter. */
#pragma once

#include "diagnose/diagnosis.h"

/* Adds a card, marked `inferred`, for each maker whose GPU seems to be there although no API lists
 * it. Call it once the listed devices have their cards. */
void wsl_cards_infer(struct diagnosis *diagnosis);
