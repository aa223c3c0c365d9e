# Compiles kernels/ where an API needs that, and sets embedded_sources to C files that hold them.

set(kernel_sources ${PROJECT_SOURCE_DIR}/kernels)
set(kernel_outputs ${PROJECT_BINARY_DIR}/kernels)
file(MAKE_DIRECTORY ${kernel_outputs})
set(embedded_sources)

# Further arguments are the targets that make the file.
function(doctor_embed file)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
  set(output ${kernel_outputs}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${file} ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -DSYMBOL=${symbol} -P ${script})
  set(embedded_sources ${embedded_sources} ${output} PARENT_SCOPE)
endfunction()

# The translator reads only the bitcode of its own LLVM release, so the two are found as a pair.
function(doctor_find_spirv_tools)
  if(DOCTOR_CLANG AND DOCTOR_LLVM_SPIRV)
    return()
  endif()
  foreach(release RANGE 24 13 -1)
    list(APPEND suffixes "-${release}")
  endforeach()
  foreach(suffix ${suffixes} "")
    unset(clang)
    unset(translator)
    find_program(clang clang${suffix} NO_CACHE)
    find_program(translator llvm-spirv${suffix} NO_CACHE)
    if(clang AND translator)
      set(DOCTOR_CLANG ${clang} CACHE FILEPATH "clang for compiling the kernels" FORCE)
      set(DOCTOR_LLVM_SPIRV ${translator} CACHE FILEPATH "llvm-spirv of the same release" FORCE)
      return()
    endif()
  endforeach()
  doctor_missing("clang and llvm-spirv of one release (-DDOCTOR_LEVEL_ZERO=OFF does without)")
endfunction()

foreach(program tensor_ops fresh features memory speed)
  doctor_embed(${kernel_sources}/${program}.cl)
endforeach()
doctor_embed(${kernel_sources}/memory.ptx)
doctor_embed(${kernel_sources}/opencl_words.hip)

foreach(program toolchain has_sycl)
  doctor_embed(${kernel_sources}/${program}.sycl)
endforeach()

set(parts tensor_ops.cl formats.cl block_ops.cl)
list(TRANSFORM parts PREPEND ${kernel_sources}/)
add_custom_command(OUTPUT ${kernel_outputs}/all_ops.cl DEPENDS ${parts} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${kernel_outputs}/all_ops.cl)
doctor_embed(${kernel_outputs}/all_ops.cl)

find_program(DOCTOR_GLSLANG glslangValidator)
if(NOT DOCTOR_GLSLANG)
  doctor_missing(glslangValidator)
endif()
foreach(kernel matmul_f32 fresh)
  doctor_embed(${kernel_sources}/${kernel}.ptx)
  set(output ${kernel_outputs}/${kernel}_vulkan.spv)
  add_custom_command(OUTPUT ${output} DEPENDS ${kernel_sources}/${kernel}.comp VERBATIM
    COMMAND ${DOCTOR_GLSLANG} --quiet -V -e ${kernel} --source-entrypoint main
            ${kernel_sources}/${kernel}.comp -o ${output})
  doctor_embed(${output})
endforeach()

if(DOCTOR_LEVEL_ZERO)
  doctor_find_spirv_tools()
  execute_process(COMMAND ${DOCTOR_CLANG} -dumpversion OUTPUT_VARIABLE clang_version)
  # Lifetime markers put the end of a loop before its body, an order of blocks that SPIR-V forbids.
  set(clang_options -c -target spir64 -cl-std=CL1.2 -O2 -emit-llvm -Xclang -disable-lifetime-markers)
  if(clang_version MATCHES "^1[56]\\.")
    list(APPEND clang_options -Xclang -no-opaque-pointers)
  endif()
  foreach(source ${kernel_sources}/tensor_ops.cl ${kernel_sources}/fresh.cl
                 ${kernel_sources}/memory.cl ${kernel_sources}/speed.cl ${kernel_outputs}/all_ops.cl)
    get_filename_component(program ${source} NAME_WE)
    set(stem ${kernel_outputs}/${program})
    add_custom_command(OUTPUT ${stem}.spv DEPENDS ${source} VERBATIM
      COMMAND ${DOCTOR_CLANG} ${clang_options} ${source} -o ${stem}.bc
      COMMAND ${DOCTOR_LLVM_SPIRV} --spirv-max-version=1.2 ${stem}.bc -o ${stem}.spv)
    doctor_embed(${stem}.spv)
  endforeach()
endif()
