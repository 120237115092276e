#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "doctor/examine.hpp"
#include "doctor/log_advice.hpp"
#include "doctor/report.hpp"
#include "doctor/traces.hpp"
#include "support/files.hpp"
#include "wire/message.hpp"

namespace kryopp::test {
namespace {

using detail::doctor::replace_all;
using testing::IsNotSubstring;
using testing::IsSubstring;

const std::string overflow =
    "S.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 8";
const std::string by_serialize = "\n>S.serializer.KryoSerializerInstance.serialize";
const std::string failed_to_register =
    "S.SparkException: Failed to register classes with Kryo\n>S.serializer.KryoSerializer.newKryo";
const std::string refused_put =
    "K.KryoException: java.lang.UnsupportedOperationException" + in_cart + reading +
    "\nCaused by: java.lang.UnsupportedOperationException\n>x.com.google.common.collect.ImmutableMap.put"
    "\n>K.serializers.MapSerializer.read\n\t... 9 more";
const std::string null_cache =
    R"x(java.lang.NullPointerException: Cannot invoke "java.util.Map.size()" because "this.cache" is null)x";

// As the add-on words it.
std::string measured(const std::string& bytes, const std::string& advice) {
  return overflow + ". kryopp: this a.Report takes " + bytes +
         " bytes. Its heaviest path is Report.pages[].body, with 2,097,160 bytes. " + advice +
         ". To avoid this, increase spark.kryoserializer.buffer.max value.";
}

std::vector<RuleCase> log_cases() {
  const std::string closed =
      R"(java.lang.reflect.InaccessibleObjectException: Unable to make field private int java.text.Format.n )"
      R"(accessible: module java.base does not "opens java.text" to unnamed module @1)";
  const std::string too_big =
      R"(S.SparkIllegalArgumentException: [INVALID_KRYO_SERIALIZER_BUFFER_SIZE] The value of the config )"
      R"("spark.kryoserializer.buffer" must be less than 2048 MiB, but got 2048 MiB.)";
  const std::string bad_size = "java.lang.NumberFormatException: Size must be specified as bytes (b)";
  const std::string not_found = "java.lang.ClassNotFoundException: a.Gone";
  const std::string no_class = "K.KryoException: Unable to find class: ";
  const std::string header = "java.io.StreamCorruptedException: invalid stream header: ";
  const std::string not_serializable =
      "java.io.NotSerializableException: a.Client\n>S.serializer.JavaSerializationStream.writeObject";
  const std::string in_closure =
      "S.SparkException: Task not serializable\n>S.SparkContext.clean\nCaused by: " + not_serializable;
  const std::string changed = "java.util.ConcurrentModificationException";
  const std::string cast = "java.lang.ClassCastException: class a.Hat cannot be cast to class a.Cap";
  const std::string out_of_bounds = "java.lang.ArrayIndexOutOfBoundsException: ";
  const std::string no_index = "K.KryoException: java.lang.IndexOutOfBoundsException: Index: 8, Size: 2";
  const std::string refused = "K.KryoException: java.lang.UnsupportedOperationException";
  const std::string no_space = "java.io.IOException: No space left on device";
  return {
      {"log.overflow",
       overflow + in_cart + by_serialize + "\n>a.Job.run",
       {"a.Cart.items", "buffer.max=2047m", "a.Job.run"},
       overflow + by_serialize + in_task},
      {"log.overflow",
       "Kryo serialization failed: Buffer overflow. Available: 0, required: 8",
       {"2047m", "Before Spark 3.4", "kryopp.spark.Insight"},
       "WARN Queue: Buffer overflow."},
      {"log.overflow",
       measured("3,000,000,000", "No buffer can hold it, so split it"),
       {"2.79 GiB", "No limit is large enough"},
       ""},
      {"log.overflow",
       overflow + ". kryopp: this a.Chain takes over 1,048,576 bytes. Measuring it ended in x",
       {"a.Chain takes over 1.00 MiB", "2047m"},
       ""},
      {"log.overflow-own-buffer",
       "K.KryoException: Buffer overflow. Available: 0, required: "
       "4\n>K.io.Output.writeInt\n>a.Codec.encode\n>a.B.f",
       {"a.Codec.encode"},
       "K.KryoException: Buffer overflow. Available: 0, required: 4\n>K.io.Output.writeInt\n>a.Custom.write"},
      {"log.overflow-own-buffer",
       "K.io.KryoBufferOverflowException: Buffer overflow. Max capacity: 8, required: 9",
       {},
       ""},
      {"log.overflow-result",
       overflow + by_serialize + in_task,
       {"more partitions"},
       overflow + by_serialize + "\n>a.Job.run" + in_task},
      {"log.overflow-own-buffer",
       "K.KryoException: Buffer overflow. Available: 0, required: 1" + own_kryo,
       {"-1"},
       overflow + by_serialize +
           "\nCaused by: K.KryoException: Buffer overflow. Available: 0, required: "
           "8\n>K.Kryo.writeObject\n>K.Kryo.writeClass"},
      {"log.buffer-too-big",
       too_big,
       {"buffer=64k"},
       "java.lang.IllegalArgumentException: spark.rpc.message.maxSize must be less than 2048"},
      {"log.buffer-too-big",
       "java.lang.IllegalArgumentException: spark.kryoserializer.buffer.max must be less than 2048 mb, got: "
       "+ 2048 mb.",
       {"max=2047m"},
       ""},
      {"log.bad-size",
       bad_size + "\n>S.serializer.KryoSerializer.<init>",
       {"whole number"},
       bad_size + elsewhere},
      {"log.byte-order-mark",
       "Warning: Ignoring non-Spark config property: \xef\xbb\xbfspark.serializer",
       {"spark.serializer"},
       "Warning: Ignoring non-Spark config property: hive.exec"},
      {"log.result-too-big",
       "ERROR TaskSetManager: Total size of serialized results of 9 tasks (1027.2 MiB) is bigger than "
       "spark.driver.maxResultSize (1024.0 MiB)",
       {"maxResultSize=4096m"},
       "INFO SparkContext: spark.driver.maxResultSize=1g"},
      {"log.not-registered",
       unregistered + "a.Outer$Inner[][]" + writing,
       {"--conf 'spark.kryo.classesToRegister=[[La.Outer$Inner;'"},
       unregistered + "a.Job$$Lambda$1/0x01" + writing},
      {"log.not-registered",
       unregistered + "Object[]" + own_kryo,
       {R"(Class.forName("[Ljava.lang.Object;"))", "for writer and reader"},
       ""},
      {"log.registrator-missing",
       failed_to_register + "\nCaused by: " + not_found,
       {"a.Gone", "--jars"},
       not_found + elsewhere},
      {"log.registrator-missing",
       failed_to_register + "\nCaused by: " + not_found + "[]",
       {"Write [La.Gone;"},
       ""},
      {"log.registrator-missing",
       "java.lang.NoClassDefFoundError: a/Gone\n>a.Registrator.registerClasses\nCaused by: " + not_found,
       {"a.Gone"},
       "java.lang.NoClassDefFoundError: a/Gone" + elsewhere + "\nCaused by: " + not_found},
      {"log.registrator-missing",
       failed_to_register + "\nCaused by: java.lang.ClassNotFoundException: kryopp.spark.Insight",
       {"--jars kryopp-spark.jar"},
       ""},
      {"log.written-by-name",
       "00:00  WARN: Class is not registered: a.Cart\nNote: To register this class use: "
       "kryo.register(a.Cart.class);",
       {"classesToRegister=a.Cart"},
       "WARN TaskSetManager: Lost task: " + unregistered + "a.Cart"},
      {"log.registrator-failed",
       failed_to_register + "\nCaused by: java.lang.IllegalStateException: no table",
       {"no table"},
       failed_to_register + "\nCaused by: " + not_found},
      {"log.serializer-missing",
       not_found + "\n>S.util.Utils$.instantiateSerializerFromConf",
       {"extraClassPath"},
       not_found + elsewhere},
      {"log.class-not-found",
       no_class + "a.Gone" + in_cart + reading + "\nCaused by: " + not_found,
       {"a.Gone", "--jars"},
       no_class + "\1\2x" + reading},
      {"log.class-not-found", no_class + "[La.Gone;" + own_kryo, {"setClassLoader"}, ""},
      {"log.class-not-found", no_class + "Person" + reading, {"Person"}, no_class + "e" + reading},
      {"log.class-not-found",
       "ERROR [failed: " + no_class + "a.Gone] with root cause",
       {"needs a.Gone,"},
       ""},
      {"log.class-not-found",
       not_found + "\n>K.serializers.JavaSerializer.read" + reading,
       {"a.Gone"},
       not_found + "\n>S.serializer.JavaDeserializationStream.readObject"},
      {"log.garbage-name",
       no_class +
           "\1\xff"
           "a.b c" +
           reading,
       {"lost its place"},
       no_class + "a.Gone" + reading},
      {"log.java-bytes",
       unknown_id + "13994" + reading,
       {"Java serialization"},
       unknown_id + "139940" + reading},
      {"log.kryo-bytes", header + "0100636F", {"different serializers"}, header + "504B0304" + elsewhere},
      {"log.unknown-id",
       unknown_id + "121" + reading,
       {"JSON", "kryopp convert"},
       unknown_id + "13994" + reading},
      {"log.bad-reference",
       "java.lang.IndexOutOfBoundsException: Index: "
       "9\n>java.util.ArrayList.get\n>K.util.MapReferenceResolver.getReadObject",
       {"threads"},
       "java.lang.IndexOutOfBoundsException: Index: 9" + elsewhere},
      {"log.underflow",
       "K.kryo5.io.KryoBufferUnderflowException: Buffer underflow.",
       {"cut short"},
       "java.nio.BufferUnderflowException" + elsewhere},
      {"log.underflow",
       "java.io.EOFException\n>S.serializer.KryoDeserializationStream.readObject",
       {},
       "java.io.EOFException" + elsewhere},
      {"log.lambda",
       "java.lang.RuntimeException: Could not serialize lambda" + in_cart + writing +
           "\nCaused by: java.lang.NoSuchMethodException: a.B$$Lambda.writeReplace()",
       {"Mark a.Cart.items transient"},
       no_class + "a.Lambda" + reading},
      {"log.lambda", "K.KryoException: Closure must implement java.io.Serializable." + own_kryo, {}, ""},
      {"log.lambda",
       unregistered + "K.serializers.ClosureSerializer$Closure" + own_kryo,
       {"serializers.ClosureSerializer()"},
       ""},
      {"log.underflow", "K.KryoException: java.io.EOFException\n>K.io.Input.readVarInt" + own_kryo, {}, ""},
      {"log.record",
       "java.lang.UnsupportedOperationException: can't get field offset on a record class: private final int "
       "a.Job$Point.x",
       {R"(Class.forName("a.Job$Point"), new)"},
       "java.lang.UnsupportedOperationException: can't get field offset on a hidden class: int a.B.x"},
      {"log.closed-module",
       closed + writing,
       {"spark.executor.extraJavaOptions:\n--add-opens=java.base/java.text=ALL-UNNAMED"},
       closed + elsewhere},
      {"log.immutable-collection",
       refused_put,
       {"ImmutableMap refuses", "a.Cart.items"},
       "java.lang.UnsupportedOperationException\n>java.util.AbstractList.add\n>a.Job.run"},
      {"log.constructor",
       "K.KryoException: Class cannot be created (missing no-arg constructor): a.Cart",
       {"a.Cart", "StdInstantiatorStrategy"},
       "java.lang.InstantiationException: a.Cart" + elsewhere},
      {"log.null-after-reading",
       null_cache + "\n>a.Lookup.size" + in_task,
       {"a.Lookup", "cache", "readObject"},
       null_cache + "\n>S.SparkContext.stop" + in_task},
      {"log.null-after-reading",
       R"x(java.lang.NullPointerException: Cannot invoke "x" because the return value of "a.Lookup.cache()" is null)x"
       "\n>a.Job$.$anonfun$main$1" +
           in_task,
       {R"(Class.forName("a.Lookup"))"},
       R"x(java.lang.NullPointerException: Cannot invoke "x" because "name" is null)x"
       "\n>a.Job.parse" +
           in_task},
      {"log.null-after-reading",
       "java.lang.NullPointerException: null\n>a.Job.lambda$main$0" + in_task,
       {"null in an object", "JavaSerializer.\n"},
       ""},
      {"log.null-while-reading",
       "java.lang.NullPointerException\n>a.Node.hashCode\n>K.serializers.MapSerializer.read",
       {"hashCode"},
       "java.lang.NullPointerException" + elsewhere},
      {"log.too-many-objects",
       "java.lang.NegativeArraySizeException: -2" + in_cart + "\n>K.util.IdentityObjectIntMap.resize" +
           writing +
           "\njava.lang.ArrayIndexOutOfBoundsException: 1073741900\n>K.util.IdentityObjectIntMap.clear" +
           writing,
       {"referenceTracking=false"},
       "java.lang.NegativeArraySizeException: -2" + reading},
      {"log.recursion",
       deep,
       {"referenceTracking=true", "-Xss"},
       "java.lang.StackOverflowError" + repeated("\n>a.Job.walk", 9)},
      {"log.recursion",
       "x.shaded.kryo.KryoException: A StackOverflow occurred.\n>x.shaded.kryo.Kryo.writeObject",
       {"setReferences(true)"},
       ""},
      {"log.recursion", "K.KryoException: A StackOverflow occurred.", {"setReferences(true)"}, ""},
      {"log.generics-recursion",
       "java.lang.StackOverflowError" + repeated("\n>K.Generics.getConcreteClass", 9),
       {"Kryo 4"},
       deep},
      {"log.changed-while-written",
       changed + in_cart + writing,
       {"copy of a.Cart.items"},
       changed + elsewhere},
      {"log.changed-while-written",
       changed + "\nSerialization trace:\nclasses (sun.misc.Launcher$AppClassLoader)\nconf (a.Result)" +
           writing,
       {"Mark a.Result.conf transient"},
       ""},
      {"log.out-of-memory",
       "java.lang.OutOfMemoryError: Java heap space\n>K.io.Input.readBytes",
       {"heap"},
       "java.lang.OutOfMemoryError: Java heap space" + elsewhere},
      {"log.version-clash",
       "java.lang.NoSuchMethodError: 'void K.Kryo.setOptimizedGenerics(boolean)'",
       {"setOptimizedGenerics"},
       "java.lang.NoSuchMethodError: scala.Predef$.refArrayOps" + elsewhere},
      {"log.version-clash",
       failed_to_register +
           "\nCaused by: java.lang.NoClassDefFoundError: x\n>a.Registrator.registerClasses"
           "\nCaused by: java.lang.ClassNotFoundException: K.serializers.ImmutableSerializer",
       {"ImmutableSerializer"},
       ""},
      {"log.task-not-serializable",
       "S.SparkException: Task not serializable" + elsewhere +
           "\nCaused by: java.io.NotSerializableException: a.Client\nSerialization stack:"
           "\n\t- object not serializable (class: a.Client, value: a.Client@1)"
           "\n\t- field (class: a.Job, name: client, type: class a.Client)"
           "\n\t- field (class: java.lang.invoke.SerializedLambda, name: capturedArgs, type: class "
           "[Ljava.lang.Object;)" +
           elsewhere + "\ndiagnostics: User class threw exception: S.SparkException: Task not serializable",
       {"mark a.Job.client transient"},
       ""},
      {"log.kryo-needs-serializable",
       "java.io.NotSerializableException: a.Client\n>K.serializers.JavaSerializer.write" + writing,
       {"a.Client"},
       not_serializable},
      {"log.input-output",
       "java.nio.channels.ClosedByInterruptException\n>K.io.Output.flush" + writing,
       {"killed"},
       "java.nio.channels.ClosedByInterruptException" + elsewhere},
      {"log.task-not-serializable", in_closure, {"captures a.Client"}, not_serializable},
      {"log.data-not-serializable", not_serializable, {"a.Client", "KryoSerializer"}, in_closure},
      {"log.input-output",
       "K.KryoException: " + no_space + writing + "\nCaused by: " + no_space + "\n>K.io.Output.flush",
       {"No space left"},
       no_space + elsewhere},
      {"log.needs-kryo",
       "a.HoodieException: hoodie only support S.serializer.KryoSerializer as spark.serializer" + elsewhere,
       {"--conf spark.serializer=org.apache.spark.serializer.KryoSerializer"},
       "a.HoodieException: no such table" + elsewhere},
      {"log.other-codec",
       unknown_id + "121" + own_kryo,
       {"character {", "JSON"},
       unknown_id + "120" + own_kryo},
      {"log.other-codec",
       unknown_id + "47\n>K.Kryo.readClass" + in_redisson,
       {"character 1", "StringCodec"},
       unknown_id + "47" + in_cart + "\n>K.serializers.ReflectField.read" + in_redisson},
      {"log.enum-constant",
       "K.KryoException: Invalid ordinal for enum \"a.Size\": 9" + in_cart + reading,
       {"a.Size does not have", "only at the end"},
       "java.lang.IllegalArgumentException: No enum constant a.Size.XL" + elsewhere},
      {"log.wrong-class",
       cast + "\n>scala.MapBuilder.add\n>com.twitter.chill.TraversableSerializer.read" + reading,
       {"same order"},
       cast + elsewhere},
      {"log.wrong-class", "K.KryoException: " + cast + in_cart, {"a.Hat cannot be cast to"}, cast + writing},
      {"log.class-loaded-twice",
       "java.lang.ClassCastException: a.Hat cannot be cast to a.Hat\n>K.serializers.AsmField.read" + own_kryo,
       {"copy of a.Hat", "setClassLoader"},
       cast + reading},
      {"log.loader-clash",
       "java.lang.LinkageError: loader constraint violation: for the type org/objenesis/Objenesis" +
           elsewhere,
       {"provided"},
       "java.lang.LinkageError: loader constraint violation: for the type org/slf4j/Logger" + elsewhere},
      {"log.shared-kryo",
       out_of_bounds + "Index 300 out of bounds for length 275\n>K.util.IdentityObjectIntMap.get" + own_kryo,
       {"ThreadLocal"},
       out_of_bounds + "Index 1073741900 out of bounds for length 9\n>K.util.IdentityObjectIntMap.get" +
           own_kryo},
      {"log.shared-kryo", out_of_bounds + "-1\n>K.util.IntArray.pop" + reading, {"newInstance()"}, ""},
      {"log.bad-reference",
       no_index + in_cart + reading,
       {"lost its place"},
       no_index + in_cart + reading + "\nCaused by: java.lang.IndexOutOfBoundsException: Index: 8" +
           elsewhere},
      {"log.closed-module",
       closed + "\n>com.twitter.chill.java.PriorityQueueSerializer.<init>",
       {"java.text"},
       ""},
      {"log.bad-reference",
       "S.SparkException: Job aborted: " + no_index + in_cart + "\n>S.scheduler.DAGScheduler.abortStage",
       {},
       no_index + in_cart + writing},
      {"log.immutable-collection",
       "**" + refused + "**" + in_cart + "\n>S.util.Utils$.tryOrIOException",
       {"a.Cart.items"},
       refused + writing},
      {"log.null-while-reading",
       "K.KryoException: java.lang.NullPointerException" + in_cart,
       {"a.Cart.items"},
       ""},
      {"log.bad-length",
       "java.lang.NegativeArraySizeException: -7\n>K.io.Input.readBytes" + reading,
       {"lost its place"},
       "java.lang.NegativeArraySizeException: -7" + elsewhere},
      {"log.java-stream",
       "java.io.OptionalDataException\n>java.util.HashMap.readObject" + reading,
       {"a copy"},
       "java.io.OptionalDataException" + elsewhere},
      {"log.optimized-generics",
       out_of_bounds + "16\n>K.util.DefaultGenerics.pushTypeVariables" + own_kryo,
       {"setOptimizedGenerics(false)"},
       out_of_bounds + "16" + elsewhere},
      {"log.inaccessible-class",
       "java.lang.IllegalAccessError: failed to access class a.Hat from class a.HatConstructorAccess" +
           own_kryo,
       {"reach a.Hat,", "public"},
       "java.lang.IllegalAccessError: failed to access class a.Hat from class a.Cap"},
      {"log.kryo-missing",
       "java.lang.NoClassDefFoundError: com/esotericsoftware/minlog/Log" + elsewhere,
       {"objenesis"},
       "java.lang.NoClassDefFoundError: com/esotericsoftware/kryo/Kryo$DefaultInstantiatorStrategy"},
      {"log.version-clash",
       "java.lang.NoSuchMethodError: a.B.c()\n>io.altoo.akka.serialization.kryo.KryoSerializer.<init>",
       {"exclude one"},
       ""},
      {"log.class-not-found",
       "java.lang.NoClassDefFoundError: La/Gone;\n>java.lang.Class.getDeclaredFields0" + writing +
           "\nCaused by: " + not_found,
       {"a.Gone"},
       ""},
      {"log.underflow",
       "java.lang.Exception: no snapshot: Buffer too small: capacity: 0, required: 1" + elsewhere,
       {},
       ""},
      {"log.class-loaded-twice",
       "java.lang.ClassCastException: class a.Hat cannot be cast to class a.Hat (x)" + elsewhere,
       {},
       cast + elsewhere},
      {"log.abstract-class",
       "java.lang.InstantiationError: java.util.List\n>K.Kryo.newInstance" + own_kryo,
       {"readClassAndObject"},
       "java.lang.InstantiationError: java.util.List" + elsewhere},
      {"log.protobuf",
       refused +
           "\nSerialization trace:\nlist (com.google.protobuf.LazyStringArrayList)\ntags_ (a.P$Tag)"
           "\nfirstTag_ (a.P$Note)\nnote (a.Job)" +
           reading,
       {"toByteArray", R"(Class.forName("a.P$Note"), new)"},
       refused + in_cart + reading},
      {"log.avro",
       "java.lang.NullPointerException\n>org.apache.avro.generic.GenericData$Array.add" + reading,
       {"registerAvroSchemas"},
       "java.lang.NullPointerException\n>a.Bag.add" + reading},
      {"log.null-after-reading",
       "java.lang.NullPointerException\n>org.joda.time.tz.CachedDateTimeZone.getInfo\n>a.Job.f" + in_task,
       {R"(Class.forName("org.joda.time.tz.CachedDateTimeZone"))", "frame is a.Job.f"},
       "java.lang.NullPointerException\n>java.util.Objects.requireNonNull\n>a.Job.f" + in_task},
      {"log.null-after-reading",
       null_cache + "\n>java.text.SimpleDateFormat.format" + in_task,
       {"SimpleDateFormat"},
       ""},
      {"log.no-main-class",
       "Error: Failed to load class a.Jbo.",
       {"class a.Jbo, so", "--class"},
       R"(SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".)"},
      {"log.task-unreadable",
       "java.lang.IllegalStateException: unread block "
       "data\n>S.serializer.JavaDeserializationStream.readObject",
       {"--jars", "same versions"},
       "java.lang.IllegalStateException: unread block data" + elsewhere},
      {"log.unexplained",
       "java.lang.ArithmeticException: / by zero" + elsewhere,
       {"/ by zero", "a.Job.run"},
       "java.lang.ArithmeticException: / by zero" + elsewhere + '\n' + unknown_id + "7"},
      {"log.unexplained",
       "INFO Job: begun\nINFO Job: on\n12:00 ERROR Cluster: Lost executor 3\nINFO Job: ended",
       {"Lost executor 3"},
       "INFO Job: the level is ERROR now"},
      {"log.unexplained",
       "WARN TaskSetManager: Lost task 1.0 in stage 2.0: java.lang.OutOfMemoryError: Java heap space",
       {"heap space"},
       "WARN TaskSetManager: Lost task 1.0 in stage 2.0: TaskKilled (java.lang.OutOfMemoryError: x)"},
      {"log.unexplained",
       "#\n# A fatal error has been detected by the Java Runtime Environment:\n#",
       {"fatal error"},
       "INFO Job: on the Java Runtime Environment 17"},
      {"log.unexplained",
       "begun\non\nSEVERE: The shop did not start",
       {"did not start"},
       "INFO: a SEVERE storm"},
      {"log.unexplained", "begun\non\nFAILED: return code 2", {"return code 2"}, "INFO Job: FAILED: 0"},
      {"log.unexplained",
       "begun\non" + elsewhere,
       {"java.util.Objects.check"},
       "begun\n\"main\" Id=1 RUNNABLE" + elsewhere},
      {"log.cut-trace", "begun\non" + in_cart, {"whole trace", "a.Cart.items"}, unknown_id + "7" + in_cart},
      {"log.cut-trace",
       "begun\non" + own_kryo,
       {"a.Cache.put"},
       "begun\n   java.lang.Thread.State: RUNNABLE\n\t- locked <0x1>\n\t- locked <0x2>" + own_kryo},
      {"log.cut-trace", own_kryo, {}, own_kryo + "\nCaused by: " + unknown_id + "7"},
      {"log.kryonet-buffer",
       "com.esotericsoftware.kryonet.KryoNetException: Unable to read object larger than read buffer: 5000",
       {"objectBufferSize"},
       ""},
      {"log.kryonet-buffer",
       "K.KryoException: Buffer overflow. Available: "
       "0\n>K.Kryo.writeClassAndObject\n>com.esotericsoftware.kryonet.TcpConnection.send\n>a.Game.main",
       {"writeBufferSize"},
       "K.KryoException: Buffer overflow. Available: 0" + own_kryo},
      {"log.leftover-bytes",
       "com.esotericsoftware.kryonet.KryoNetException: Incorrect number of bytes (3 remaining) used to "
       "deserialize object: a.Move",
       {"same order"},
       "a.ParseException: Incorrect number of bytes"},
      {"log.stray-packet",
       "WARN: [kryonet] Error reading UDP from unregistered address: /192.0.2.1:9\n" + unknown_id + "7",
       {"port scanner"},
       "ERROR: [kryonet] Error reading UDP from connection: 1\n" + unknown_id + "7"},
      {"log.kryo-disabled",
       "java.lang.UnsupportedOperationException: Generic types have been disabled in the ExecutionConfig and "
       "type a.Hat is treated as a generic type.",
       {"for a.Hat and", "POJO", "pipeline.generic-types"},
       "java.lang.UnsupportedOperationException: Generic types"},
      {"log.field-type",
       "K.KryoException: Read type is incompatible with the field type: String -> long (a.Hat#size)",
       {"type String", "a.Hat#size", "old type"},
       ""},
      {"log.unknown-field",
       "K.KryoException: Unknown field tag: 4 (a.Hat)",
       {"a.Hat lacks"},
       "a.FormException: Unknown field. (a.Hat)"},
      {"log.unknown-field",
       "K.KryoException: Unable to read unknown data, type: java.util.ArrayList (a.Hat#null)" + own_kryo +
           "\nCaused by: " + unknown_id + "7" + own_kryo,
       {"a.Hat lacks", "chunked"},
       unknown_id + "7" + own_kryo},
      {"log.no-serializer",
       "java.lang.IllegalArgumentException: Unable to create serializer \"F\" for class: java.text.Format" +
           in_cart,
       {"java.text.Format", "a.Cart.items transient"},
       "java.lang.IllegalArgumentException: Unable to create serializer \"F\" for class: java.text.Format" +
           own_kryo + "\nCaused by: " + closed + own_kryo},
      {"log.unknown",
       "com.esotericsoftware.kryonet.KryoNetException: Invalid object length: 0",
       {"Invalid object length"},
       "a.NetException: Invalid object length: 0"},
      {"log.unknown",
       "K.KryoException: Max depth exceeded: 12" + in_cart + writing,
       {"unknown", "Max depth exceeded: 12", "a.Cart.items"},
       "java.lang.IllegalStateException: Max depth exceeded" + elsewhere},
  };
}

TEST(DoctorLogs, EachRuleKnowsItsOwn) {
  std::vector<RuleCase> cases = log_cases();
  for (RuleCase& each : cases) {
    each.fires = trace(each.fires);
    each.spared = trace(each.spared);
    EXPECT_EQ(rules_of(examine({each.fires})), each.rule);
  }
  check_rules(cases);
  for (const detail::doctor::Advice& advice : detail::doctor::all_advice())
    EXPECT_GT(std::ranges::count(cases, advice.rule, &RuleCase::rule), 0) << advice.rule;
}

std::string with(std::string text, std::string_view from, std::string_view to) {
  replace_all(text, from, to);
  return text;
}

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char c : text) bytes.append(1, c).append(1, '\0');
  return bytes;
}

TEST(DoctorLogs, ATraceReadsTheSameHoweverItWasKept) {
  const std::string plain = trace(refused_put);
  const std::string escaped = with(with(plain, "\n", "\\n"), "\t", "\\t");
  const std::string expected = said_by(examine({plain}), "log.immutable-collection");
  for (const std::string& log : {
           with(plain, "\n", "\r\n"),
           with(plain, "\n", "\r"),
           with(plain, "\n", " "),
           with(plain, "\n", "\n\n"),
           with(plain, "\t", "    "),
           with(plain, "\t", ""),
           with(plain, " ", "  "),
           with(plain, " ", "\t"),
           with(with(plain, "\t", " "), " ", "\xc2\xa0"),
           with(plain, "(Source", " (Source"),
           with(plain, "\tat ", ""),
           with(with(plain, "\tat ", "at\n"), "\n", "\n> "),
           with(plain, "KryoException: ", "KryoException:\n"),
           "\xef\xbb\xbf" + plain,
           as_utf16(plain),
           with(plain, "\n", "\n[2026-03-02 09:14:31] {submit.py:49} INFO - "),
           with(plain, "7)\n", "7) ~[a.jar:1.0]\n"),
           with(plain, "\n", "\x1b[0m\n\x1b[31m"),
           with(with(plain, "\n", "#012"), "\t", "#011"),
           "ERROR " + escaped,
           R"({"level":"ERROR","error":{"stack_trace":")" + escaped + "\"}}",
           R"({"log":")" + with(escaped, "\\n", "\\n\",\"stream\":\"stderr\"}\n{\"log\":\"") + "\"}",
           R"({"message":"failed","stack":[")" + with(escaped, "\\n", "\",\"") + "\"]}",
           R"({"error.type":"com.esotericsoftware.kryo.KryoException","error.stack_trace":")" + escaped +
               "\"}",
           "py4j.protocol.Py4JJavaError: An error occurred while calling o1.collect.\n: " + plain,
           with(plain, "Caused by",
                "\tSuppressed: java.io.IOException: closed\n\t\tat a.B.close(B.java:1)\n"
                "\tCaused by: java.io.EOFException\nCaused by"),
           "\xff\xc0\n" + std::string(5 << 20, 'x') + ' ' + plain,
       }) {
    const Diagnosis diagnosis = examine({log});
    EXPECT_EQ(rules_of(diagnosis), "log.immutable-collection") << log.substr(0, 300);
    EXPECT_EQ(said_by(diagnosis, "log.immutable-collection"), expected) << log.substr(0, 300);
  }
}

