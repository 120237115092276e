// How each kind of failure shows: the message formats and frames of Kryo 3 to 5, Spark and the JDK.

#include "doctor/log_signatures.hpp"

#include <array>

#include "analysis/figures.hpp"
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
};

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
    {"log.overflow-own-buffer", R"(Buffer overflow\. )",
     R"(\.Kryo\.\w+\(.*\n.*\n\z|%K(?s:.*)\.(?:main|run)\()"},
    // Without telling frames. `refined` asks whose Kryo it is.
    {"log.overflow", R"(Buffer overflow\. (?:Available|Max capacity))"},
    {"log.result-too-big", R"(is bigger than spark\.driver\.maxResultSize(?: \(([\d.]+) (\w+)\))?)"},
    {"log.result-too-big", R"(Result is larger than maxResultSize)"},

    {"log.lambda", R"(Could not serialize lambda|field offset on a hidden class)"},
    {"log.lambda", R"(Closure must implement java\.io\.Serializable\.)"},
    {"log.lambda", R"(Class is not registered: \S*\.ClosureSerializer\$Closure\b)"},
    {"log.lambda", R"((?:Unable to find class|Class is not registered): \S*\$\$Lambda)"},
    {"log.not-registered", R"(Class is not registered: (%C(?:\[\])*))"},
    {"log.record", R"(field offset on a record class: .* (%C)\.[^\s.]+)"},
    {"log.closed-module", R"x(module ([\w.]+) does not "(?:opens|exports) ([\w.]+)")x",
     R"(%K|KryoException)"},
    {"log.constructor",
     R"(Class cannot be created \((?:missing no-arg constructor|non-static member class)\): (%C))"},
    {"log.version-clash",
     R"((?:NoSuchMethod|NoSuchField|NoClassDefFound|AbstractMethod|IncompatibleClassChange|Verify)Error: )"
     R"(.*(?:esotericsoftware|twitter[./]chill))"},
    {"log.version-clash", R"(ClassNotFoundException: com\.(?:esotericsoftware|twitter\.chill)\.)",
     R"(NoClassDefFoundError)"},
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
    {"log.garbage-name", R"(KryoException: Unable to find class:)"},
    {"log.garbage-name", R"(Unable to find class: .*[\x00-\x08\x0e-\x1a\x7f])"},

    {"log.java-bytes", R"(Encountered unregistered class ID: 13994\b)"},
    {"log.kryo-bytes", R"(invalid stream header: (0100[0-9A-F]{4}))"},
    {"log.kryo-bytes", R"(invalid stream header: ([0-9A-F]{8}))", R"(JavaDeserializationStream)"},
    {"log.unknown-id", R"(Encountered unregistered class ID: (-?\d+))"},
    {"log.bad-reference", R"(Unable to resolve reference for \S+ with id)"},
    {"log.bad-reference", R"(KryoException: Unable to resolve reference)"},
    {"log.bad-reference", R"(IndexOutOfBoundsException)", R"(ReferenceResolver\.getReadObject)"},
    {"log.underflow", R"(Buffer underflow\.)"},
    {"log.underflow", R"(KryoException: Buffer underflow|KryoBufferUnderflowException:)"},
    {"log.underflow", R"(EOFException)",
     R"(\A.*KryoDeserializationStream\.readObject|\bkryo5?\.io\.\w*Input\.)"},

    {"log.immutable-collection", R"(UnsupportedOperationException)",
     R"((?m)^(%C)\.(?:add|put)\(.*\n.*(?:Collection|Map)Serializer\.read)"},
    {"log.immutable-collection", R"(KryoException: java\.lang\.UnsupportedOperationException(?:\n|$))",
     R"(\A.*%K.*\.read\()"},
    {"log.too-many-objects", R"(NegativeArraySizeException|ArrayIndexOutOfBoundsException)",
     R"(\A.*IdentityObjectIntMap\.)"},
    {"log.generics-recursion", R"(StackOverflowError)", R"((?:Generics\.getConcreteClass\(.*\n.*){3})"},
    {"log.recursion", R"(A StackOverflow occurred)"},
    {"log.recursion", R"(StackOverflowError)", R"((?s)(?:%K.*){3})"},
    {"log.changed-while-written", R"(ConcurrentModificationException)", R"(%K.*\.write)"},
    {"log.out-of-memory", R"(OutOfMemoryError)", R"(\A(?:.*\n){0,3}.*%K)"},
    {"log.null-while-reading", R"(NullPointerException)", R"(%K.*\.read)"},
    {"log.null-after-reading",
     R"x(NullPointerException(?:: .* because (?:the return value of )?"([^"]+\.[\w$]+(?:\(\))?)" is null|(?:: null)?()$))x",
     R"(\A(%C)\.([^.(]+)\((?s:.*)Executor\$TaskRunner)"},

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
    {"log.unknown", R"(KryoException: |Kryo serialization failed|Unable to create serializer ")"},
    {"log.unknown", R"(KryoException\b)", R"(\()"},
    {"log.unknown", R"((?:Exception|Error)\b)", R"(%K)"},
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
        if (!signature.message.is_in(text)) continue;
        if (under.empty() && !signature.row->under.empty()) under = surroundings(trace, level);
        const auto more = signature.under.groups(under);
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

