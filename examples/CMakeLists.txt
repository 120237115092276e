find_package(fmt REQUIRED)

add_executable(kryopp-demo demo.cpp)
target_link_libraries(kryopp-demo PRIVATE kryopp::core fmt::fmt)

add_subdirectory(spark)
