target_sources(kryopp-compression PRIVATE
  compression.cpp
  framing.cpp
  lone_blocks.cpp
  lookahead.cpp
  lz4_framing.cpp
  lzf_compressor.cpp
  lzf_framing.cpp
  snappy_framing.cpp
  zstd_framing.cpp)
