# Apart, so that how the compiler inlines one codec does not depend on the others.
set(CMAKE_UNITY_BUILD OFF)

find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
# Calls into the shared library, and its thread-local storage, would slow protobuf down.
find_library(KRYOPP_STATIC_PROTOBUF libprotobuf-lite.a REQUIRED)
# msgpack's CMake package changes its name between releases.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)

# A target of its own keeps the project's warnings off the generated code.
protobuf_generate_cpp(proto_sources proto_headers workloads.proto)
add_library(kryopp-bench-messages STATIC ${proto_sources})
target_compile_options(kryopp-bench-messages PRIVATE -O3 -w)
target_compile_definitions(kryopp-bench-messages PRIVATE NDEBUG)
target_include_directories(kryopp-bench-messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR} ${Protobuf_INCLUDE_DIRS})
target_link_libraries(kryopp-bench-messages PUBLIC ${KRYOPP_STATIC_PROTOBUF})

add_library(kryopp-bench-workloads STATIC workloads.cpp)
target_compile_features(kryopp-bench-workloads PUBLIC cxx_std_20)
target_link_libraries(kryopp-bench-workloads PRIVATE fmt::fmt)

add_executable(kryopp-bench
  cereal_codec.cpp
  chart.cpp
  child_process.cpp
  jvm_runner.cpp
  kryopp_codec.cpp
  lineup.cpp
  main.cpp
  measure.cpp
  msgpack_codec.cpp
  native_runner.cpp
  protobuf_codec.cpp
  report.cpp)
target_compile_features(kryopp-bench PRIVATE cxx_std_20)
# Also the files that are not timed: the linker may take their copies of std::string's functions for everyone.
target_compile_options(kryopp-bench PRIVATE -O3)
target_compile_definitions(kryopp-bench PRIVATE NDEBUG MSGPACK_NO_BOOST)
target_include_directories(kryopp-bench SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_link_libraries(kryopp-bench PRIVATE
  kryopp::core kryopp-bench-messages kryopp-bench-workloads cereal::cereal CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(kryopp-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(spark)

add_executable(kryopp-write-inputs program/write_inputs.cpp)
target_include_directories(kryopp-write-inputs PRIVATE .)
target_link_libraries(kryopp-write-inputs PRIVATE kryopp-bench-workloads kryopp::kryopp)
set_target_properties(kryopp-write-inputs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
