# These run the compiler, so a sanitizer build gains nothing from them: ctest -LE build.

# A case in misuse.cpp is an #ifdef with its message in a comment.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS misuse.cpp)
file(STRINGS misuse.cpp cases REGEX "^#ifdef ")
foreach(line IN LISTS cases)
  string(REGEX MATCH "^#ifdef ([A-Z_]+) +// (.+)$" matched "${line}")
  string(TOLOWER ${CMAKE_MATCH_1} name)
  add_test(NAME CompileError.${name} COMMAND ${CMAKE_COMMAND}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
    -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp -DCASE=${CMAKE_MATCH_1} "-DMESSAGE=${CMAKE_MATCH_2}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_compile_error.cmake)
  set_tests_properties(CompileError.${name} PROPERTIES LABELS build)
endforeach()

foreach(way deb tarball git)
  add_test(NAME Install.${way}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-consumer ${way} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER}
            ${CMAKE_CXX_COMPILER_LAUNCHER})
  set_tests_properties(Install.${way} PROPERTIES LABELS build DISABLED ${KRYOPP_SANITIZE})
endforeach()
# It takes the longest, so it starts first.
set_tests_properties(Install.git PROPERTIES COST 100)