TEST(DoctorLogs, Log4jsJsonLayoutKeepsTheCauses) {
  const std::string record =
      R"({"thrown":{"name":"com.esotericsoftware.kryo.KryoException","message":"failed","extendedStackTrace":[],)"
      R"("cause":{"name":"java.lang.NegativeArraySizeException","extendedStackTrace":[)"
      R"({"class":"com.esotericsoftware.kryo.util.IdentityObjectIntMap","method":"resize"}]}}})";
  EXPECT_EQ(rules_of(examine({record})), "log.too-many-objects");
}

TEST(DoctorLogs, AMereMentionIsNoFailure) {
  for (const std::string& log : Texts{
           "INFO Job: a larger buffer avoids KryoException: Buffer overflow",
           "INFO Job: will retry on K.KryoException",
           "00:00 TRACE: [kryo] Register class ID 12: K.KryoException",
           "WARN Mixer: Buffer underflow on device 3",
           "INFO Plugins: Unable to find class: a.Optional, skipping",
           "WARN Schema: Unable to resolve reference #/definitions/x",
           "WARN Client: java.net.ConnectException: refused\n\"worker\" #45\n   java.lang.Thread.State: "
           "RUNNABLE" +
               writing,
           "INFO Job: if it fails, try --conf spark.kryoserializer.buffer.max=512m.",
       }) {
    EXPECT_EQ(rules_of(examine({trace(log)})), "") << log;
  }
}

