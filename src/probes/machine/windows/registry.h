/* Reading the registry. A null key, or a value of another type, gives an empty result. */
#pragma once

#include "os/windows/win32.h"

/* Null if there is no such key. */
HKEY registry_open(HKEY root, const char *path);
void registry_close(HKEY *key);
#define AUTO_KEY __attribute__((cleanup(registry_close)))

/* A string, or each string of a list. */
struct strings registry_strings(HKEY key, const char *name);

/* The first of those, or null. The caller frees it. */
char *registry_string(HKEY key, const char *name);

/* A number of 32 or 64 bits, or -1. */
long long registry_number(HKEY key, const char *name);

/* The names of the key's values. */
struct strings registry_names(HKEY key);

/* The strings of a block that ends with an empty one. */
struct strings registry_split(const wchar_t *block);
