target_sources(kryopp-program-tests PRIVATE
  encode_test.cpp
  program_test.cpp
  run_test.cpp
  systems_test.cpp)
target_link_libraries(kryopp-program-tests PRIVATE GTest::gmock)
target_compile_definitions(kryopp-program-tests PRIVATE KRYOPP_CHROMIUM="${KRYOPP_CHROMIUM}")
