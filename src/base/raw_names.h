/* A file's name need not be valid UTF-8, and a report's text must be. This keeps the bytes that
 * repair takes from names, so that a command or a child's variable names the real file. */
#pragma once

/* Takes note of the names in a path, or in a list of paths, that are not valid UTF-8. Any thread
 * may call it. */
void raw_names_remember(const char *paths);

/* The paths with the original bytes of each repaired name, unless two names were repaired alike.
 * The caller frees the result. */
char *raw_names_restore(const char *paths);
