# One program holds every target. See docs/limits.md.
add_executable(kryopp-fuzz bytecode.cpp class_file.cpp codecs.cpp detection.cpp jar.cpp job_manifest.cpp jobs.cpp json.cpp
  kryo_typed.cpp redis.cpp
  round_trip.cpp serializers.cpp settings.cpp setup_file.cpp shuffle.cpp streams.cpp support.cpp target.cpp worker.cpp)
target_include_directories(kryopp-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(kryopp-fuzz PRIVATE KRYOPP_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
target_link_libraries(kryopp-fuzz PRIVATE kryopp kryopp-gen kryopp-job PkgConfig::kryopp_zip)

if(KRYOPP_FUZZ)
  # It takes longer to optimise than the rest together.
  set_source_files_properties(kryo_typed.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(kryopp-fuzz PRIVATE libfuzzer.cpp)
  target_link_options(kryopp-fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()
target_sources(kryopp-fuzz PRIVATE seeded_run.cpp)
if(NOT KRYOPP_SANITIZE)
  # It is here for the linter to see.
  set_target_properties(kryopp-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()
foreach(target bytecode class-file codecs jar java-stream job json kryo-dynamic kryo-typed redis settings setup-file shuffle worker)
  add_test(NAME Fuzz.${target} COMMAND kryopp-fuzz --target=${target} --runs=300)
endforeach()
# Each run of these makes many setups.
foreach(target detection serializers)
  add_test(NAME Fuzz.${target} COMMAND kryopp-fuzz --target=${target} --runs=40)
endforeach()
