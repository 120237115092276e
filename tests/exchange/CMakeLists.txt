# Tests against the real JVM, for one Spark release of each Scala version.
# The exchange has three steps in one folder: the JVM
# writes every case under every setting, C++ checks those streams and writes its own, and the JVM reads them.
find_package(GTest REQUIRED)

add_executable(kryopp-library-exchange library_test.cpp)
target_link_libraries(kryopp-library-exchange PRIVATE kryopp-test-support)

set(scripts ${PROJECT_SOURCE_DIR}/scripts)

# A test that is also a fixture of its own name, for the tests that come AFTER it.
function(kryopp_jvm_step name)
  cmake_parse_arguments(PARSE_ARGV 1 step "" "" "AFTER;COMMAND")
  add_test(NAME ${name} COMMAND ${step_COMMAND})
  set_tests_properties(${name} PROPERTIES LABELS jvm FIXTURES_SETUP ${name} FIXTURES_REQUIRED "${step_AFTER}")
endfunction()

# The JVM writes cases of setup files with this class, and C++ checks them.
function(kryopp_setup_cases name release)
  set(cases ${CMAKE_CURRENT_BINARY_DIR}/${name}-setups.tsv)
  kryopp_jvm_step(${name}.jvm-writes-setups AFTER ${name}.build
    COMMAND ${scripts}/jvm-run ${release} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${ARGN} ${cases})
  kryopp_jvm_step(${name}.kryopp-reads-setups AFTER ${name}.jvm-writes-setups
    COMMAND ${CMAKE_COMMAND} -E env KRYOPP_CASES=${cases} KRYOPP_CLASSES=${PROJECT_SOURCE_DIR}/build/jvm/${name}/classes
            $<TARGET_FILE:kryopp-setup-exchange>)
endfunction()

# The sanitizers get one release's library classes, which are also damaged. The rest is sound input, and slow to compile.
set(releases 4.1)
if(NOT KRYOPP_SANITIZE)
  list(PREPEND releases 3.5)
  add_executable(kryopp-exchange
    containers_test.cpp dynamic_test.cpp objects_test.cpp preserved_test.cpp random_test.cpp registrators.cpp
    scala_test.cpp scalars_test.cpp sharing_test.cpp streams.cpp values_test.cpp)
  target_link_libraries(kryopp-exchange PRIVATE kryopp-test-support)
  # The typed codec is compiled into its user's code, so it is tested as users build it.
  target_compile_options(kryopp-exchange PRIVATE $<$<CONFIG:Release>:-O2>)

  add_executable(kryopp-setup-exchange setup_cases_test.cpp)
  target_link_libraries(kryopp-setup-exchange PRIVATE kryopp-test-support)

  kryopp_jvm_step(addon.build COMMAND ${scripts}/jvm-build addon)
  kryopp_jvm_step(redisson.build COMMAND ${scripts}/jvm-build redisson)
  set_tests_properties(addon.build redisson.build PROPERTIES RESOURCE_LOCK maven)
  kryopp_jvm_step(redisson.serializer-libraries AFTER redisson.build
    COMMAND ${scripts}/jvm-test redisson -Dkryopp.program=$<TARGET_FILE:kryopp-cli> --select-package=kryopp.libraries)
  add_executable(kryopp-mend-user mend_user.cpp)
  target_link_libraries(kryopp-mend-user PRIVATE kryopp::kryopp)
  if(KRYOPP_PYTHON)
    set(python_mender "PYTHONPATH=${PROJECT_BINARY_DIR}/python ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/mend_user.py")
  endif()
  kryopp_jvm_step(redisson.mending AFTER redisson.build
    COMMAND ${scripts}/jvm-test redisson -Dkryopp.program=$<TARGET_FILE:kryopp-cli> -Dkryopp.root=${PROJECT_SOURCE_DIR}
            -Dkryopp.mender=$<TARGET_FILE:kryopp-mend-user> "-Dkryopp.python-mender=${python_mender}"
            --select-class=kryopp.redisson.MendingTest)
  kryopp_setup_cases(redisson redisson kryopp.redisson.RedissonCases)
  kryopp_setup_cases(spark-4.1 4.1 kryopp.setups.Kryo4Cases 4.1)
