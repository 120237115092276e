target_sources(kryopp-tests PRIVATE advice_test.cpp attribution_test.cpp registration_test.cpp reports_test.cpp sampling_test.cpp
  usual_steps_test.cpp)
target_link_libraries(kryopp-tests PRIVATE kryopp-profile)
target_compile_definitions(kryopp-tests PRIVATE KRYOPP_CHROMIUM="${KRYOPP_CHROMIUM}")

# Real Spark runs a job, and runs it again as the profile advises.
if(NOT KRYOPP_SANITIZE)
  add_test(NAME spark-4.1.predictions
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/jvm-test 4.1 -Xmx1g -Dkryopp.program=$<TARGET_FILE:kryopp-cli>
            --select-class=kryopp.profile.PredictionsTest)
  add_test(NAME spark-4.1.recommendations
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/jvm-test 4.1 -Xmx1g -Dkryopp.program=$<TARGET_FILE:kryopp-cli>
            -Dkryopp.jobs=${CMAKE_CURRENT_SOURCE_DIR}/jobs.scala --select-class=kryopp.profile.RecommendationsTest)
  set_tests_properties(spark-4.1.predictions spark-4.1.recommendations
    PROPERTIES LABELS jvm FIXTURES_REQUIRED spark-4.1.build)
endif()
