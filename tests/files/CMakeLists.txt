target_sources(kryopp-tests PRIVATE
  line_reader_test.cpp
  source_options_test.cpp
  spark_files_test.cpp
  threads_test.cpp)
