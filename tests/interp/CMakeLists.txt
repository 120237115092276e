target_sources(kryopp-program-tests PRIVATE
  registrators_test.cpp
  serializers_test.cpp)
