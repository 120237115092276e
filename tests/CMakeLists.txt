find_package(GTest REQUIRED)
include(GoogleTest)

if(NOT KRYOPP_DYNAMIC)
  message(FATAL_ERROR "KRYOPP_TESTS needs KRYOPP_DYNAMIC, as the two codecs are checked against each other")
endif()

# Optimising most tests takes far longer than running them.
add_compile_options(-O0)

set(program $<TARGET_FILE:kryopp-cli>)
if(CMAKE_CROSSCOMPILING)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated-kryopp)
  file(GENERATE OUTPUT ${program} CONTENT "#!/bin/sh\nexec ${emulator} $<TARGET_FILE:kryopp-cli> \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

set(class_folder ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/data/app-java.jar DESTINATION ${class_folder})

add_library(kryopp-test-support STATIC
  support/bytes.cpp support/errors.cpp support/files.cpp support/jvm_streams.cpp support/program.cpp
  support/typed_checks.cpp)
target_include_directories(kryopp-test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kryopp-test-support PUBLIC kryopp GTest::gtest_main)
target_compile_definitions(kryopp-test-support PRIVATE
  KRYOPP_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" KRYOPP_CLASS_FOLDER="${class_folder}"
  KRYOPP_PROGRAM="${program}")

# What `make check` builds.
add_custom_target(kryopp-test-programs)
add_dependencies(kryopp-test-programs kryopp-cli)

function(kryopp_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE kryopp-test-support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(kryopp-test-programs ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES LABELS ${name})
endfunction()

# Debian has it. Ubuntu's Chromium is a snap, which cannot read a test's files.
find_program(KRYOPP_CHROMIUM chromium-headless-shell)

# The first two are apart for `make test-arm`.
foreach(name kryopp-core-tests kryopp-program-tests kryopp-tests)
  kryopp_test_program(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
foreach(folder wire plan spark typed classfile javaser dynamic setupfile compression infer files arrow cli interp)
  add_subdirectory(${folder})
endforeach()

# Apart, because it replaces operator new, which would blind AddressSanitizer to mismatched deletes.
kryopp_test_program(kryopp-allocation-tests typed/allocation_test.cpp)

add_subdirectory(gen)
add_subdirectory(profile)
add_subdirectory(exchange)
add_subdirectory(doctor)
add_subdirectory(worker)
add_subdirectory(limits)
if(NOT KRYOPP_SANITIZE)
  add_subdirectory(differential)
  add_subdirectory(docs)
  add_subdirectory(live)
  add_subdirectory(shuffle)
endif()
add_subdirectory(packaging)
if(KRYOPP_PYTHON)
  add_subdirectory(python)
endif()
