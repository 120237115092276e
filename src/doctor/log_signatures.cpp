// How each kind of failure shows: the message formats and frames of Kryo 3 to 5, Spark and the JDK.

#include "doctor/log_signatures.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "doctor/log_advice.hpp"
#include "doctor/log_refinement.hpp"
#include "doctor/pattern.hpp"
#include "doctor/wording.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

/// In both expressions `%C` is a class's name and `%K` a frame of Kryo.
struct Signature {
  std::string_view rule;
  std::string_view message;
  /// Searched in the exception's frames, followed by the messages and frames of those that wrap it.
  std::string_view under = {};
  /// It is what Kryo's wrapper repeats of a cause, and counts only if the log lacks that cause. `under` is
  /// searched in the wrapper's frames alone, or in nothing if those are not Kryo's, as in a driver's report.
  bool is_echo = false;
};

// For an echo: Kryo's innermost frame reads or writes, or there is none.
constexpr std::string_view in_read = R"(\A.*%K.*\.read\w*\()";
constexpr std::string_view in_write = R"(\A.*%K.*\.write\w*\()";
constexpr std::string_view in_read_or_bare = R"(\A(?:.*%K.*\.(?:read\w*|copy)\(|\z))";
// The tables in which a Kryo keeps its state.
constexpr std::string_view in_table =
    R"(\A(?:java\..*\n)*.*\bkryo5?\.util\.(?:\w*Map|IntArray|MapReferenceResolver\.setReadObject)\b)";