// From what the JVM says was null and the method that met it, to the class that has the field, and the field.
// Either is empty if the trace does not say.
std::optional<Recognised> with_holder_of_null(Recognised found) {
  const std::string_view expression = found.details.at(0);
  const std::string& running = found.details.at(1);
  const std::string& method = found.details.at(2);
  const std::size_t dot = expression.rfind('.');
  std::string field(expression.substr(dot + 1));
  std::string holder;
  if (field.ends_with("()")) {
    field.resize(field.size() - 2);
    holder = expression.substr(0, dot);
  } else if (expression.empty() ? !contains(method, "$") : expression.substr(0, dot) == "this") {
    holder = running;
  }
  // The JVM leaves the package off java.lang's String and Object.
  if (is_library_class(running) || is_library_class(holder) || holder == "String" || holder == "Object")
    return std::nullopt;
  if (holder.ends_with('$')) holder.clear();  // A Scala object is never sent.
  found.details = {std::move(holder), std::move(field)};
  return found;
}

// Whether the trace is one line of a log at such a level, which begins with these words.
bool is_remark(const Trace& trace, std::string_view start, const Pattern& level) {
  const Thrown& first = trace.chain.front();
  return trace.chain.size() == 1 && first.frames.empty() && first.text.starts_with(start) &&
         level.is_in(std::string_view(trace.heading).substr(0, trace.heading.find('\n')));
}

// What an expression over one exception cannot tell.
std::optional<Recognised> refined(std::optional<Recognised> found, const Trace& trace) {
  static const Pattern warning(R"(\bWARN)");
  static const Pattern chatter(R"(\b(?:INFO|DEBUG|TRACE)\b)");
  if (!found) return found;
  if (found->rule == "log.null-after-reading") return with_holder_of_null(std::move(*found));
  if (found->rule == "log.unknown" && is_remark(trace, "KryoException", chatter)) return std::nullopt;
  if (found->rule == "log.not-registered" && is_remark(trace, "Class is", warning))
    found->rule = "log.written-by-name";
  if (found->rule == "log.overflow" && kryo_owner(trace) == KryoOwner::other &&
      !contains(trace.chain.front().text, "Kryo serialization failed")) {
    found->rule = "log.overflow-own-buffer";
  }
  return found;
}

}  // namespace

std::optional<Recognised> recognise(const Trace& trace) {
  static const SignatureSet known(signatures);
  static const SignatureSet unknown(last_resorts);
  const std::optional<Recognised> found = refined(known.match(trace), trace);
  return found ? found : refined(unknown.match(trace), trace);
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
