/* Where software comes from, on each distribution and platform, from knowledge/packages.toml. */
#pragma once

#include "knowledge/generated/software.h"
#include "knowledge/kinds.h"

/* Families of distributions. No row has packages for the last. */
enum package_family { PACKAGES_DEBIAN, PACKAGES_FEDORA, PACKAGES_ARCH, PACKAGES_UNKNOWN };

struct software_row {
    const char *packages[PACKAGES_UNKNOWN + 1]; /* the installer's arguments, or null */
    const char *instead_on[PLATFORM_COUNT];     /* the advice where packages are wrong, or null */
};

extern const struct software_row software_rows[SOFTWARE_COUNT];

/* Where one distribution, or one release of it, differs from its family. */
struct package_exception {
    enum software software;
    const char *distribution; /* an ID of os-release */
    const char *version;      /* null for all */
    const char *command;      /* for root to run, or null */
    const char *where;        /* completes "Install it, ", or null */
};

extern const struct package_exception package_exceptions[];
extern const size_t package_exception_count;

struct library_row {
    const char *name;
    const char *packages[PACKAGES_UNKNOWN + 1];
};

extern const struct library_row library_rows[];
extern const size_t library_count;

/* The package that has a shared library, or null. */
const char *library_package(const char *library, enum package_family family);

struct dll_origin_row {
    const char *name, *advice;
};

extern const struct dll_origin_row dll_origins[];
extern const size_t dll_origin_count;

/* How to get a DLL of this origin, as dll_origin() names it; or null. */
const char *dll_origin_advice(const char *origin);
