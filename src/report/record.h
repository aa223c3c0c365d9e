/* Records: the facts as structs, so that a misspelt field does not compile.
 *
 * A record lists its fields once, as FIELD(type, name), and each name is also a key of its JSON.
 * What is absent there reads as "", 0, false or null. A record points into its JSON, which must
 * outlive it. */
#pragma once

#include "base/json.h"

typedef const char *record_string;
typedef bool record_flag;
typedef long long record_integer;
typedef double record_number;
typedef const json_t *record_json;

#define RECORD_MEMBER(type, name) record_##type name;
