set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR "The kryopp authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION "A library and a program that read and write the bytes of Kryo and Spark without a JVM.")
set(CPACK_PACKAGE_FILE_NAME kryopp-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
# What linking kryopp::kryopp and kryopp::reports takes. The program and kryopp::core do without.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libcctz-dev, libfmt-dev, liblz4-dev, liblzf-dev, libmd-dev, libre2-dev, libsimdjson-dev, libsnappy-dev, \
libtommath-dev, libxxhash-dev, libzip-dev, libzstd-dev, pkg-config, zlib1g-dev")

include(CPack)
