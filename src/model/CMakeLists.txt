target_sources(kryopp-model PRIVATE
  arena.cpp
  class_info.cpp
  class_names.cpp
  page.cpp
  signature.cpp)
