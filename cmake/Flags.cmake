# doctor_warnings is for all of the project's code; doctor_flags adds what the program itself needs.

add_library(doctor_warnings INTERFACE)
target_compile_options(doctor_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wdouble-promotion
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
  $<$<BOOL:${DOCTOR_WERROR}>:-Werror>)

add_library(doctor_flags INTERFACE)
target_link_libraries(doctor_flags INTERFACE doctor_warnings)
# Exceptions and stack walks pass through doctor's frames.
target_compile_options(doctor_flags INTERFACE -fasynchronous-unwind-tables -fstack-protector-strong)
# Square roots then need no libm, on which the portable build must not depend.
target_compile_options(doctor_flags INTERFACE -fno-math-errno)

if(DOCTOR_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_options(doctor_flags INTERFACE ${sanitizers})
  target_link_options(doctor_flags INTERFACE ${sanitizers})
endif()
