target_sources(kryopp-spark PRIVATE
  byte_size.cpp
  presets.cpp
  properties.cpp
  releases.cpp
  setting_values.cpp
  spark_compression.cpp
  spark_setup.cpp)