// The first that matches an exception wins. One that can come without an exception's name needs a cue in
// trace_parser.cpp.
constexpr auto signatures = std::to_array<Signature>({
    {"log.buffer-too-big", R"((spark\.kryoserializer\.buffer(?:\.max)?)\W* must be less than 2048)"},
    {"log.bad-size", R"(NumberFormatException|INVALID_CONF_VALUE)", R"(KryoSerializer\.<init>)"},
    {"log.byte-order-mark", R"(Ignoring non-[Ss]park config property: (?:\xef\xbb\xbf|\?+)(spark\.[\w.]+))"},
    {"log.overflow-result", R"(Buffer overflow\. )",
     R"(KryoSerializerInstance\.serialize\(.*\n.*Executor\$TaskRunner\.)"},
    {"log.overflow", R"(Kryo serialization failed: Buffer overflow|KRYO_BUFFER_OVERFLOW)"},
    {"log.overflow", R"(Buffer overflow\. )",
     R"(KryoSerializerInstance\.serialize|Kryo serialization failed)"},
    {"log.kryonet-buffer", R"(Buffer overflow\. )", R"(\.kryonet\.(?:Tcp|Udp)Connection\.send\()"},
    {"log.kryonet-buffer", R"(Exception: Unable to read object larger than read buffer)"},
    {"log.overflow-own-buffer", R"(Buffer overflow\. )",
     R"(\.Kryo\.\w+\(.*\n.*\n\z|%K(?s:.*)\.(?:main|run)\()"},
    // Without telling frames. `refined` asks whose Kryo it is.
    {"log.overflow", R"(Buffer overflow\. (?:Available|Max capacity))"},
    {"log.result-too-big", R"(is bigger than spark\.driver\.maxResultSize(?: \(([\d.]+) (\w+)\))?)"},
    {"log.result-too-big", R"(Result is larger than maxResultSize)"},

    {"log.needs-kryo", R"(Exception: .*hoodie only support \S*KryoSerializer)"},
    {"log.kryo-disabled", R"(Exception: Generic types have been disabled in the \w+ and type (\[*%C;?))"},

    {"log.lambda", R"(Could not serialize lambda|field offset on a hidden class)"},
    {"log.lambda", R"(Closure must implement java\.io\.Serializable\.)"},
    {"log.lambda", R"(Class is not registered: \S*\.ClosureSerializer\$Closure\b)"},
    {"log.lambda", R"((?:Unable to find class|Class is not registered): \S*\$\$Lambda)"},
    {"log.not-registered", R"(Class is not registered: ?(%C(?:\[\])*))"},
    {"log.record", R"(field offset on a record class: .* (%C)\.[^\s.]+)"},
    {"log.closed-module", R"x(module ([\w.]+) does not "(?:opens|exports) ([\w.]+)")x",
     R"(%K|KryoException|\bchill\.|\.Kryo\w*\.|javakaffee|io\.altoo\.)"},
    {"log.closed-module",
     R"x((?:KryoException|Unable to create serializer).*module ([\w.]+) does not "(?:opens|exports) ([\w.]+)")x"},
    {"log.abstract-class",
     R"(Class cannot be created \(.*\): (%C)\sNote: The type you are trying to serialize into is abstract)"},
    {"log.abstract-class", R"(Instantiation(?:Error|Exception): (%C))", R"(\.Kryo\.newInstance\()"},
    {"log.constructor",
     R"(Class cannot be created \((?:missing no-arg constructor|non-static member class)\): (%C))"},
    {"log.loader-clash",
     R"(LinkageError: loader constraint violation.*(?:esotericsoftware|objenesis|twitter[./]chill))"},
    {"log.loader-clash",
     R"(ClassCastException: .* cannot be cast to (?:class )?(?:com\.esotericsoftware|org\.objenesis)\.)"},
    {"log.inaccessible-class", R"(IllegalAccessError: .* from class (%C)(?:Constructor|Field)Access\b)"},
    {"log.kryo-missing",
     R"((?:NoClassDefFoundError|ClassNotFoundException): (?:com.esotericsoftware.(?:kryo.(?:Kryo|Serializer|KryoException)"
     R"(|KryoSerializable|io.Input|io.Output)(?:\s|$)|minlog|reflectasm)|org.objenesis.strategy))"},
    {"log.version-clash",
     R"((?:NoSuchMethod|NoSuchField|NoClassDefFound|AbstractMethod|IncompatibleClassChange|Verify)Error: )"
     R"(.*(?:esotericsoftware|twitter[./]chill))"},
    {"log.version-clash", R"(ClassNotFoundException: com\.(?:esotericsoftware|twitter\.chill)\.)",
     R"(NoClassDefFoundError)"},
    {"log.version-clash", R"((?:NoSuchMethod|NoSuchField)Error)", R"(\A.*(?:\.kryo\.|\.chill\.|Kryo\w*\.))"},
    {"log.version-clash", R"(AbstractMethodError)", R"(\A(?:.*\n)?.*%K)"},

    {"log.registrator-missing", R"(ClassNotFoundException: (\[*%C;?(?:\[\])*))",
     R"(Failed to register classes with Kryo|NoClassDefFoundError(?s:.*)\.registerClasses\()"},
    {"log.registrator-failed", R"(Failed to register classes with Kryo)"},
    {"log.serializer-missing", R"(ClassNotFoundException: (%C))",
     R"(instantiateSerializer|SparkEnv\$\.instantiateClassFromConf)"},
    {"log.class-not-found", R"((?m)Unable to find class: ((?:\[+L)?%C\.%C;?)(?:\s*$| Serialization trace))"},
    // Within another message, or in no package. Other libraries have these words too.
    {"log.class-not-found",
     R"x((?m)KryoException: Unable to find class: (%C\.%C|[A-Z][\w$]{2,})(?:$|[\])"',;](?:$| )))x"},
    {"log.class-not-found", R"(ClassNotFoundException: (%C))", R"(\.serializers\.JavaSerializer\.read\()"},
    // That of a field, which Kryo meets when it lists a class's fields.
    {"log.class-not-found", R"(ClassNotFoundException: (%C))",
     R"(NoClassDefFoundError.*\n.*getDeclaredFields(?s:.*)%K)"},
    {"log.field-type",
     R"(Exception: Read type is incompatible with the field type: (\S+) -> \S+ \((%C#[\w$]+))"},
    // Whatever went wrong within that field's data is only a consequence.
    {"log.unknown-field", R"(Exception)", R"(Unable to read unknown (?:tag \d+ )?data, type: \S+ \((%C)#)"},
    {"log.unknown-field",
     R"(KryoException: (?:Unknown field(?:\.| tag: \d+)|Unable to read unknown (?:tag \d+ )?data, type: \S+) \((%C))"},
    {"log.garbage-name", R"(KryoException: Unable to find class:)"},
    {"log.garbage-name", R"(Unable to find class: .*[\x00-\x08\x0e-\x1a\x7f])"},

    {"log.java-bytes", R"(Encountered unregistered class ID: ?13994\b)"},
    {"log.kryo-bytes", R"(invalid stream header: (0100[0-9A-F]{4}))"},
    {"log.kryo-bytes", R"(invalid stream header: ([0-9A-F]{8}))", R"(JavaDeserializationStream)"},
    {"log.unknown-id", R"(Encountered unregistered class ID: ?(-?\d+))"},
    {"log.bad-reference", R"(Unable to resolve reference for \S+ with id)"},
    {"log.bad-reference", R"(KryoException: Unable to resolve reference)"},
    {"log.bad-reference", R"(IndexOutOfBoundsException)", R"(ReferenceResolver\.getReadObject)"},
    {"log.bad-reference", R"(KryoException: java\.lang\.IndexOutOfBoundsException: Index)", in_read_or_bare,
     true},
    {"log.enum-constant", R"x(Invalid (?:ordinal|name) for enum \W{0,2}(%C))x"},
    {"log.enum-constant", R"(KryoException: Enum value not found with name)"},
    {"log.enum-constant", R"(No enum constant (%C)\.)", R"(EnumNameSerializer\.read)"},
    {"log.wrong-class", R"(ClassCastException: (?:class )?(\S+) cannot be cast to (?:class )?(\[*%C;?))",
     R"(\A(?:.*\n){0,8}.*(?:%K|\bchill\.).*\.read)"},
    {"log.wrong-class",
     R"(KryoException: \S*ClassCastException: (?:class )?(\S+) cannot be cast to (?:class )?(\[*%C;?))",
     in_read_or_bare, true},
    {"log.wrong-class", R"(Can not set (?:final )?(\S+) field \S+ to (\[*%C;?))", R"(%K.*\.read)"},
    {"log.wrong-class", R"(ArrayStoreException)", R"(\A.*%K.*\.read)"},
    {"log.underflow", R"(Buffer underflow\.)"},
    {"log.underflow", R"(KryoException: Buffer underflow|KryoBufferUnderflowException:)"},
    {"log.underflow", R"(Exception: .*Buffer too small: capacity: \d+, required: \d)"},
    {"log.underflow", R"(EOFException)",
     R"(\A.*KryoDeserializationStream\.readObject|\bkryo5?\.io\.\w*Input\.)"},

    {"log.immutable-collection", R"(UnsupportedOperationException)",
     R"((?m)^(%C)\.(?:add|put)\(.*\n.*(?:Collection|Map)Serializer\.read)"},
    {"log.immutable-collection", R"(KryoException: java\.lang\.UnsupportedOperationException(?:\n|$))",
     in_read},
    {"log.immutable-collection",
     R"(KryoException: java\.lang\.UnsupportedOperationException\W*(?:\n|$|Serialization))", in_read_or_bare,
     true},
    {"log.too-many-objects", R"(NegativeArraySizeException)", R"(\A.*IdentityObjectIntMap\.)"},
    {"log.too-many-objects", R"(KryoException: java\.lang\.NegativeArraySizeException)", in_write, true},
    // The same table, once its size has overflowed.
    {"log.too-many-objects", R"(ArrayIndexOutOfBoundsException: (?:Index )?-?\d{8})",
     R"(\A.*IdentityObjectIntMap\.)"},
    {"log.too-many-objects", R"(ArrayIndexOutOfBoundsException(?:: null)?$)",
     R"(\A.*IdentityObjectIntMap\.(?s:.*)spark\.serializer\.Kryo)"},
    {"log.shared-kryo", R"(Exception: Kryo must not be accessed concurrently)"},
    {"log.shared-kryo", R"(Exception: Concurrent access to KryoSerializer)"},
    {"log.shared-kryo", R"(IndexOutOfBoundsException)", in_table},
    {"log.shared-kryo", R"(NullPointerException)",
     R"(\A.*\bkryo5?\.util\.\w*Map\.(?:push|resize|put[RS]|clear))"},
    {"log.bad-length", R"(NegativeArraySizeException|Illegal (?:initial )?[cC]apacity: -)",
     R"(\A(?:java\..*\n)*.*%K.*\.(?:read|create))"},
    {"log.bad-length", R"(KryoException: Declared size (?:is too large|larger than))"},
    {"log.leftover-bytes", R"(Exception: Incorrect number of bytes \(\d+ remaining\) used to deserialize)"},
    {"log.java-stream", R"(OptionalDataException|StreamCorruptedException)", R"(%K.*\.read)"},
    {"log.optimized-generics", R"(ArrayIndexOutOfBoundsException)",
     R"(\A.*\bkryo5?\.util\.(?:Default)?Generics\.)"},
    {"log.optimized-generics", R"(ClassCastException)",
     R"(\A.*DefaultSerializers\$\w+\.write\(.*\n(?:.*\n){0,3}.*(?:Collection|Map)Serializer\.write)"},
    {"log.generics-recursion", R"(StackOverflowError)", R"((?:Generics\.getConcreteClass\(.*\n.*){3})"},
    {"log.recursion", R"(A StackOverflow occurred)"},
    {"log.recursion", R"(StackOverflowError)", R"((?s)(?:%K.*){3})"},
    {"log.changed-while-written", R"(ConcurrentModificationException)", R"(%K.*\.write)"},
    {"log.changed-while-written", R"(KryoException: java\.util\.ConcurrentModificationException)", R"(\A\z)",
     true},
    {"log.out-of-memory", R"(OutOfMemoryError)", R"(\A(?:.*\n){0,3}.*%K)"},
    {"log.null-while-reading", R"(NullPointerException)", R"(%K.*\.read)"},
    {"log.null-while-reading", R"(KryoException: java\.lang\.NullPointerException)", in_read_or_bare, true},
    {"log.null-after-reading",
     R"x(NullPointerException(?:: .* because (?:the return value of )?"([^"]+\.[\w$]+(?:\(\))?)" is null|(?:: null)?()$))x",
     R"(\A(%C)\.([^.(]+)\((?s:.*)Executor\$TaskRunner)"},

    {"log.no-main-class", R"((?i:error): Failed to load class ([\w$]+(?:\.[\w$]+)*))"},
    {"log.task-unreadable", R"(IllegalStateException: unread block data)",
     R"(spark\.serializer\.JavaDeser|\A\z)"},
    {"log.task-unreadable",
     R"(ClassCastException: cannot assign instance of \S*(?:SerializedLambda|Proxy) to field)",
     R"(org\.apache\.spark\.|\A\z)"},
    {"log.task-unreadable", R"(InvalidClassException: .*local class incompatible)",
     R"(spark\.serializer\.JavaDeser)"},
    {"log.kryo-needs-serializable", R"(NotSerializableException: (%C))",
     R"(\.serializers\.JavaSerializer\.write\()"},
    {"log.data-not-serializable", R"(had a not serializable result: (%C))"},
    {"log.task-not-serializable", R"(Task not serializable: java\.io\.NotSerializableException: (%C))"},
    {"log.task-not-serializable", R"(NotSerializableException: (%C))",
     R"(Task not serializable|ClosureCleaner)"},
    {"log.task-not-serializable", R"(Task not serializable)"},
    {"log.data-not-serializable", R"(NotSerializableException: (%C))",
     R"(spark\.serializer\.JavaSerializationStream)"},

    {"log.input-output",
     R"(KryoException: (?:java\.(?:io\.(?:Interrupted)?IO|io\.FileNotFound|n(?:io|et)\.[\w.]+)|[\w.]+\.FetchFailed)Exception)"},
    {"log.input-output", R"((?:FetchFailed|TaskKilled|Interrupted)Exception)", R"(%K)"},
    {"log.input-output", R"(\Ajava\.(?:io\.(?:Interrupted)?IO|nio\.channels\.\w+|net\.\w+)Exception)",
     R"(\bkryo5?\.io\.\w+\.(?:fill|flush|close)\()"},
});

// For when no exception of a trace has one of those.
constexpr auto last_resorts = std::to_array<Signature>({
    {"log.no-serializer", R"x(Unable to create serializer "(%C)" for class: (%C))x"},
    {"log.unknown", R"(\besotericsoftware\.kryo(?:net)?\.\w+Exception: )"},
    {"log.unknown", R"(KryoException: |Kryo serialization failed|Unable to create serializer ")"},
    {"log.unknown", R"(KryoException\b)", R"(\()"},
    {"log.unknown", R"((?:Exception|Error)\b)", R"(%K|\bchill\.)"},
    // Mostly the application casts what Kryo has returned. `refined` wants the same name twice.
    {"log.class-loaded-twice", R"(ClassCastException: (?:class )?(\S+) cannot be cast to (?:class )?(%C))"},
});

std::string expanded(std::string_view expression) {
  std::string text(expression);
  replace_all(text, "%C", R"([\w$.\x80-\xff]*[\w$\x80-\xff])");
  replace_all(text, "%K", kryo_frame);
  return text;
}

class SignatureSet {
 public:
  explicit SignatureSet(std::span<const Signature> rows) {
    for (const Signature& row : rows)
      compiled_.push_back({&row, Pattern(expanded(row.message)), Pattern(expanded(row.under))});
  }

  std::optional<Recognised> match(const Trace& trace) const {
    for (std::size_t level = trace.chain.size(); level-- > 0;) {
      const std::string& text = trace.chain[level].text;
      std::string under;
      for (const Compiled& signature : compiled_) {
        if (!signature.message.is_in(text) || (signature.row->is_echo && has_cause(trace, level))) continue;
        if (under.empty() && !signature.row->under.empty()) under = surroundings(trace, level);
        const auto more =
            signature.under.groups(signature.row->is_echo ? kryo_frames(trace.chain[level]) : under);
        if (!more) continue;
        Recognised found{signature.row->rule, signature.message.groups(text).value()};
        found.details.insert(found.details.end(), more->begin(), more->end());
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  struct Compiled {
    const Signature* row;
    Pattern message;
    Pattern under;
  };

  static bool has_cause(const Trace& trace, std::size_t level) {
    return std::ranges::any_of(trace.chain | std::views::drop(level + 1), [](const Thrown& inner) {
      return !inner.text.empty() && !inner.frames.empty();
    });
  }

  static std::string_view kryo_frames(const Thrown& thrown) {
    static const Pattern starts_in_kryo(concat(R"(\A.*)", kryo_frame));
    return starts_in_kryo.is_in(thrown.frames) ? std::string_view(thrown.frames) : "";
  }

  static std::string surroundings(const Trace& trace, std::size_t level) {
    std::string text = trace.chain[level].frames;
    while (level-- > 0) {
      const Thrown& outer = trace.chain[level];
      if (!outer.text.empty()) text += concat(outer.text, '\n', outer.frames);
    }
    return text;
  }

  std::vector<Compiled> compiled_;
};

}  // namespace

std::optional<Recognised> recognise(const Trace& trace) {
  static const SignatureSet known(signatures);
  static const SignatureSet unknown(last_resorts);
  for (const SignatureSet* set : {&known, &unknown}) {
    std::optional<Recognised> found = set->match(trace);
    if (found) found = refined(std::move(*found), trace);
    if (found) return found;
  }
  if (std::ranges::all_of(trace.chain, [](const Thrown& thrown) { return gist_of(thrown).empty(); }))
    return Recognised{cut_trace_rule, {}};
  return is_failure(trace) ? std::optional(Recognised{unexplained_rule, {}}) : std::nullopt;
}

std::string bare_messages() {
  std::vector<std::string> messages;
  for (const Signature& signature : signatures) {
    const bool names_exception =
        contains(signature.message, "Exception") || contains(signature.message, "Error");
    if (signature.under.empty() && !names_exception)
      messages.push_back(concat("(?:", expanded(signature.message), ')'));
  }
  return joined(messages, "|");
}

}  // namespace kryopp::detail::doctor
