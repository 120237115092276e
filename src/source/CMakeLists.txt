target_sources(kryopp-source PRIVATE
  convert.cpp
  dump.cpp
  encode.cpp
  file_reader.cpp
  lone_values.cpp
  record_source.cpp
  sample_folders.cpp
  setup_options.cpp
  spark_home.cpp
  stored_value.cpp
  target_writer.cpp
  vendor_builds.cpp
  warnings.cpp)
