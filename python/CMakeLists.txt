find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(kryopp-python NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK
  src/class_choice.cpp
  src/codec.cpp
  src/comparison.cpp
  src/cursor.cpp
  src/from_python.cpp
  src/host.cpp
  src/module.cpp
  src/options.cpp
  src/reports.cpp
  src/table.cpp
  src/to_python.cpp)
find_package(fmt REQUIRED)
target_link_libraries(kryopp-python PRIVATE kryopp::reports fmt::fmt)
# Another module in the process may have its own build of the library.
target_link_options(kryopp-python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set(package ${CMAKE_CURRENT_BINARY_DIR}/kryopp)
set_target_properties(kryopp-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(nanobind-static-ps PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(nanobind-static-ps PRIVATE -w)

if(NOT SKBUILD)
  # A build tree's module is for the tests, and optimising it would take longer than they do.
  target_compile_options(kryopp-python PRIVATE -O0)
  target_compile_options(nanobind-static-ps PRIVATE -O0)
  # With these links, this folder of the build tree can go in PYTHONPATH.
  file(GLOB sources CONFIGURE_DEPENDS kryopp/*.py kryopp/*.pyi kryopp/py.typed)
  file(MAKE_DIRECTORY ${package})
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pyspark_kryopp.py ${CMAKE_CURRENT_BINARY_DIR}/pyspark_kryopp.py SYMBOLIC)
  return()
endif()

add_custom_target(kryopp-add-on ALL COMMAND mvn --batch-mode --quiet --file ${PROJECT_SOURCE_DIR}/spark-addon/pom.xml
  package -Dmaven.test.skip -Doutput=${PROJECT_BINARY_DIR})
install(TARGETS kryopp-python DESTINATION kryopp)
# The program looks for the add-on beside itself.
install(TARGETS kryopp-cli DESTINATION kryopp/bin)
install(FILES ${PROJECT_BINARY_DIR}/kryopp-spark.jar DESTINATION kryopp/bin)
install(FILES _kryopp_program.py pyspark_kryopp.py DESTINATION .)