TEST(DoctorLogs, TheAddOnsMeasureOfTheLargestValueIsUsed) {
  const std::string fits = "It fits with spark.kryoserializer.buffer.max=";
  const std::string causes = by_serialize +
                             "\n>a.Job.run\nCaused by: K.KryoException: Buffer overflow. Available: 0" +
                             in_cart + "\n>K.Kryo.writeObject\n>kryopp.spark.live.RootSerializer.write";
  const Diagnosis diagnosis =
      examine({trace("Lost task 1.0 in stage 0.0: " + measured("2,105,249", fits + "3m") + causes +
                     "\nLost task 2.0 in stage 0.0: " + measured("5,242,880", fits + "6m"))});
  ASSERT_EQ(rules_of(diagnosis), "log.overflow");
  const Finding& finding = diagnosis.findings.front();
  EXPECT_EQ(finding.class_name, "a.Report");
  EXPECT_EQ(finding.count, 2U);
  EXPECT_EQ(finding.paste, Texts{"--conf spark.kryoserializer.buffer.max=6m"});
  for (const char* part : {"takes 5.00 MiB", "splitting Report.pages[].body", "frame is a.Job.run"})
    EXPECT_PRED_FORMAT2(IsSubstring, part, said_by(diagnosis, "log.overflow"));
}

