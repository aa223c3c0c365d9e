/* Where Windows looks for a DLL. On Linux there are no folders but the app's own. */
#pragma once

#include "base/json.h"
#include "formats/pe.h"

/* The file or folder of this name in any case, as the folder spells it, or null. The caller frees
 * it. `name` may have several components. */
char *dll_in_folder(const char *folder, const char *name);

/* Adds folder/subfolder by its real name, if it exists and is new. `folder` may be null. */
void dll_add_folder(struct strings *folders, const char *folder, const char *subfolder);

/* The entries of a list such as PATH. */
void dll_add_listed_folders(struct strings *folders, const char *list);

/* System32. */
void dll_add_system_folder(struct strings *folders);

/* The standard order: the program's folder (which may be null), System32, System, Windows, the
 * current folder and PATH. `first_on_path` has what the program itself puts there, or is null. */
struct strings dll_standard_folders(const char *program_folder, const char *first_on_path,
                                    const json_t *environment);

/* The same without the current folder, for programs that are not known. */
struct strings dll_machine_folders(const char *first_folder, const json_t *environment);

/* Where GPU software installs its DLLs, searched or not. Newer releases come first. */
struct strings dll_installation_folders(void);

/* Every file of this name in the folders, in their order. A known DLL is only ever System32's. */
struct strings dll_copies(const char *name, const struct strings *folders);

bool dll_is_in_system_folder(const char *path);

/* Whether an open file is built for another processor than `machine`. On Windows for ARM, one DLL
 * in System32 serves programs of both kinds. */
bool dll_is_foreign(const char *path, const struct pe_file *pe, uint16_t machine);

/* Whether it is Wine's stand-in for one of Windows' or Microsoft's DLLs. */
bool dll_is_wines(const struct pe_file *pe);

/* What only Windows can say, in linker/windows/library_search.c. The caller frees the folder. */
char *windows_folder(void);
bool windows_knows_dll(const char *name);
