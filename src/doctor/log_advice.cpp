// What each kind of failure means, and what to do. system_fixes.cpp has the fixes for Flink and the like,
// and log_findings.cpp adds what depends on the job.

#include "doctor/log_advice.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace kryopp::detail::doctor {
namespace {

constexpr std::string_view largest_buffer = "spark.kryoserializer.buffer.max=2047m";
constexpr std::string_view use_kryo = "spark.serializer=org.apache.spark.serializer.KryoSerializer";
constexpr std::string_view endless_output = "new {kryo}.io.Output(4096, -1)";
constexpr std::string_view match_the_writer =
    "Give writer and reader the same jars and settings, and register the same classes in the same order or "
    "with fixed ids; kryopp setup --diff compares two setups. If this began with an upgrade, the stored data "
    "is in the old format: rewrite it with kryopp convert, or let it expire.";
constexpr std::string_view one_serializer =
    "Set spark.serializer once, at submit time, for driver and executors alike, and do not change it in "
    "code. Stored data needs the serializer that wrote it.";

constexpr auto advice_table = std::to_array<Advice>({
    {.rule = "log.overflow",
     .cause = "One value outgrew spark.kryoserializer.buffer.max: a single object, such as an Encoders.kryo "
              "value or the zero value of aggregateByKey. The size after 'required:' is that of the last "
              "write, not of the value.",
     .fix = "Make the value smaller, as by dropping or splitting {outer field}; more partitions do not split "
            "an object. Or "
            "raise the limit before the SparkContext exists. It reserves nothing, and 2047m is the most:",
     .setting = largest_buffer,
     .other_fix = "Give its Output no limit, or a stream:",
     .other_code = endless_output,
     .subject = Subject::outer_field},
    {.rule = "log.overflow-result",
     .cause = "A task's whole result outgrew spark.kryoserializer.buffer.max, in collect, toPandas or the "
              "build side of a broadcast join. Spark 3.4 and later stream results, and have no such limit.",
     .fix = "Make each result smaller: use more partitions, or write the data instead of collecting it. Or "
            "raise the limit before the SparkContext exists. It reserves nothing, and 2047m is the most:",
     .setting = largest_buffer,
     .subject = Subject::outer_field},
    {.rule = "log.overflow-own-buffer",
     .cause = "A value outgrew an Output that the application or a library made with a fixed limit.",
     .fix = "Give that Output a maximum of -1, or a stream:",
     .other_code = endless_output,
     .subject = Subject::outer_field},
    {.rule = "log.kryonet-buffer",
     .cause = "An object, or the queue of those to send, outgrew one of KryoNet's buffers, which never grow.",
     .fix = "Send smaller objects, or give larger sizes to the constructors of both Client and Server. The "
            "second, objectBufferSize, must hold the largest object, and is 2048 by default. The first, "
            "writeBufferSize, must hold that and all that waits to be sent.",
     .subject = Subject::none},
    {.rule = "log.buffer-too-big",
     .cause = "{1} must be under 2048 MiB, so 2g and 2048m are too much. A bare number means MiB for "
              "buffer.max, and KiB for buffer.",
     .fix = "Use 2047m or less for the limit, and leave the first size small:",
     .subject = Subject::details},
    {.rule = "log.bad-size",
     .cause = "Spark cannot read spark.kryoserializer.buffer or spark.kryoserializer.buffer.max: {cause}",
     .fix = "Write a whole number and a suffix, such as 1536m, with no space, fraction or comment."},
    {.rule = "log.byte-order-mark",
     .cause = "The settings file begins with a byte-order mark (BOM), so Spark dropped its first key, {1}.",
     .fix = "Save the file as UTF-8 without the mark."},
    {.rule = "log.result-too-big",
     .cause = "The results of a job's tasks together outgrew spark.driver.maxResultSize. Kryo's buffer "
              "settings and more partitions do not help.",
     .fix = "Collect or broadcast less, or write the data instead. Or raise the limit, and "
            "spark.driver.memory with it; the job stopped early, so it may need more than this:"},

    {.rule = "log.not-registered",
     .cause = "Registration is required, and Kryo met {1}.",
     .fix = "Register what is missing, or turn spark.kryo.registrationRequired off.",
     .other_fix = "Register what is missing.",
     .subject = Subject::named_class},
    {.rule = "log.written-by-name",
     .cause = "Kryo warned of {1}. A class that is not registered goes by its whole name in every record.",
     .fix = "Register what is missing.",
     .subject = Subject::named_class,
     .severity = Severity::warning},
    {.rule = "log.registrator-missing",
     .cause = "{1}, which spark.kryo.registrator or spark.kryo.classesToRegister names or the registrator "
              "needs, cannot be loaded. The name is misspelt or absent from that library's release, or its "
              "jar is missing on that JVM.",
     .fix = "Check the name. Ship its jar with --jars, or put it on spark.driver.extraClassPath and "
            "spark.executor.extraClassPath.",
     .subject = Subject::named_class},
    {.rule = "log.registrator-failed",
     .cause = "Spark could not register the job's classes with Kryo: {cause}",
     .fix = "Correct the class that spark.kryo.registrator names. It must implement KryoRegistrator, have a "
            "constructor without arguments, and not throw. If the log shows no cause, check that it and "
            "spark.kryo.classesToRegister are on the classpath."},
    {.rule = "log.serializer-missing",
     .cause = "The serializer {1} cannot be loaded. An executor makes it before it fetches the job's jars.",
     .fix = "Put a serializer of your own on spark.executor.extraClassPath. Spark's is spelled:",
     .setting = use_kryo,
     .subject = Subject::named_class},
    {.rule = "log.needs-kryo",
     .cause = "Hudi refuses to run unless Spark's serializer is Kryo.",
     .fix = "Set it at submit time, since it cannot be changed once the session exists:",
     .setting = use_kryo},
    {.rule = "log.kryo-disabled",
     .cause = "Flink has no serializer of its own for {1} and would use Kryo, but the job forbids that.",
     .fix =
         "Make it a POJO: a public class with a public constructor without arguments, whose fields are "
         "public or have getters and setters. Or give Flink its TypeInformation, with returns or @TypeInfo. "
         "To allow Kryo, remove the call of disableGenericTypes, and leave pipeline.generic-types true.",
     .subject = Subject::named_class},
    {.rule = "log.class-not-found",
     .cause = "Kryo needs {1}, which this JVM cannot load. Its jar is missing here, or the writer shaded the "
              "name.",
     .fix = "Ship its jar with --jars or on the extraClassPath of driver and executors, and shade both sides "
            "alike.",
     .other_fix = "Put its jar on the reader's classpath, and shade both sides alike. If the class was "
                  "renamed, the stored "
                  "data still has the old name. If a framework loads the jar, as Spark does those of --jars, "
                  "Kryo needs "
                  "that class loader.",
     .other_code = "kryo.setClassLoader(Thread.currentThread().getContextClassLoader());",
     .subject = Subject::named_class},

    {.rule = "log.java-bytes",
     .cause = "Kryo was given Java serialization: 13994 is how it reads the bytes AC ED 00, with which that "
              "begins. Writer and reader use different serializers, so registering classes cannot help.",
     .fix = one_serializer,
     .setting = use_kryo,
     .other_fix = "Read these bytes with an ObjectInputStream, or write them again with Kryo."},
    {.rule = "log.kryo-bytes",
     .cause = "Java serialization was given bytes that begin {1}, most likely Kryo's. Writer and reader use "
              "different serializers.",
     .fix = one_serializer,
     .setting = use_kryo,
     .other_fix = "Read these bytes with the Kryo that wrote them."},
    {.rule = "log.other-codec",
     .cause =
         "The very first byte of a value is no class id of this Kryo, so another codec most likely wrote the "
         "value. Registering classes cannot help then.",
     .fix = "Read it with the same codec that wrote it, or delete it and write it again with this one."},
    {.rule = "log.unknown-id",
     .cause =
         "The reader met the class id {1}, which it has not registered. Mostly it has lost its place, "
         "because the order of registration, a class's fields, unsafe, reference tracking or Kryo's "
         "major version differ from the writer's. Even a class in the trace may never have been written.",
     .fix = match_the_writer},
    {.rule = "log.garbage-name",
     .cause = "The reader lost its place and took data for a class's name. Its setup differs from the "
              "writer's, or a custom serializer does not read exactly what it writes.",
     .fix = match_the_writer},
    {.rule = "log.bad-reference",
     .cause = "The reader lost its place and took data for a back-reference. A class has other fields in the "
              "writer's jar, or only one side tracks references. If it comes and goes under load, threads "
              "share a Kryo, and each needs its own.",
     .fix = match_the_writer},
    {.rule = "log.enum-constant",
     .cause =
         "The bytes hold a constant that {1} does not have. Either the writer's enum had other constants, or "
         "a field was added to or removed from a class, and the reader has lost its place.",
     .fix =
         "Give writer and reader the same version of these classes, and rewrite what is stored or let it "
         "expire. Kryo writes an enum's ordinal, so add new constants only at the end, and to readers first. "
         "Classes whose fields change need CompatibleFieldSerializer on both sides.",
     .no_detail = "an enum"},
    {.rule = "log.wrong-class",
     .cause =
         "Kryo read an object of another class than belongs there: {cause}. Most likely an id stands for "
         "different classes in writer and reader, as one more registration shifts all later ids. Or a "
         "class's fields have changed.",
     .fix = match_the_writer},
    {.rule = "log.bad-length",
     .cause = "The reader lost its place and took data for a length. Its classes or settings differ from the "
              "writer's, or the bytes are damaged.",
     .fix = match_the_writer},
    {.rule = "log.field-type",
     .cause = "The bytes hold a value of type {1} for the field {2}, and the reader's Kryo finds that the "
              "field cannot hold it. CompatibleFieldSerializer lets fields be added and removed, but not "
              "change their type.",
     .fix = "Give the field its old type again, and add one with another name for the new type. If the class "
            "has not changed, use Kryo 5.2 or later: older ones refuse a boxed value in some fields that can "
            "hold it, such as a Comparable.",
     .subject = Subject::details},
    {.rule = "log.unknown-field",
     .cause = "The bytes have a field that the reader's {1} lacks, and Kryo could not skip it.",
     .fix = "Give the reader's class that field, with the writer's name, type and tag. With chunked encoding "
            "Kryo can skip it, though back-references may then go wrong. That is another format: writer and "
            "reader need it at once, and what is stored must be written again.",
     .subject = Subject::named_class},
    {.rule = "log.leftover-bytes",
     .cause = "KryoNet read an object, and bytes of its message were left over. The two ends register other "
              "classes or have other fields, or a custom serializer does not read all that it writes.",
     .fix = "Give client and server the same jars, and register the same classes in the same order, before "
            "they connect.",
     .subject = Subject::none},
    {.rule = "log.stray-packet",
     .cause = "KryoNet's server could not read a UDP packet from an address that is none of its clients. "
              "Most likely another program sent it, such as a port scanner.",
     .fix = "If the address is not yours, ignore this or close the port to it. If it is, give that client "
            "the server's jars and registrations.",
     .subject = Subject::none,
     .severity = Severity::warning},
    {.rule = "log.java-stream",
     .cause =
         "Kryo handed a value to Java serialization, which found its bytes damaged. Mostly a map or a list "
         "in it was changed while it was being written.",
     .fix =
         "Hand over a copy, and do not change an object once it is sent or emitted. If nothing does, check "
         "that writer and reader have the same jars and settings."},
    {.rule = "log.shared-kryo",
     .cause =
         "Most likely several threads use one Kryo at once. It is not thread-safe, and its tables and the "
         "bytes that it wrote meanwhile may be damaged.",
     .fix = "Do not share a SerializerInstance: have each thread call newInstance() to get its own Kryo.",
     .other_fix = "Give each thread its own Kryo, Input and Output, from a pool or a ThreadLocal. Here setUp "
                  "stands for your registrations, and kryos.get() takes the shared Kryo's place:",
     .other_code = "static final ThreadLocal<{kryo}.Kryo> kryos =\n"
                   "    ThreadLocal.withInitial(() -> setUp(new {kryo}.Kryo()));",
     .subject = Subject::none},
    {.rule = "log.underflow",
     .cause = "The bytes ended within a value. They were cut short or never flushed, or the reader expects "
              "more fields than were written.",
     .fix = "Close the Output before its bytes are used, check the sizes of the files, and compare the class "
            "on both sides. Data stored before an upgrade needs kryopp convert."},

    {.rule = "log.lambda",
     .cause = "Kryo met a lambda that is not Serializable, or this Kryo has no ClosureSerializer.",
     .fix =
         "Mark {field} transient, use a named class in the lambda's place, or give it a Serializable type.",
     .other_fix =
         "Mark {field} transient, or use a named class in the lambda's place. Or give it a Serializable "
         "type, register the class that makes it, and give Kryo a ClosureSerializer.",
     .other_code = "kryo.register(Object[].class);\n"
                   "kryo.register(Class.class);\n"
                   "kryo.register(java.lang.invoke.SerializedLambda.class);\n"
                   "kryo.register({kryo}.serializers.ClosureSerializer.Closure.class,\n"
                   "    new {kryo}.serializers.ClosureSerializer());"},
    {.rule = "log.record",
     .cause = "{1} is a Java record, and this Kryo predates records, as does the Kryo 4 that Spark ships. "
              "--add-opens does not help.",
     .fix = "Make it an ordinary class. Or make it Serializable, and give it JavaSerializer.",
     .subject = Subject::named_class},
    {.rule = "log.closed-module",
     .cause = "Kryo reads fields by reflection, and JDK 16 and later keep the package {2} closed.",
     .fix = "Register a serializer for the class, or open the package.",
     .subject = Subject::details},
    {.rule = "log.protobuf",
     .cause = "{1} looks like a protobuf message. Kryo copies its inner fields one by one, and cannot "
              "rebuild them.",
     .fix = "Have protobuf write it, through toByteArray and parseFrom. The ProtobufSerializer of "
            "chill-protobuf "
            "does that, and so does JavaSerializer, which needs no further library.",
     .subject = Subject::named_class},
    {.rule = "log.avro",
     .cause = "Kryo copies the inner fields of an Avro record or schema one by one, and cannot rebuild them.",
     .fix = "Keep a Schema as its JSON text, or in a transient field. Spark writes a GenericData.Record with "
            "Avro's own encoding, and conf.registerAvroSchemas makes that small. Give a generated class a "
            "serializer for Avro, such as chill-avro's, or map it to a plain class first.",
     .other_fix =
         "Give Kryo the bytes of Avro's own encoding, from a DatumWriter, in place of the record, or "
         "register a serializer for Avro that does so. Keep a Schema as its JSON text."},
    {.rule = "log.immutable-collection",
     .cause = "Kryo rebuilds a collection by adding to it, which {1} refuses. Writing succeeds, and only the "
              "read fails.",
     .fix =
         "Keep a mutable copy, such as an ArrayList or a HashMap, in {field}. Or register a serializer for "
         "the collection's concrete class, by its shaded name if it has one.",
     .no_detail = "an immutable one"},
    {.rule = "log.constructor",
     .cause = "{1} has no constructor without arguments, and this Kryo calls one.",
     .fix = "Add one, which may be private. Or let Kryo make such objects without a constructor, if no "
            "transient "
            "field needs one.",
     .subject = Subject::named_class},
    {.rule = "log.abstract-class",
     .cause = "Kryo was asked to make a {1}, which is abstract or an interface.",
     .fix =
         "Where code gives that type to readObject, write with writeClassAndObject and read with "
         "readClassAndObject instead. If no code does, the reader has lost its place: give it the writer's "
         "jars and registrations.",
     .subject = Subject::named_class},
    {.rule = "log.null-after-reading",
     .cause = "A task met null in {1}. If that object was broadcast, shuffled or cached, and the job works "
              "under Java serialization, Kryo is the cause: it skips transient fields, and never calls "
              "readObject.",
     .fix = "Initialise the field lazily, or give the class that has it JavaSerializer.",
     .subject = Subject::details,
     .severity = Severity::warning,
     .no_detail = "an object"},
    {.rule = "log.null-while-reading",
     .cause = "Code met null in an object that Kryo had not finished. Kryo may run no constructor, skips "
              "transient fields, and adds to a collection before a cycle is closed.",
     .fix = "Keep a plain ArrayList or HashMap in {field}, or register a serializer for its class. Keep "
            "hashCode off fields that are part of a cycle."},
    {.rule = "log.too-many-objects",
     .cause = "The table of reference tracking overflowed on one value of tens of millions of objects. That "
              "Kryo stays broken, and buffer settings do not help.",
     .fix =
         "Split the value or use primitive arrays. Or turn tracking off, if no data has a cycle or needs a "
         "shared object to stay one object:",
     .setting = "spark.kryo.referenceTracking=false",
     .other_fix =
         "Split the value or use primitive arrays. Or turn tracking off, if no data has a cycle or needs "
         "a shared object to stay one object. What is stored must then be written again.",
     .other_code = "kryo.setReferences(false);",
     .subject = Subject::none},
    {.rule = "log.recursion",
     .cause = "Kryo ran out of stack, on a cycle with reference tracking off or on a very deep chain of "
              "objects. The frames look alike for both.",
     .fix = "If tracking is on already, flatten the chain, or add -Xss16m to the extraJavaOptions of driver "
            "and executors. If not, turn it on:",
     .setting = "spark.kryo.referenceTracking=true",
     .other_fix =
         "If tracking is on already, flatten the chain or raise -Xss. If not, as by default in Kryo 5, "
         "turn it on. What is stored must then be written again.",
     .other_code = "kryo.setReferences(true);"},
    {.rule = "log.generics-recursion",
     .cause = "Kryo 3 recurses without end on some generic classes. No stack is large enough.",
     .fix = "Move to Kryo 4 or later, which Spark has from 2.4."},
    {.rule = "log.optimized-generics",
     .cause =
         "Kryo went by the type arguments of a field, and failed. Either a collection holds another class "
         "than is declared, or the generic types are too intricate for this version of Kryo.",
     .fix = "Declare {field} with the types that it really holds, or with Object as its type arguments."},
    {.rule = "log.changed-while-written",
     .cause = "Another thread changed a collection while Kryo was writing it.",
     .fix = "Hand Kryo a copy of {field}, or keep other threads off it until it is written."},
    {.rule = "log.out-of-memory",
     .cause = "The heap ran out while Kryo was at work. Either a value is very large, or a reader that has "
              "lost its place took data for a length.",
     .fix =
         "Make the value smaller or give that JVM more memory. If the data is small, check that writer and "
         "reader have the same jars and settings."},
    {.rule = "log.version-clash",
     .cause =
         "Code that was built for one version of Kryo, or of a library around it, runs on another: {cause}",
     .fix = "Spark has Kryo 4.0, and its jars come first. Build against that and exclude the other; or use "
            "the relocated com.esotericsoftware.kryo:kryo5, or shade a private copy.",
     .other_fix =
         "Find the two versions with mvn dependency:tree or its like, and exclude one. If both are "
         "needed, use the relocated com.esotericsoftware.kryo:kryo5 in your own code, or shade a copy.",
     .subject = Subject::message},
    {.rule = "log.kryo-missing",
     .cause = "The jar of Kryo, or of a library that it needs, is not on this JVM's classpath: {cause}",
     .fix = "Deploy kryo together with minlog, objenesis and reflectasm. In a build file, check that the "
            "dependency is not provided, optional or excluded.",
     .subject = Subject::none},
    {.rule = "log.inaccessible-class",
     .cause =
         "Kryo generates code to reach {1}, and the JVM refuses that code access, as it is in another class "
         "loader.",
     .fix = "Make the class and its constructor without arguments public.",
     .subject = Subject::named_class},
    {.rule = "log.loader-clash",
     .cause =
         "Two class loaders each have a copy of Kryo or of Objenesis, which it uses, and the JVM takes their "
         "classes for different ones. Mostly the application's jar holds one copy and the platform another.",
     .fix =
         "Leave Kryo and Objenesis out of the application's jar, by marking them provided or excluding them, "
         "or relocate both. Under Spark, turning the userClassPathFirst settings off also ends the clash.",
     .other_fix =
         "Leave Kryo and Objenesis out of the application's jar, by marking them provided or excluding "
         "them, or relocate both.",
     .subject = Subject::none},
    {.rule = "log.class-loaded-twice",
     .cause = "Two class loaders each have a copy of {1}, and an object is of the wrong one, as when Kryo "
              "reads with another loader than its caller has. Restarts "
              "within one JVM, as by Spring's devtools, and class definitions in a shell cause this.",
     .fix = "Ship the class in one place only: with --jars or on extraClassPath, but not both.",
     .other_fix = "Have Kryo use the application's class loader, and make a new Kryo when that changes.",
     .other_code = "kryo.setClassLoader(Thread.currentThread().getContextClassLoader());",
     .subject = Subject::named_class},

    {.rule = "log.task-not-serializable",
     .cause = "A task's closure captures {1}, which is not Serializable. Closures always go through Java "
              "serialization, so no Kryo setting helps.",
     .fix = "Stop capturing it: copy the values that you need into local variables, make it inside "
            "mapPartitions, or mark {field} transient.",
     .subject = Subject::named_class,
     .no_detail = "an object"},
    {.rule = "log.data-not-serializable",
     .cause = "Java serialization was given {1}, which is not Serializable. Kryo does not need that of data "
              "that is shuffled, cached, broadcast or collected.",
     .fix = "Map it to a Serializable class first, or use Kryo:",
     .setting = use_kryo,
     .subject = Subject::named_class},
    {.rule = "log.no-main-class",
     .cause = "spark-submit did not find the class {1}, so the job never started.",
     .fix = "Check the name after --class, with its package, and the path of the jar. Spark only warns of a "
            "jar that does not exist.",
     .subject = Subject::named_class},
    {.rule = "log.task-unreadable",
     .cause =
         "One of Spark's JVMs could not read what another sent it: {cause}. It lacks a class, or has another "
         "version of one.",
     .fix = "Ship the job's jars with --jars or spark.jars, and use the same versions of Spark, Scala and "
            "the job "
            "on driver and executors. A registrator and the classes that it registers may be needed before "
            "those jars arrive, so put theirs on spark.executor.extraClassPath too.",
     .subject = Subject::message},
    {.rule = "log.kryo-needs-serializable",
     .cause = "Kryo handed a value to its JavaSerializer, which met {1}, and that is not Serializable.",
     .fix = "Make it Serializable or the field that holds it transient, or register a custom serializer in "
            "JavaSerializer's place.",
     .subject = Subject::named_class},
    {.rule = "log.input-output",
     .cause = "Kryo only passed on a failure of the stream under it: {cause}",
     .fix = "Look to the disk, the network, or what killed the task. No Kryo setting helps.",
     .subject = Subject::message,
     .severity = Severity::warning},
    {.rule = "log.no-serializer",
     .cause = "Kryo could not construct a {1} for {2}. For a class of the JDK, the reason is mostly that JDK "
              "16 and later keep its package closed to reflection.",
     .fix = "Give doctor the whole trace, whose last 'Caused by' has the reason. Or register another "
            "serializer for the class, or mark {field} transient if its value can be rebuilt.",
     .subject = Subject::details},
    {.rule = cut_trace_rule,
     .cause = "Here is part of a stack trace through Kryo, without the line that names the exception.",
     .fix = "Give doctor the whole trace, from its first line to its last 'Caused by'. If the log was "
            "rotated, the start is in the file before.",
     .severity = Severity::warning},
    {.rule = "log.unknown",
     .cause = "Kryo failed in a way that is unknown to kryopp: {cause}",
     .fix = "Read the trace's last 'Caused by', and check that writer and reader have the same jars and "
            "settings. kryopp dump shows where stored bytes stop making sense.",
     .subject = Subject::message},
    {.rule = unexplained_rule,
     .cause =
         "Something failed that doctor does not understand, and in which it sees no sign of Kryo: {cause}",
     .fix =
         "Read the log from this place on. If the failure's cause is in another log, such as an executor's, "
         "give doctor that too.",
     .subject = Subject::message,
     .severity = Severity::warning},
});

}  // namespace

std::span<const Advice> all_advice() { return advice_table; }

const Advice& advice_for(std::string_view rule) {
  const auto* found = std::ranges::find(advice_table, rule, &Advice::rule);
  if (found == advice_table.end()) throw std::logic_error(std::string(rule) + " has no advice");
  return *found;
}

}  // namespace kryopp::detail::doctor