TEST(DoctorLogs, RetriesAndShortenedRepeatsCountOnce) {
  const std::string without_cause =
      R"x({"ts":"2026-03-02T09:14:31.1Z","msg":"Aborting task","context":{"task_name":"task 2.0 in stage 4.0 (TID 8)"},)x"
      R"x("exception":{"class":"com.esotericsoftware.kryo.KryoException","msg":"java.lang.IllegalArgumentException: Unable )x"
      R"x(to create serializer \"F\" for class: a.Point","stacktrace":[{"class":"a.Job","method":"run","file":null,"line":-1}]}})x"
      "\n";
  const std::string wrapper =
      "java.lang.IllegalArgumentException: Unable to create serializer \"F\" for class: a.Point";
  const std::string whole = trace(wrapper + writing +
                                  "\nCaused by: java.lang.UnsupportedOperationException: can't get field "
                                  "offset on a record class: private final int a.Point.x");
  const Diagnosis diagnosis = examine(
      {"INFO Executor: Running\nContainer: container_7 on host\n" + without_cause,
       "ERROR Executor: Exception in task 2.0 in stage 4.0 (TID 8)\n" + whole +
           "Lost task 2.1 in stage 4.0 (TID 9): " + whole +
           "Lost task 3.0 in stage 4.1 (TID 10) on host: " + with(wrapper, "Exception: ", "Exception (") +
           ") [duplicate 1]\n" + "Exception in thread \"main\" " + whole});
  ASSERT_EQ(rules_of(diagnosis), "log.record");
  const Finding& finding = diagnosis.findings.front();
  EXPECT_EQ(finding.count, 2U);
  EXPECT_EQ(finding.reports, 5U);
  EXPECT_EQ(finding.place, (detail::doctor::Place{diagnosis.inputs[0].file, 3, "2026-03-02T09:14:31.1Z",
                                                  "container_7", "task 2 of stage 4"}));
}