endif()

foreach(release IN LISTS releases)
  set(spark spark-${release})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${spark})
  # These JVMs are short-lived, so their optimising compiler would only take a core away.
  set(java ${scripts}/jvm-run ${release} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

  kryopp_jvm_step(${spark}.build COMMAND ${scripts}/jvm-build ${release})
  # Maven's download folder is not safe for two at once.
  set_tests_properties(${spark}.build PROPERTIES RESOURCE_LOCK maven)
  kryopp_jvm_step(${spark}.clear COMMAND ${CMAKE_COMMAND} -E rm -rf ${output})

  kryopp_jvm_step(${spark}.jvm-writes-library-classes AFTER ${spark}.build ${spark}.clear
    COMMAND ${java} kryopp.library.WriteSamples ${output}/library.tsv)
  kryopp_jvm_step(${spark}.kryopp-reads-library-classes AFTER ${spark}.jvm-writes-library-classes
    COMMAND ${CMAKE_COMMAND} -E env KRYOPP_SPARK=${release} KRYOPP_SAMPLES=${output}/library.tsv
            $<TARGET_FILE:kryopp-library-exchange>)

  if(KRYOPP_SANITIZE)
    continue()
  endif()
  kryopp_jvm_step(${spark}.jvm-writes AFTER ${spark}.build ${spark}.clear
    COMMAND ${java} kryopp.exchange.WriteStreams ${output}/streams)
  kryopp_jvm_step(${spark}.kryopp-reads-and-writes AFTER ${spark}.jvm-writes
    COMMAND ${CMAKE_COMMAND} -E env KRYOPP_SPARK=${release} KRYOPP_STREAMS=${output}/streams
            KRYOPP_CLASSES=${PROJECT_SOURCE_DIR}/build/jvm/${spark}/classes $<TARGET_FILE:kryopp-exchange>)
  kryopp_jvm_step(${spark}.jvm-reads AFTER ${spark}.kryopp-reads-and-writes
    COMMAND ${java} kryopp.exchange.ReadStreams ${output}/streams)

  kryopp_jvm_step(${spark}.jvm-reads-library-classes AFTER ${spark}.kryopp-reads-library-classes
    COMMAND ${java} kryopp.library.ReadJavaSamples ${output}/library.tsv.java-streams)

  kryopp_jvm_step(${spark}.generate-tables AFTER ${spark}.build ${spark}.clear
    COMMAND ${java} kryopp.tables.GenerateTables ${output}/tables)
  kryopp_jvm_step(${spark}.tables-are-current AFTER ${spark}.generate-tables
    COMMAND ${CMAKE_COMMAND} -DGENERATED=${output}/tables -DCOMMITTED=${PROJECT_SOURCE_DIR}/tables
            -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_tables.cmake)

  kryopp_jvm_step(${spark}.table-is-found-in-jars AFTER ${spark}.build
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/vendor-build $<TARGET_FILE:kryopp-cli> ${release})

  if(release STREQUAL "4.1")
    set(sample ${PROJECT_SOURCE_DIR}/examples/sample)
    kryopp_jvm_step(${spark}.generate-sample AFTER ${spark}.build ${spark}.clear
      COMMAND ${java} kryopp.sample.WriteSample ${sample}/spark.conf ${output}/sample)
    kryopp_jvm_step(${spark}.sample-is-current AFTER ${spark}.generate-sample
      COMMAND ${CMAKE_COMMAND} -E compare_files ${output}/sample/orders.bin ${sample}/orders.bin)
  endif()
endforeach()
