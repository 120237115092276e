target_sources(kryopp-classfile PRIVATE
  class_file.cpp
  constant_pool.cpp
  initialisers.cpp
  opcodes.cpp)