TEST(DoctorLogs, AKilledTaskIsNoFailure) {
  const Diagnosis diagnosis =
      examine({trace("Lost task 0.0 in stage 2.0: " + overflow + writing +
                     "\nExecutor is trying to kill task 1.0 in stage 2.0, reason: " + overflow +
                     "\nExecutor killed task 2.0 in stage 2.0, reason: " + overflow +
                     "\nLost task 3.0 in stage 2.0: TaskKilled (Stage cancelled: " + overflow + ')')});
  ASSERT_EQ(rules_of(diagnosis), "log.overflow");
  EXPECT_EQ(diagnosis.findings[0].count, 1U);
}

TEST(DoctorLogs, AWrappedMessageIsJoined) {
  for (const char* log : {"a.BadException: Class is not\nregistered: a.Hat",
                          "a.BadException: Class is not registered:\n> a.Hat",
                          "a.BadException:  Class is not registered:a.Hat Note: To register"})
    EXPECT_EQ(examine({log}).findings.at(0).class_name, "a.Hat") << log;
}

TEST(DoctorLogs, NoListIsAdvisedInPlaceOfALibrarysObject) {
  const auto said = [](const std::string& innermost) {
    return said_by(
        examine(
            {trace("K.KryoException: java.lang.UnsupportedOperationException\nSerialization trace:\nparts (" +
                   innermost + ")\nsource (a.Feed)" + reading)}),
        "log.immutable-collection");
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "class that a.Feed.source holds", said("com.google.store.Client"));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "ArrayList", said("com.google.store.Client"));
  EXPECT_PRED_FORMAT2(IsSubstring, "ArrayList", said("com.google.common.collect.Table"));
}

