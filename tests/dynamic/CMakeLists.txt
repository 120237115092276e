target_sources(kryopp-tests PRIVATE
  classes_test.cpp
  codec_test.cpp
  convert_program_test.cpp
  editing_test.cpp
  evolving_test.cpp
  initial_fields_test.cpp
  json_reader_test.cpp
  loss_test.cpp
  paging_test.cpp
  record_builder_test.cpp
  views_test.cpp)
