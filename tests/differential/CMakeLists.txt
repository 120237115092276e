# Random classes, graphs and settings, against the real JVM. For a longer run, raise the number of seeds.
set(first_seed 0)
set(seeds 4)
foreach(release 3.5 4.1)
  add_test(NAME spark-${release}.differential
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/jvm-run ${release} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m
            kryopp.differential.Differential $<TARGET_FILE:kryopp-cli> ${CMAKE_CURRENT_BINARY_DIR}/spark-${release}
            ${first_seed} ${seeds})
  set_tests_properties(spark-${release}.differential PROPERTIES LABELS jvm FIXTURES_REQUIRED spark-${release}.build)
endforeach()
