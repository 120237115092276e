# Random classes, graphs and settings, against the real JVM. For a longer run, raise the number of seeds.
set(seeds 3)
set(first_seed_3.5 0)
# Seed 51 has a reference in a place whose class Kryo 5 infers wrongly.
set(first_seed_4.1 50)
foreach(release 3.5 4.1)
  add_test(NAME spark-${release}.differential
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/jvm-run ${release} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m
            kryopp.differential.Differential $<TARGET_FILE:kryopp-cli> ${CMAKE_CURRENT_BINARY_DIR}/spark-${release}
            ${first_seed_${release}} ${seeds})
  set_tests_properties(spark-${release}.differential PROPERTIES LABELS jvm FIXTURES_REQUIRED spark-${release}.build)
endforeach()
# Hand-written serializers, under Spark and Kryo 5. Seed 1003 has a cycle through two of them.
add_test(NAME spark-4.1.differential-serializers
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/jvm-run 4.1 -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m
          kryopp.differential.Differential $<TARGET_FILE:kryopp-cli> ${CMAKE_CURRENT_BINARY_DIR}/serializers 1002 2)
set_tests_properties(spark-4.1.differential-serializers PROPERTIES LABELS jvm FIXTURES_REQUIRED spark-4.1.build)
