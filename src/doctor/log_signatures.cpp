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
    {"log.overflow", R"(Buffer overflow\. (?:Available|Max capacity))"},
    {"log.result-too-big", R"(is bigger than spark\.driver\.maxResultSize(?: \(([\d.]+) (\w+)\))?)"},
    {"log.result-too-big", R"(Result is larger than maxResultSize)"},

    {"log.lambda", R"(Could not serialize lambda|field offset on a hidden class)"},
    {"log.lambda", R"((?:Unable to find class|Class is not registered): \S*\$\$Lambda)"},
    {"log.not-registered", R"(Class is not registered: (%C(?:\[\])*))"},
    {"log.record", R"(field offset on a record class: .* (%C)\.[^\s.]+)"},
    {"log.closed-module", R"x(module ([\w.]+) does not "(?:opens|exports) ([\w.]+)")x",
     R"(%K|KryoException)"},
    {"log.constructor",
     R"(Class cannot be created \((?:missing no-arg constructor|non-static member class)\): (%C))"},
    {"log.version-clash",
     R"((?:NoSuchMethod|NoSuchField|NoClassDefFound|AbstractMethod|IncompatibleClassChange)Error: )"
     R"(.*(?:esotericsoftware|twitter[./]chill))"},
    {"log.version-clash", R"(AbstractMethodError)", R"(\A(?:.*\n)?.*%K)"},

    {"log.registrator-missing", R"(ClassNotFoundException: (\[*%C;?(?:\[\])*))",
     R"(Failed to register classes with Kryo)"},
    {"log.registrator-failed", R"(Failed to register classes with Kryo)"},
    {"log.serializer-missing", R"(ClassNotFoundException: (%C))",
     R"(instantiateSerializer|SparkEnv\$\.instantiateClassFromConf)"},
    {"log.class-not-found", R"((?m)Unable to find class: ((?:\[+L)?%C\.%C;?)(?:\s*$| Serialization trace))"},
    {"log.garbage-name", R"(Unable to find class:)"},

    {"log.java-bytes", R"(Encountered unregistered class ID: 13994\b)"},
    {"log.kryo-bytes", R"(invalid stream header: (0100[0-9A-F]{4}))"},
    {"log.kryo-bytes", R"(invalid stream header: ([0-9A-F]{8}))", R"(JavaDeserializationStream)"},
    {"log.unknown-id", R"(Encountered unregistered class ID: (-?\d+))"},
    {"log.bad-reference", R"(Unable to resolve reference)"},
    {"log.bad-reference", R"(IndexOutOfBoundsException)", R"(ReferenceResolver\.getReadObject)"},
    {"log.underflow", R"(Buffer underflow)"},
    {"log.underflow", R"(KryoBufferUnderflowException)"},
    {"log.underflow", R"(EOFException)", R"(\A.*KryoDeserializationStream\.readObject)"},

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
     R"x(NullPointerException: .* because (?:"this\.([\w$]+)"|the return value of "%C\.([\w$]+)\(\)") is null)x",
     R"(\A(%C)\.[^.(]+\((?s:.*)Executor\$TaskRunner)"},
    {"log.null-after-reading", R"(NullPointerException()$)",
     R"(\A(%C)\.[^.(]+\((?s:.*)Executor\$TaskRunner)"},

    {"log.data-not-serializable", R"(had a not serializable result: (%C))"},
    {"log.task-not-serializable", R"(Task not serializable: java\.io\.NotSerializableException: (%C))"},
    {"log.task-not-serializable", R"(NotSerializableException: (%C))",
     R"(Task not serializable|ClosureCleaner)"},
    {"log.task-not-serializable", R"(Task not serializable)"},
    {"log.data-not-serializable", R"(NotSerializableException: (%C))",
     R"(spark\.serializer\.JavaSerializationStream)"},

    {"log.input-output",
     R"(KryoException: (?:java\.(?:io\.(?:Interrupted)?IO|io\.FileNotFound|n(?:io|et)\.[\w.]+)|[\w.]+\.FetchFailed)Exception)"},
    {"log.input-output", R"(FetchFailedException|TaskKilledException|InterruptedException)", R"(%K)"},
});

// For when no exception of a trace has one of those.
constexpr auto last_resorts = std::to_array<Signature>({
    {"log.unknown", R"(KryoException(?::|$)|Kryo serialization failed|Unable to create serializer ")"},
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

}  // namespace

std::optional<Recognised> recognise(const Trace& trace) {
  static const SignatureSet known(signatures);
  static const SignatureSet unknown(last_resorts);
  std::optional<Recognised> found = known.match(trace);
  if (found && found->rule == "log.null-after-reading" && is_library_class(found->details.back()))
    found.reset();
  return found ? found : unknown.match(trace);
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
