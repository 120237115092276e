# The add-on's insight into a live job, on real Spark. The program reads what the job saves.
function(kryopp_live_test name release master)
  kryopp_jvm_step(spark-${release}.${name} AFTER spark-${release}.build addon.build
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-live ${release} ${master} $<TARGET_FILE:kryopp-cli>)
endfunction()

kryopp_live_test(live 3.5 "local[2]")
kryopp_live_test(live 4.1 "local[2]")
kryopp_live_test(live-cluster 4.1 "local-cluster[2,1,1024]")

# `make test-run` has the other releases and modes, and the shells.
kryopp_jvm_step(spark-4.1.run AFTER spark-4.1.build addon.build
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-run $<TARGET_FILE:kryopp-cli> 4.1.4 quick "!more & !shell")

function(kryopp_saved_sample_test name input)
  set(folder ${PROJECT_SOURCE_DIR}/tests/data/samples-v1/${name})
  add_test(NAME SampleOfVersion1.${name} COMMAND kryopp-cli profile ${folder}/${input} --json
    --setup ${folder}/setup.json --classpath ${folder}/classes.jar)
  set_tests_properties(SampleOfVersion1.${name} PROPERTIES PASS_REGULAR_EXPRESSION "\"records\": ?200,")
endfunction()

kryopp_saved_sample_test(stage-0 shuffle_0_0_0.data)
kryopp_saved_sample_test(rdd part-00000)
