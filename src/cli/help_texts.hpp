#pragma once

namespace kryopp::cli {

inline constexpr const char* overview =
    R"(Kryo bytes do not describe themselves, so tell kryopp how their writer was set up.

Examples:
  kryopp profile shuffle_0_0_0.data --spark 4.1 --classpath app.jar
  kryopp dump rdd_3_0 --spark 4.1 --classpath app.jar
  kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar --to-conf spark.kryo.unsafe=false

'kryopp COMMAND --help' lists a command's options.
Exit status: 0 done, 1 bad data, 2 wrong usage.)";

inline constexpr const char* dump_examples = R"(Examples:
  A cached block of a job with Spark's defaults:
    kryopp dump rdd_3_0 --spark 4.1 --classpath app.jar
  The start of one partition of a shuffle file, with the release and settings from the job's log:
    kryopp dump shuffle_0_0_0.data --partition 3 --limit 10 --event-log eventlog_v2_app-1 --classpath app.jar
  With the job's settings, and the calls of its registrator:
    kryopp dump rdd_3_0 --spark 3.5 --classpath 'app.jar:lib/*' --properties-file spark-defaults.conf \
        --register com.example.Click --register '[Lcom.example.Click;'
  Values that a plain Kryo wrote with writeObject, one a line in hex:
    kryopp dump - --kryo 4 --classpath classes --root com.example.Click --framing hex < values.txt | jq .page
  A value that Redisson stored:
    redis-cli --raw GET user:7 | kryopp dump - --preset redisson --classpath app.jar)";

inline constexpr const char* convert_examples =
    R"(The target starts from the source's settings, or afresh with --to-spark, --to-kryo, --to-preset or --to-setup.

Examples:
  Register a class and switch to varints:
    kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar \
        --to-conf spark.kryo.classesToRegister=com.example.Click --to-conf spark.kryo.unsafe=false
  From Spark's bytes to those of a plain Kryo without references:
    kryopp convert rdd_3_0 -o plain.bin --spark 4.1 --classpath app.jar --to-kryo 4 --to-references false)";

inline constexpr const char* gen_examples = R"(Examples:
  kryopp gen com.example.Click com.example.Session --spark 4.1 --classpath app.jar -o events.hpp
  kryopp gen 'com.example.Page<com.example.Item>' --kryo 5 --classpath app.jar --nulls none --namespace shop)";

inline constexpr const char* profile_examples = R"(Examples:
  Where do a shuffle's bytes go, and what would other settings save?
    kryopp profile shuffle_0_0_0.data --spark 4.1 --classpath app.jar
  All blocks of an executor, as a page, with one more what-if:
    kryopp profile blockmgr-1f0c --event-log app-1 --classpath app.jar --html profile.html \
        --to-conf spark.io.compression.codec=zstd
  Save a profile, and compare a later run with it:
    kryopp profile old/rdd_3_0 --spark 4.1 --classpath app-1.jar --json > old.json
    kryopp profile new/rdd_3_0 --spark 4.1 --classpath app-2.jar --baseline old.json)";

inline constexpr const char* check_examples = R"(The exit status is 1 if a budget is broken.

Examples:
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --budget UserSession=500k --budget UserSession.events=100k
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --registered --baseline old.json --max-growth 10)";

inline constexpr const char* setup_examples = R"(Examples:
  Which class is id 71?
    kryopp setup --spark 4.1 --properties-file spark-defaults.conf | grep '^71 '
  Save the setup with its classes, so that --setup v1.json needs no jar:
    kryopp setup --spark 4.1 --register com.example.Click --classpath app-1.jar -o v1.json
  Will its bytes still read with the next jar? Exit status 1 if not:
    kryopp setup --diff v1.json v1.json --classpath app-2.jar)";

inline constexpr const char* doctor_examples = R"(Examples:
  Why did the job fail?
    yarn logs -applicationId application_1_0042 | kryopp doctor -
  With the job's settings and jar, for a complete list of classes to register:
    kryopp doctor driver.log.gz spark-defaults.conf --classpath app.jar
  Did Kryo help? Two event logs of one job:
    kryopp doctor events/app-before events/app-after --html report.html

Exit status 1 means that a finding is an error.)";

}  // namespace kryopp::cli
