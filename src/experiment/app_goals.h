/* The goals (experiment/goals.h) of experiments on an app. Each names the `finding` that it is
 * about and the id of its `cause`, and is `diagnosed` if no search of the environment is needed. */
#pragma once

#include "base/json.h"

void app_goals_add(json_t *goals, const json_t *report);

/* Whether the survey `trial` meets a goal of the kind "loads", whatever happened after loading. */
bool app_goal_loads(const json_t *goal, const json_t *trial);
