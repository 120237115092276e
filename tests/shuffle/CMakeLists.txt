# The two settings for Spark's RDD shuffle. `make test-shuffle` has the other releases and the tests tagged long.
function(kryopp_shuffle_test release tags)
  kryopp_jvm_step(spark-${release}.shuffle AFTER spark-${release}.build addon.build
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-shuffle ${release} $<TARGET_FILE:kryopp-cli> 12 ${tags})
  set_tests_properties(spark-${release}.shuffle PROPERTIES TIMEOUT 600)
endfunction()

kryopp_shuffle_test(3.5 --include-tag=quick)
kryopp_shuffle_test(4.1 --exclude-tag=long)
# spark-4.1.run installs that Spark.
kryopp_jvm_step(Docs.spark-shuffle AFTER spark-4.1.run addon.build
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-submit 4.1.4 "local[2]")
