# The headers in expected/ are what gen writes, and are compiled here with the project's warnings.
kryopp_test_program(kryopp-gen-tests generate_test.cpp verify_test.cpp)
if(NOT KRYOPP_SANITIZE)
  # Slow to compile, and the typed codec's own tests run under the sanitizers.
  target_sources(kryopp-gen-tests PRIVATE
    account_test.cpp agreement_test.cpp basket_test.cpp layout_test.cpp expected/events.cpp)
endif()
# Apart, so that the link fails if it lacks what its header declares.
set_source_files_properties(expected/events.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kryopp-gen-tests PRIVATE kryopp-gen)
target_include_directories(kryopp-gen-tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

set(written ${CMAKE_CURRENT_BINARY_DIR}/written)
file(MAKE_DIRECTORY ${written})
add_test(NAME Gen.writes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expected/regenerate $<TARGET_FILE:kryopp-cli> ${written})
set_tests_properties(Gen.writes PROPERTIES FIXTURES_SETUP generated-headers)
foreach(file account.hpp basket.hpp events.cpp events.hpp flat.hpp lang.hpp shop.hpp)
  add_test(NAME Gen.${file}-is-current
    COMMAND diff -u ${CMAKE_CURRENT_SOURCE_DIR}/expected/${file} ${written}/${file})
  set_tests_properties(Gen.${file}-is-current PROPERTIES FIXTURES_REQUIRED generated-headers)
endforeach()
