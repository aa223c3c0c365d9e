# doctor_dependencies: what the program links. Loaders are not among them; only their headers are used.

add_library(doctor_dependencies INTERFACE)

function(doctor_missing what)
  message(FATAL_ERROR "Cannot find ${what}. scripts/run installs what the build needs; "
                      "docs/building.md lists it.")
endfunction()

function(doctor_use_header header)
  string(MAKE_C_IDENTIFIER "DOCTOR_INCLUDE_${header}" folder)
  find_path(${folder} ${header})
  if(NOT ${folder})
    doctor_missing(${header})
  endif()
  target_include_directories(doctor_dependencies SYSTEM INTERFACE ${${folder}})
endfunction()

# Links the first of the given files that exists, and sets `linked` to it.
function(doctor_link)
  cmake_parse_arguments(PARSE_ARGV 0 arg "OPTIONAL" "" "")
  set(names ${arg_UNPARSED_ARGUMENTS})
  string(MAKE_C_IDENTIFIER "DOCTOR_LIBRARY_${names}" file)
  find_library(${file} NAMES ${names} HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  if(${file})
    target_link_libraries(doctor_dependencies INTERFACE ${${file}})
  elseif(NOT arg_OPTIONAL)
    doctor_missing("${names}")
  endif()
  set(linked ${${file}} PARENT_SCOPE)
endfunction()

foreach(header jansson.h elfutils/libdwfl.h libunwind.h zstd.h CL/cl.h vulkan/vulkan_core.h)
  doctor_use_header(${header})
endforeach()
if(DOCTOR_LEVEL_ZERO)
  doctor_use_header(level_zero/ze_api.h)
endif()

# The C++ runtime's demangler is plain C, and comes alone out of this archive.
doctor_link(libsupc++.a libstdc++.a)

if(DOCTOR_PORTABLE)
  foreach(archive jansson dw elf unwind z lzma)
    doctor_link(lib${archive}.a)
  endforeach()
  # Whether libdw needs this depends on how the distribution built it.
  doctor_link(OPTIONAL libbz2.a)
  doctor_link(libzstd.a)
  add_library(doctor_libdw_gaps STATIC cmake/libdw_0_192.c)
  target_link_libraries(doctor_dependencies INTERFACE doctor_libdw_gaps)
else()
  foreach(library jansson dw elf)
    doctor_link(${library})
  endforeach()
  # The archive, where there is one, leaves drivers in a worker free to bring their own release.
  doctor_link(libzstd.a zstd)
  # A shared libunwind can export _Unwind_* functions, which would displace libgcc's under a C++
  # driver. The archive avoids that; where there is none, libgcc is put ahead of it.
  doctor_link(OPTIONAL libunwind.a)
  if(linked)
    doctor_link(lzma)
    doctor_link(z)
  else()
    target_link_libraries(doctor_dependencies INTERFACE
      -Wl,--push-state,--no-as-needed -lgcc_s -Wl,--pop-state)
    doctor_link(libunwind.so.8)
  endif()
endif()

find_package(Threads REQUIRED)
target_link_libraries(doctor_dependencies INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
# libunwind.a is not position-independent.
target_link_options(doctor_dependencies INTERFACE
  -no-pie "LINKER:--exclude-libs,libunwind.a:libzstd.a:libsupc++.a:libstdc++.a")