TEST(DoctorLogs, SecretsAreMasked) {
  for (const std::string secret :
       {"jdbc:x://h/db?user=a&password=HUSH&ssl=true", "s3a://id:HUSH/x@bucket/y",
        "jdbc:oracle:thin:a/HUSH@h", R"({"apiKey": "a HUSH"})", "Authorization: Bearer HUSHHUSHHUSH",
        "Map(fs.s3a.secret.key -> HUSH)", "run --db-password HUSH", "IDENTIFIED BY 'HUSH'",
        "fs.azure.account.key.a.b=HUSH", "?sv=1&sig=HUSH", "id AKIAHUSHHUSHHUSHHUSH",
        "1 spark.ssl.keyPassword HUSH"}) {
    const Diagnosis diagnosis =
        examine({trace("K.KryoException: no use for " + secret),
                 detail::concat("spark.kryo.unsafe ", secret, "\nspark.kryo.unsaef ", secret)});
    for (const std::string& report :
         {report_json(diagnosis), report_json(examine({"ERROR Job: " + secret}))}) {
      EXPECT_PRED_FORMAT2(IsSubstring, "***", report);
      EXPECT_PRED_FORMAT2(IsNotSubstring, "HUSH", report);
    }
  }
  const std::string harmless = "a.TokenException: a.PasswordBox has bypass=1";
  EXPECT_PRED_FORMAT2(IsSubstring, harmless, said_by(examine({harmless}), "log.unexplained"));
}

