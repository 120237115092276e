include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kryopp)
# Each needs only those after it, as a static linker wants them.
set(core_layers kryopp-worker kryopp-verify kryopp-classfile kryopp-typed kryopp-spark kryopp-runtime kryopp-plan
  kryopp-model kryopp-wire)
set(other_layers kryopp-arrow kryopp-source kryopp-exact kryopp-files kryopp-infer kryopp-dynamic kryopp-javaser
  kryopp-views kryopp-classpath kryopp-interp kryopp-setupfile kryopp-json kryopp-compression)
set(report_layers kryopp-job kryopp-doctor kryopp-profile kryopp-advice kryopp-report)

function(kryopp_install_pkg_config name description requires libraries)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE from_libraries_to_headers)
  list(TRANSFORM libraries PREPEND -l)
  list(JOIN libraries " " libraries)
  configure_file(cmake/kryopp.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(TARGETS kryopp kryopp-core ${core_layers} EXPORT kryopp-targets)
kryopp_install_pkg_config(kryopp-core "Kryo for C++: the typed API" "" "${core_layers};pthread")
if(KRYOPP_DYNAMIC)
  install(TARGETS ${other_layers} EXPORT kryopp-targets)
  kryopp_install_pkg_config(kryopp "Kryo for C++"
    "kryopp-core fmt libzip libmd libtommath liblz4 libxxhash snappy libzstd liblzf zlib" "${other_layers};cctz;simdjson")
  install(TARGETS kryopp-reports ${report_layers} EXPORT kryopp-targets)
  kryopp_install_pkg_config(kryopp-reports "Kryo for C++: profile and doctor" "kryopp re2" "${report_layers}")
  install(TARGETS kryopp-cli)
  install(FILES completion/kryopp.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kryopp)
  install(FILES completion/_kryopp DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  install(FILES completion/kryopp.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  install(FILES ${PROJECT_BINARY_DIR}/kryopp-spark.jar DESTINATION ${CMAKE_INSTALL_DATADIR}/java OPTIONAL)
endif()
install(DIRECTORY include/kryopp TYPE INCLUDE)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md THIRD_PARTY_NOTICES.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(EXPORT kryopp-targets NAMESPACE kryopp:: DESTINATION ${package_folder})

configure_file(cmake/kryopp-config.cmake.in kryopp-config.cmake @ONLY)
write_basic_package_version_file(kryopp-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/kryopp-config.cmake ${PROJECT_BINARY_DIR}/kryopp-config-version.cmake
  DESTINATION ${package_folder})
