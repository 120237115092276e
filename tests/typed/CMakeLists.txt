target_sources(kryopp-core-tests PRIVATE
  arena_test.cpp
  custom_layout_test.cpp
  evolving_test.cpp
  failures_test.cpp
  java_containers_test.cpp
  kryo5_test.cpp
  library_types_test.cpp
  objects_test.cpp
  opaque_test.cpp
  preserved_test.cpp
  record_stream_test.cpp
  references_test.cpp
  scala_test.cpp
  scalars_test.cpp
  settings_test.cpp
  views_test.cpp)