TEST(DoctorLogs, TheSchedulersEchoesAreNoFindingsOfTheirOwn) {
  const std::string message = "[FAILED_REGISTER_CLASS_WITH_KRYO] Failed to register classes with Kryo.";
  const Diagnosis diagnosis =
      examine({trace(repeated("INFO DAGScheduler: failed due to " + message + '\n', 2) +
                     "Exception in thread \"main\" S.SparkException: " + message + elsewhere +
                     "\nCaused by: java.lang.ClassNotFoundException: a.Gone")});
  ASSERT_EQ(rules_of(diagnosis), "log.registrator-missing");
  EXPECT_EQ(diagnosis.findings[0].count, 1U);
}

TEST(DoctorLogs, UnregisteredClassesBecomeOneSetting) {
  const Diagnosis diagnosis = examine(
      {trace(unregistered + "com.example.shop.Drawing" + writing), trace(unregistered + "int[][]" + writing),
       use_kryo + "spark.kryo.registrationRequired true\nspark.kryo.classesToRegister com.example.shop.Rect"},
      {.class_path = data_path("app-java.jar")});
  ASSERT_EQ(rules_of(diagnosis), "log.not-registered");
  EXPECT_EQ(diagnosis.findings[0].paste,
            Texts{"--conf 'spark.kryo.classesToRegister=com.example.shop.Rect,com.example.shop.Drawing,[[I,"
                  "com.example.shop.Point,com.example.shop.Circle,[Lcom.example.shop.Drawing;'"});
}

TEST(DoctorLogs, TheSetupSaysWhichClassAnIdStandsFor) {
  const Request request{.settings = {"spark.kryo.classesToRegister=a.First,a.Second"}, .release = "4.1"};
  const auto said = [&](const char* id) {
    return said_by(examine({trace(unknown_id + id)}, request), "log.unknown-id");
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "id 45 stands for a.Second", said("45"));
  EXPECT_PRED_FORMAT2(IsSubstring, "no such id", said("99999999999"));
}

TEST(DoctorLogs, AdviceFollowsTheJobsSettings) {
  EXPECT_PRED_FORMAT2(
      IsSubstring, "'spark.executor.extraJavaOptions=-Dx=1 -Xss16m'",
      said_by(examine({trace(deep), use_kryo + "spark.executor.extraJavaOptions -Dx=1"}), "log.recursion"));
  EXPECT_PRED_FORMAT2(
      IsNotSubstring, "--conf",
      said_by(examine({trace(overflow), "spark.kryoserializer.buffer.max 2047m"}), "log.overflow"));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "whole result",
                      said_by(examine({trace(overflow)}, {.release = "3.4"}), "log.overflow"));
  EXPECT_EQ(rules_of(examine({trace(null_cache + "\n>a.Lookup.size" + in_task), "spark.master local"})),
            "log.unexplained");
}

