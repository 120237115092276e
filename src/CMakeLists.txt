# A layer is a folder and a library. It links only to layers that come before it; see docs/architecture.md.
function(kryopp_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES;NEEDS")
  list(TRANSFORM layer_SOURCES PREPEND ${name}/)
  list(TRANSFORM layer_USES PREPEND kryopp-)
  add_library(kryopp-${name} STATIC ${layer_SOURCES})
  target_compile_features(kryopp-${name} PUBLIC cxx_std_20)
  target_include_directories(kryopp-${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(kryopp-${name} PUBLIC ${layer_USES} PRIVATE ${layer_NEEDS})
  set_target_properties(kryopp-${name} PROPERTIES EXPORT_NAME layer_${name} POSITION_INDEPENDENT_CODE ON)
  # Position-independent code would otherwise keep a layer from inlining its own functions.
  target_compile_options(kryopp-${name} PRIVATE -fno-semantic-interposition)
endfunction()

find_package(Threads REQUIRED)

kryopp_layer(wire
  SOURCES error.cpp input.cpp kernels_avx2.cpp kernels_portable.cpp output.cpp stream.cpp strings.cpp unicode.cpp)
kryopp_layer(model USES wire SOURCES arena.cpp class_info.cpp class_names.cpp signature.cpp)
kryopp_layer(plan USES model NEEDS Threads::Threads
  SOURCES allowance.cpp annotations.cpp catalogue.cpp catalogue_chill_java.cpp catalogue_chill_scala.cpp
          catalogue_kryo5.cpp catalogue_kryo_times.cpp catalogue_kryo_values.cpp catalogue_spark.cpp class_library.cpp
          chunk_reader.cpp chunk_writer.cpp clock_fields.cpp field_sequence.cpp
          class_table.cpp class_views.cpp codec_state.cpp dialect.cpp field_layout.cpp field_steps.cpp
          generic_scope.cpp generic_types.cpp identity_table.cpp linker.cpp plan.cpp read_state.cpp refusals.cpp setup.cpp
          default_serializers.cpp redisson.cpp trail.cpp weigher.cpp write_state.cpp)
kryopp_embed_table(kryopp-plan jdk-classes)
kryopp_layer(typed USES plan
  SOURCES described_layouts.cpp instant.cpp library_values.cpp read_state.cpp reader.cpp runtime.cpp
          sequence_reader.cpp sequence_writer.cpp skipper.cpp stepwise_reader.cpp stepwise_writer.cpp)
kryopp_layer(spark USES plan
  SOURCES byte_size.cpp properties.cpp releases.cpp setting_values.cpp spark_compression.cpp spark_setup.cpp)
kryopp_embed_table(kryopp-spark scala-2.12-classes)
kryopp_embed_table(kryopp-spark scala-2.13-classes)
foreach(release 3.5 4.0 4.1 4.2 4.3)
  kryopp_embed_table(kryopp-spark spark-${release})
  kryopp_embed_table(kryopp-spark spark-${release}-classes)
endforeach()

kryopp_layer(classfile USES model SOURCES class_file.cpp constant_pool.cpp initialisers.cpp)
kryopp_layer(verify USES typed
  SOURCES class_use.cpp jvm_types.cpp library_types.cpp scala_signature.cpp verify.cpp verify_constants.cpp words.cpp)
# It spends no time to speak of.
target_compile_options(kryopp-verify PRIVATE $<$<CONFIG:Release>:-Og>)

add_library(kryopp-core INTERFACE)
target_link_libraries(kryopp-core INTERFACE kryopp-typed kryopp-spark)
set_target_properties(kryopp-core PROPERTIES EXPORT_NAME core)
add_library(kryopp::core ALIAS kryopp-core)

kryopp_layer(worker USES typed spark classfile verify NEEDS Threads::Threads
  SOURCES channel.cpp descriptor.cpp group_table.cpp grouper.cpp job_setup.cpp messages.cpp partitioner.cpp
          session.cpp spill_file.cpp task_runner.cpp type_survey.cpp worker.cpp)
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
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(kryopp_zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(kryopp_codecs REQUIRED IMPORTED_TARGET GLOBAL liblz4 libxxhash snappy libzstd liblzf)
pkg_check_modules(kryopp_gmp REQUIRED IMPORTED_TARGET GLOBAL gmp)
# Debian's cctz has no package file for CMake or pkg-config.
find_library(KRYOPP_CCTZ cctz REQUIRED)

kryopp_layer(classpath USES classfile NEEDS PkgConfig::kryopp_zip OpenSSL::Crypto
  SOURCES classpath.cpp jar_names.cpp serial_version.cpp)
kryopp_layer(views USES plan NEEDS fmt::fmt PkgConfig::kryopp_gmp ${KRYOPP_CCTZ}
  SOURCES big_numbers.cpp bit_sets.cpp gathering.cpp text_formats.cpp time_text.cpp value.cpp views.cpp
          zone_rules.cpp)
kryopp_layer(javaser USES classpath views NEEDS fmt::fmt
  SOURCES bridge.cpp java_decoder.cpp java_encoder.cpp java_forms.cpp lifting.cpp local_classes.cpp lowering.cpp
          meanings.cpp node_maker.cpp rebuilding.cpp rules.cpp rules_external.cpp rules_jdk_collections.cpp rules_jdk_values.cpp
          rules_scala_2_12.cpp rules_scala_2_13.cpp rules_scala_values.cpp scala_collections.cpp stores.cpp)
kryopp_layer(dynamic USES javaser
  SOURCES fitting.cpp java_stream.cpp json_shortcut.cpp json_text.cpp json_view.cpp
          native_writer.cpp shortcut.cpp stencil.cpp value_builder.cpp
          value_encoder.cpp value_reader.cpp value_writer.cpp)
kryopp_layer(gen USES dynamic verify NEEDS fmt::fmt
  SOURCES cpp_names.cpp declarations.cpp field_speller.cpp generate.cpp header_text.cpp open_types.cpp type_mapper.cpp)
target_link_libraries(kryopp INTERFACE kryopp-classpath kryopp-dynamic kryopp-gen)

kryopp_layer(setupfile USES spark NEEDS $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  SOURCES class_json.cpp json.cpp layout_diff.cpp reach.cpp serializer_json.cpp settings_json.cpp setup_diff.cpp
          setup_file.cpp setup_report.cpp steps_json.cpp)
target_link_libraries(kryopp INTERFACE kryopp-setupfile)

kryopp_layer(compression USES wire NEEDS PkgConfig::kryopp_codecs
  SOURCES compression.cpp framing.cpp lookahead.cpp lz4_framing.cpp lzf_compressor.cpp lzf_framing.cpp
          snappy_framing.cpp zstd_framing.cpp)
target_link_libraries(kryopp INTERFACE kryopp-compression)

kryopp_layer(files USES compression dynamic setupfile NEEDS ZLIB::ZLIB
  SOURCES block_folders.cpp encoded_lines.cpp event_log.cpp file_kinds.cpp file_sink.cpp file_source.cpp
          folders.cpp object_file.cpp record_scanner.cpp redis_replies.cpp shuffle_files.cpp stored_bytes.cpp
          unit_reader.cpp unit_streams.cpp units.cpp unpacked_file.cpp)
target_compile_definitions(kryopp-files PRIVATE ZLIB_CONST)

kryopp_layer(analysis USES files NEEDS fmt::fmt Threads::Threads
  SOURCES batch_splitter.cpp budgets.cpp charts.cpp check.cpp comparison.cpp figures.cpp hex_view.cpp html.cpp
          key_weights.cpp kryo_trial.cpp own_format.cpp path_names.cpp profile.cpp profile_json.cpp
          profile_page.cpp profile_text.cpp profile_wording.cpp profiler.cpp registrations.cpp site_tree.cpp
          size_watch.cpp spool.cpp table.cpp tally.cpp tally_shortcut.cpp tally_skimmer.cpp variants.cpp what_if.cpp workers.cpp)

pkg_check_modules(kryopp_re2 REQUIRED IMPORTED_TARGET GLOBAL re2)
find_package(simdjson REQUIRED)
kryopp_layer(doctor USES analysis NEEDS fmt::fmt PkgConfig::kryopp_re2 simdjson::simdjson
  SOURCES class_rules.cpp class_walk.cpp comparison.cpp diagnosis.cpp event_reader.cpp evidence.cpp
          failure_tally.cpp finding.cpp job.cpp job_settings.cpp line_reader.cpp log_advice.cpp log_findings.cpp
          log_reader.cpp log_signatures.cpp pattern.cpp report_json.cpp report_page.cpp report_parts.cpp
          report_text.cpp run.cpp run_rules.cpp settings_file.cpp settings_rules.cpp spark_keys.cpp trace.cpp
          trace_parser.cpp wording.cpp)
foreach(release 3.5 4.0 4.1 4.2 4.3)
  kryopp_embed_table(kryopp-doctor spark-${release}-keys)
endforeach()

add_executable(kryopp-cli
  cli/check.cpp cli/command_line.cpp cli/completion.cpp cli/convert.cpp cli/doctor.cpp cli/dump.cpp cli/gen.cpp
  cli/interruption.cpp cli/main.cpp cli/option_groups.cpp cli/profile.cpp cli/progress_line.cpp cli/setup_command.cpp
  cli/setup_options.cpp cli/spark_home.cpp cli/warnings.cpp)
target_include_directories(kryopp-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(kryopp-cli PRIVATE KRYOPP_VERSION="${PROJECT_VERSION}")
target_link_libraries(kryopp-cli PRIVATE kryopp kryopp-doctor CLI11::CLI11)
# CLI11 is slow to compile, so all the files that see it are compiled as one.
set_target_properties(kryopp-cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(kryopp-cli PROPERTIES OUTPUT_NAME kryopp)

# These spend no time to speak of, and their JSON and option libraries take minutes to optimise.
foreach(target kryopp-setupfile kryopp-gen kryopp-cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()
