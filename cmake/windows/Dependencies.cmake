# What doctor.exe links: libraries that are built here from their sources, and Windows' own.

# Sets `source` to the folder that the setting DOCTOR_<name>_SOURCE names.
function(doctor_find_source name known_file)
  set(DOCTOR_${name}_SOURCE "" CACHE PATH "The unpacked source of ${name}")
  if(NOT EXISTS ${DOCTOR_${name}_SOURCE}/${known_file})
    message(FATAL_ERROR "DOCTOR_${name}_SOURCE must name a folder that has ${known_file}. "
                        "scripts/windows fetches it.")
  endif()
  set(source ${DOCTOR_${name}_SOURCE} PARENT_SCOPE)
  set(built_from_source ${built_from_source} ${name} PARENT_SCOPE)
endfunction()

add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00)

doctor_find_source(JANSSON src/jansson.h)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
set(JANSSON_BUILD_DOCS OFF CACHE BOOL "")
set(JANSSON_EXAMPLES OFF CACHE BOOL "")
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
set(JANSSON_INSTALL OFF CACHE BOOL "")
add_subdirectory(${source} jansson EXCLUDE_FROM_ALL)
target_compile_options(jansson PRIVATE -w)
target_include_directories(doctor_dependencies SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/jansson/include)

doctor_find_source(ZSTD lib/zstd.h)
file(GLOB zstd_sources ${source}/lib/common/*.c ${source}/lib/decompress/*.c)
add_library(doctor_zstd STATIC ${zstd_sources})
target_compile_definitions(doctor_zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_NO_TRACE)
target_include_directories(doctor_zstd SYSTEM PUBLIC ${source}/lib)

# The APIs' headers suit every system, but lie among those of Linux's C library, which must not be seen.
set(api_headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${api_headers})
set(headers CL/cl.h vulkan/vulkan_core.h vk_video/vulkan_video_codec_h264std.h)
if(DOCTOR_LEVEL_ZERO)
  list(APPEND headers level_zero/ze_api.h)
endif()
foreach(header ${headers})
  get_filename_component(name ${header} DIRECTORY)
  string(MAKE_C_IDENTIFIER "DOCTOR_INCLUDE_${header}" folder)
  find_path(${folder} ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${folder})
    doctor_missing(${header})
  endif()
  file(CREATE_LINK ${${folder}}/${name} ${api_headers}/${name} SYMBOLIC)
endforeach()
target_include_directories(doctor_dependencies SYSTEM INTERFACE ${api_headers})

# The C++ runtime's demangler is plain C, and comes alone out of its archive.
target_link_libraries(doctor_dependencies INTERFACE jansson doctor_zstd supc++ ssp)
# For their licences.
set(compiler_archives supc++ ssp mingw32 mingwex)
target_link_libraries(doctor_dependencies INTERFACE
  advapi32
  bcrypt
  setupapi
  ntdll
  shell32)
# The main thread's stack is as large as on Linux.
target_link_options(doctor_dependencies INTERFACE -static "LINKER:--stack,8388608,--build-id")
enable_language(RC)
