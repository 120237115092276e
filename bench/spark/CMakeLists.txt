add_executable(kryopp-bench-worker worker.cpp)
target_include_directories(kryopp-bench-worker PRIVATE ..)
target_link_libraries(kryopp-bench-worker PRIVATE kryopp::worker)
