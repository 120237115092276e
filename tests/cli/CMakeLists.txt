target_sources(kryopp-program-tests PRIVATE
  program_test.cpp
  systems_test.cpp)
