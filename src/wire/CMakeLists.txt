target_sources(kryopp-wire PRIVATE
  error.cpp
  input.cpp
  kernels_avx2.cpp
  kernels_neon.cpp
  kernels_portable.cpp
  output.cpp
  stream.cpp
  strings.cpp
  text_file.cpp
  unicode.cpp)