TEST(DoctorLogs, WhatSparkRejectsWhileItStopsIsNoSecondFailure) {
  const std::string failure = trace(null_cache + "\n>a.Lookup.size" + in_task);
  const std::string rejected = trace(
      "java.util.concurrent.RejectedExecutionException: Task "
      "org.apache.spark.scheduler.TaskResultGetter$$Lambda "
      "rejected from "
      "java.util.concurrent.ThreadPoolExecutor\n>java.util.concurrent.ThreadPoolExecutor.reject");
  EXPECT_EQ(rules_of(examine({rejected})), "log.unexplained");
  EXPECT_EQ(rules_of(examine({failure + "\nINFO Job: stopping\n" + rejected})), "log.null-after-reading");
}

TEST(DoctorLogs, TheJobsJavaOptionsAreKept) {
  const auto paste = [](const std::string& options) {
    return examine({trace(deep), use_kryo + "spark.executor.extraJavaOptions " + options})
        .findings.at(0)
        .paste;
  };
  EXPECT_EQ(
      paste("-Djava.net.preferIPv6Addresses=false -XX:+IgnoreUnrecognizedVMOptions "
            "--add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.text=ALL-UNNAMED -Dx=1")
          .back(),
      "--conf 'spark.executor.extraJavaOptions=--add-opens=java.base/java.text=ALL-UNNAMED -Dx=1 -Xss16m'");
  EXPECT_EQ(paste("-Xss32m").back(), "--conf 'spark.executor.extraJavaOptions=-Xss32m -Xss128m'");
  // A setting could not repeat these.
  EXPECT_EQ(paste("*********(redacted)"), Texts{"-Xss16m"});
  EXPECT_EQ(paste("-Ddb.password=x"), Texts{"-Xss16m"});
  EXPECT_EQ(examine({trace(deep), use_kryo, "spark-submit --driver-java-options \"$OPTIONS\" a.jar"})
                .findings.at(0)
                .paste,
            Texts{"-Xss16m"});
}

TEST(DoctorLogs, ARedactedListIsNeitherAClassNorReplaced) {
  const Diagnosis diagnosis = examine({trace(unregistered + "com.example.shop.Point" + writing),
                                       use_kryo + "spark.kryo.registrationRequired true\n"
                                                  "spark.kryo.classesToRegister *********(redacted)"},
                                      {.class_path = data_path("app-java.jar")});
  ASSERT_EQ(rules_of(diagnosis), "log.not-registered");
  EXPECT_EQ(diagnosis.findings[0].paste.at(0), "--conf spark.kryo.registrator=AppRegistrator");
}

TEST(DoctorLogs, NoClassIsListedThatWouldChangeItsSerializer) {
  const auto said = [](const std::string& name, const std::string& settings) {
    return said_by(examine({trace(unregistered + name + in_cart + writing), use_kryo + settings}),
                   "log.not-registered");
  };
  for (const auto& [name, settings, part] : std::vector<std::array<std::string, 3>>{
           {"scala.reflect.ManifestFactory$LongManifest", "", "new com.twitter.chill.ManifestSerializer()"},
           {"scala.Enumeration$Val", "", "new com.twitter.chill.EnumerationSerializer()"},
           {"scala.collection.mutable.WrappedArray$ofLong", "", "WrappedArraySerializer"},
           {"a.Hat", "spark.kryo.registrator a.Own", "--conf spark.kryo.registrator=a.Own,AppRegistrator"},
           {"$line14.$read$$iw$Hat", "", "into a jar"}}) {
    EXPECT_PRED_FORMAT2(IsSubstring, part, said(name, settings));
    EXPECT_PRED_FORMAT2(IsNotSubstring, "classesToRegister=", said(name, settings));
  }
  // Later releases register it by themselves.
  EXPECT_PRED_FORMAT2(IsSubstring, "classesToRegister=org.apache.spark.util.collection.BitSet",
                      said("org.apache.spark.util.collection.BitSet", ""));
}

TEST(DoctorLogs, AVendorsIdsAreNotGuessed) {
  const auto said = [](const std::string& version, const std::string& settings) {
    return said_by(examine({trace("Running Spark version " + version + '\n' + unknown_id + "44"),
                            "spark.kryo.classesToRegister a.First" + settings}),
                   "log.unknown-id");
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "given setup", said("4.1.2", ""));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "given setup", said("4.1.2-amzn-0", ""));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "given setup", said("4.1.2", ",${env:MORE}"));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "given setup",
                      said("4.1.2", "\nspark.databricks.clusterUsageTags.sparkVersion 18.0"));
}

TEST(DoctorLogs, EndlessKindsOfFailureAreCountedButNotListed) {
  std::string log;
  for (int i = 0; i < 300; ++i)
    log += trace("K.KryoException: Unable to find class: a.C" + std::to_string(i));
  const Diagnosis diagnosis = examine({log});
  ASSERT_EQ(diagnosis.findings.size(), 51U);
  EXPECT_EQ(diagnosis.findings.back().count, 250U);
}

TEST(DoctorLogs, DamagedTracesAreStillExplained) {
  std::mt19937 random(5);
  std::string log;
  for (int round = 0; round < 10; ++round) {
    for (const RuleCase& each : log_cases()) {
      std::string text = trace(each.fires);
      text[random() % text.size()] = "[]() .:\n\xff"[random() % 9];
      log += text.erase(random() % text.size(), random() % 12);
    }
  }
  const Diagnosis diagnosis = examine({log}, {.release = "4.1", .class_path = data_path("app-java.jar")});
  EXPECT_GT(diagnosis.findings.size(), 30U);
  for (const Finding& finding : diagnosis.findings)
    EXPECT_FALSE(finding.message.empty() || finding.fix.empty());
}

}  // namespace
}  // namespace kryopp::test
