add_executable(visits-worker visits_worker.cpp)
target_link_libraries(visits-worker PRIVATE kryopp::worker)

# A static program runs on the executors whatever libraries they have.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT KRYOPP_SANITIZE)
  target_link_options(visits-worker PRIVATE -static)
endif()
