cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(KRYOPP_URL)
  include(FetchContent)
  FetchContent_Declare(kryopp GIT_REPOSITORY ${KRYOPP_URL} GIT_TAG main)
  FetchContent_MakeAvailable(kryopp)
else()
  find_package(kryopp REQUIRED)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_executable(typed typed.cpp)
target_link_libraries(typed PRIVATE kryopp::core)

if(NOT KRYOPP_URL)
  add_executable(dynamic dynamic.cpp)
  target_link_libraries(dynamic PRIVATE kryopp::kryopp)
endif()
