# The add-on's insight into a live job, on real Spark. The program reads what the job saves.
function(kryopp_live_test name release master)
  kryopp_jvm_step(spark-${release}.${name} AFTER spark-${release}.build addon.build
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-live ${release} ${master} $<TARGET_FILE:kryopp-cli>)
endfunction()

kryopp_live_test(live 3.5 "local[2]")
kryopp_live_test(live 4.1 "local[2]")
kryopp_live_test(live-cluster 4.1 "local-cluster[2,1,1024]")
