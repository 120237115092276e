cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

find_package(kryopp REQUIRED)
# Optimised, as some warnings about the headers' inlined code appear only then.
add_compile_options(-O2 -Wall -Wextra -Wpedantic -Werror)

add_executable(consumer-core typed.cpp)
target_link_libraries(consumer-core PRIVATE kryopp::core)

add_executable(consumer dynamic.cpp)
target_link_libraries(consumer PRIVATE kryopp::kryopp)
