/* Reading C++ objects from C, by the Itanium C++ ABI. */
#pragma once

/* The mangled name in a std::type_info. */
const char *cxx_type_name(const void *type_info);

/* what() of a std::exception, the text of a thrown string, or "". */
const char *cxx_exception_message(void *object, const void *type_info);

/* The readable form of a symbol; one that is not mangled is copied. The caller frees it. */
char *cxx_demangle_symbol(const char *symbol);

/* The same for a name from cxx_type_name(). */
char *cxx_demangle_type(const char *type);
