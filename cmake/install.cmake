include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kryopp)
set(libraries kryopp kryopp-core kryopp-wire kryopp-model kryopp-plan kryopp-typed kryopp-spark
  kryopp-classfile kryopp-verify kryopp-worker)
if(KRYOPP_DYNAMIC)
  list(APPEND libraries kryopp-classpath kryopp-views kryopp-javaser kryopp-dynamic kryopp-setupfile
    kryopp-compression kryopp-gen)
  install(TARGETS kryopp-cli)
endif()

install(TARGETS ${libraries} EXPORT kryopp-targets)
install(DIRECTORY include/kryopp TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT kryopp-targets NAMESPACE kryopp:: DESTINATION ${package_folder})

configure_file(cmake/kryopp-config.cmake.in kryopp-config.cmake @ONLY)
write_basic_package_version_file(kryopp-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/kryopp-config.cmake ${PROJECT_BINARY_DIR}/kryopp-config-version.cmake
  DESTINATION ${package_folder})
