include(${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)

# A layer is a folder, which lists its sources, and a library.
# It links only to layers that come before it; see docs/architecture.md.
function(kryopp_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;NEEDS")
  list(TRANSFORM layer_USES PREPEND kryopp-)
  add_library(kryopp-${name} STATIC)
  add_subdirectory(${name})
  target_compile_features(kryopp-${name} PUBLIC cxx_std_20)
  target_include_directories(kryopp-${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(kryopp-${name} PUBLIC ${layer_USES} PRIVATE ${layer_NEEDS})
  set_target_properties(kryopp-${name} PROPERTIES EXPORT_NAME layer_${name} POSITION_INDEPENDENT_CODE ON)
  # Position-independent code would otherwise keep a layer from inlining its own functions.
  target_compile_options(kryopp-${name} PRIVATE -fno-semantic-interposition)
  # A new kind of step must not compile until all code that runs steps handles it.
  target_compile_options(kryopp-${name} PRIVATE -Werror=switch)
  kryopp_check_includes(${name} ${layer_USES})
endfunction()

find_package(Threads REQUIRED)

kryopp_layer(wire)
# The kernels are short loops, whose speed would otherwise depend on where the linker puts them.
target_compile_options(kryopp-wire PRIVATE -falign-functions=64 -falign-loops=32)
kryopp_layer(model USES wire)
kryopp_layer(plan USES model NEEDS Threads::Threads)
foreach(table jdk jdk-8 jdk-11 jdk-21 jdk-25)
  kryopp_embed_table(kryopp-plan ${table}-classes)
endforeach()
kryopp_layer(runtime USES plan)
kryopp_layer(typed USES runtime)
kryopp_layer(spark USES plan)
kryopp_embed_table(kryopp-spark scala-2.12-classes)
kryopp_embed_table(kryopp-spark scala-2.13-classes)
foreach(release 3.0 3.1 3.2 3.2_2.13 3.3 3.3_2.13 3.4 3.4_2.13 3.5 3.5_2.13 4.0 4.1 4.2 4.3)
  kryopp_embed_table(kryopp-spark spark-${release})
  kryopp_embed_table(kryopp-spark spark-${release}-classes)
endforeach()

kryopp_layer(classfile USES model)
kryopp_layer(verify USES typed)
# It spends no time to speak of.
target_compile_options(kryopp-verify PRIVATE $<$<CONFIG:Release>:-Og>)

add_library(kryopp-core INTERFACE)
target_link_libraries(kryopp-core INTERFACE kryopp-typed kryopp-spark)
set_target_properties(kryopp-core PROPERTIES EXPORT_NAME core)
add_library(kryopp::core ALIAS kryopp-core)

kryopp_layer(worker USES typed spark classfile verify NEEDS Threads::Threads)
set_target_properties(kryopp-worker PROPERTIES EXPORT_NAME worker)
add_library(kryopp::worker ALIAS kryopp-worker)

add_library(kryopp INTERFACE)
target_link_libraries(kryopp INTERFACE kryopp-core kryopp-worker)
add_library(kryopp::kryopp ALIAS kryopp)

if(NOT KRYOPP_DYNAMIC)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(kryopp_zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(kryopp_codecs REQUIRED IMPORTED_TARGET GLOBAL liblz4 libxxhash snappy libzstd liblzf)
pkg_check_modules(kryopp_md REQUIRED IMPORTED_TARGET GLOBAL libmd)
pkg_check_modules(kryopp_tommath REQUIRED IMPORTED_TARGET GLOBAL libtommath>=1.2)
# Debian's cctz has no package file for CMake or pkg-config.
find_library(KRYOPP_CCTZ cctz REQUIRED)

kryopp_layer(interp USES classfile plan)
kryopp_embed_table(kryopp-interp class-names)
kryopp_layer(classpath USES interp runtime NEEDS PkgConfig::kryopp_zip PkgConfig::kryopp_md)
kryopp_layer(views USES runtime NEEDS fmt::fmt PkgConfig::kryopp_tommath ${KRYOPP_CCTZ})
kryopp_layer(javaser USES classpath views NEEDS fmt::fmt)
kryopp_layer(dynamic USES javaser verify)
kryopp_layer(gen USES verify NEEDS fmt::fmt)
target_link_libraries(kryopp INTERFACE kryopp-classpath kryopp-dynamic)

kryopp_layer(infer USES dynamic spark)
target_link_libraries(kryopp INTERFACE kryopp-infer)

kryopp_layer(json USES model NEEDS $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
kryopp_layer(setupfile USES json spark)
target_link_libraries(kryopp INTERFACE kryopp-setupfile)

kryopp_layer(compression USES wire NEEDS PkgConfig::kryopp_codecs)
target_link_libraries(kryopp INTERFACE kryopp-compression)

kryopp_layer(files USES compression infer setupfile NEEDS Iconv::Iconv simdjson::simdjson Threads::Threads ZLIB::ZLIB)
target_compile_definitions(kryopp-files PRIVATE ZLIB_CONST)

kryopp_layer(exact USES dynamic)
kryopp_layer(source USES exact files)
target_link_libraries(kryopp INTERFACE kryopp-source)

kryopp_layer(arrow USES source verify)
target_link_libraries(kryopp INTERFACE kryopp-arrow)

kryopp_layer(report USES wire NEEDS fmt::fmt)
kryopp_layer(advice USES plan report NEEDS fmt::fmt)
kryopp_layer(profile USES advice files NEEDS fmt::fmt Threads::Threads)

pkg_check_modules(kryopp_re2 REQUIRED IMPORTED_TARGET GLOBAL re2)
kryopp_layer(doctor USES advice files NEEDS fmt::fmt PkgConfig::kryopp_re2 simdjson::simdjson)
foreach(release 3.5 4.0 4.1 4.2 4.3)
  kryopp_embed_table(kryopp-doctor spark-${release}-keys)
endforeach()

kryopp_layer(job USES doctor profile source NEEDS fmt::fmt)
add_library(kryopp-reports INTERFACE)
target_link_libraries(kryopp-reports INTERFACE kryopp kryopp-job)
set_target_properties(kryopp-reports PROPERTIES EXPORT_NAME reports)
add_library(kryopp::reports ALIAS kryopp-reports)

add_executable(kryopp-cli)
add_subdirectory(cli)
target_include_directories(kryopp-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kryopp-cli PRIVATE kryopp kryopp-gen kryopp-job CLI11::CLI11 PkgConfig::kryopp_zip)
# CLI11 is slow to compile, so all the files that see it are compiled as one.
set_target_properties(kryopp-cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(kryopp-cli PROPERTIES OUTPUT_NAME kryopp)

# These spend no time to speak of, and their JSON and option libraries take minutes to optimise.
foreach(target kryopp-interp kryopp-exact kryopp-json kryopp-setupfile kryopp-source kryopp-gen kryopp-job kryopp-cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()
