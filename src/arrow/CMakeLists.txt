target_sources(kryopp-arrow PRIVATE
  arrow_table.cpp
  batch_builder.cpp
  c_schema.cpp
  cells.cpp
  column.cpp
  column_buffer.cpp
  column_builder.cpp
  declared_columns.cpp
  struct_shape.cpp
  survey.cpp
  table_input.cpp
  typed_builders.cpp)
