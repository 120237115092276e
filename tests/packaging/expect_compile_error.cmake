# Passes if the compiler's first error is kryopp's own message: that is the one a person reads.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C
  ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} -D${CASE} ${SOURCE}
  ERROR_VARIABLE output)
string(REGEX MATCH "error: [^\n]*" first_error "${output}")
string(FIND "${first_error}" "kryopp: ${MESSAGE}" position)
if(position EQUAL -1)
  message(FATAL_ERROR "The first error should say 'kryopp: ${MESSAGE}', but is '${first_error}'\n${output}")
endif()
