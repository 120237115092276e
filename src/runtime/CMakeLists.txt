target_sources(kryopp-runtime PRIVATE
  chunk_reader.cpp
  chunk_writer.cpp
  clock_fields.cpp
  codec_state.cpp
  control_steps.cpp
  error_path.cpp
  field_sequence.cpp
  generic_scope.cpp
  identity_table.cpp
  native_writer.cpp
  read_state.cpp
  skipped_objects.cpp
  weigher.cpp
  work_quota.cpp
  write_state.cpp)
