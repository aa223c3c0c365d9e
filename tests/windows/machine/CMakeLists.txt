# The test drivers of tests/fakes as DLLs, and stand-ins for the loaders that nobody packages.

set(fakes ${PROJECT_SOURCE_DIR}/tests/fakes)
add_library(machine_faults STATIC faults.cpp)
target_include_directories(machine_faults PUBLIC ${fakes} posix)
target_include_directories(machine_faults SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include)
# clang-tidy does not find MinGW's C++ headers by itself.
foreach(folder ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  if(folder MATCHES "/c\\+\\+")
    target_compile_options(machine_faults PUBLIC -isystem${folder})
  endif()
endforeach()
target_link_options(machine_faults PUBLIC -static -s)

function(add_machine_dll name)
  add_library(machine_${name} MODULE ${ARGN})
  target_link_libraries(machine_${name} PRIVATE machine_faults)
  target_compile_options(machine_${name} PRIVATE -O0 -g0 -w)
  # Not ALL: with Makefiles the DLL's own objects come in an archive too.
  target_link_options(machine_${name} PRIVATE
    "LINKER:--export-all-symbols,--exclude-libs,libmachine_faults.a:libstdc++.a:libgcc_eh.a")
  set_target_properties(machine_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
endfunction()

add_machine_dll(opencl_driver ${fakes}/opencl_driver.cpp)
add_machine_dll(wine_backend wine_backend.cpp)
add_machine_dll(vendor_runtime ${fakes}/vendor_runtime.cpp)
add_machine_dll(vulkan_loader vulkan_loader.cpp)
target_include_directories(machine_vulkan_loader PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(DOCTOR_LEVEL_ZERO)
  add_machine_dll(level_zero ${fakes}/level_zero_driver.cpp level_zero_loader.cpp)
endif()
