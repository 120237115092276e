#include "doctor/origin.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "doctor/pattern.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

struct SystemSigns {
  System system;
  std::string_view name;
  Pattern serializer;  ///< The frames in which it calls its own Kryo.
  Pattern presence;    ///< Its other frames, and its words in a log.
};

// A system comes before those that may run within it.
const auto& systems() {
  static const std::array<SystemSigns, 7> table{{
      {System::spark, "Spark", Pattern(R"(org\.apache\.spark\.serializer\.Kryo|kryopp\.spark\.codec\.)"),
       Pattern(R"(org\.apache\.spark\.|TaskSetManager|DAGScheduler| in stage \d|Kryo serialization failed)")},
      {System::flink, "Flink", Pattern(R"(org\.apache\.flink\.[\w.]*\.(?:kryo\.|KryoUtils))"),
       Pattern(R"(org\.apache\.flink\.)")},
      {System::storm, "Storm", Pattern(R"((?:apache|backtype)\.storm\.serialization\.)"),
       Pattern(R"((?:apache|backtype)\.storm\.|\bo\.a\.s\.(?:[a-z]\.|util))")},
      {System::hive, "Hive",
       // Spark sends a Hive function through Hive's Kryo.
       Pattern(R"(org\.apache\.hive\.com\.esotericsoftware|\.hive\.ql\.exec\.\w*Utilities\S*\.\w*erialize)"
               R"(|HiveFunctionWrapper\.\w*erialize)"),
       Pattern(R"(org\.apache\.(?:hadoop\.)?hive\.)")},
      {System::redisson, "Redisson", Pattern(R"(org\.redisson\.codec\.Kryo)"), Pattern(R"(org\.redisson\.)")},
      // Remoting logs no frames, but the id of Altoo's serializer.
      {System::akka, "Akka", Pattern(R"(io\.altoo\.akka\.)"),
       Pattern(R"(io\.altoo\.akka\.|\bakka\b.*serializer id \[123454323\])")},
      {System::pekko, "Pekko", Pattern(R"(io\.altoo\.serialization\.kryo\.pekko\.)"),
       Pattern(R"(io\.altoo\.|\bpekko\b.*serializer id \[123454323\])")},
  }};
  return table;
}

System system_in(std::string_view text, Pattern SystemSigns::* sign) {
  const auto* found =
      std::ranges::find_if(systems(), [&](const SystemSigns& each) { return (each.*sign).is_in(text); });
  return found == systems().end() ? System::unknown : found->system;
}

// The frame that made the outermost call of Kryo. Empty if the trace is cut before it.
std::string_view caller_of_kryo(const Thrown& thrown) {
  static const Pattern within(concat(kryo_frame, R"(|\bchill\.)"));
  // Kryo calls a custom serializer in turn, and the JDK, Scala and Netty only pass calls on.
  static const Pattern between(R"(\.(?:read|write|copy)\(|^(?:java|jdk|sun|scala|io\.netty)\.)");
  std::string_view caller;
  bool is_wanted = false;
  for (std::string_view rest = thrown.frames; !rest.empty();) {
    const std::string_view frame = take_until(rest, '\n');
    if (within.is_in(frame)) {
      caller = {};
      is_wanted = true;
    } else if (is_wanted && !between.is_in(frame)) {
      caller = frame;
      is_wanted = false;
    }
  }
  return caller;
}

System owner_by_caller(const Trace& trace, System host) {
  static const Pattern whole(concat(kryo_frame, R"((?s:.*)\.(?:main|run)\(.*\n\z)"));
  for (const Thrown& thrown : trace.chain) {
    const std::string_view caller = caller_of_kryo(thrown);
    const System system = system_in(caller, &SystemSigns::presence);
    if (system != System::unknown && system != System::spark) return system;
    // Parts of Spark make Kryos of their own. A whole trace would show its serializer, were that the caller.
    if ((!caller.empty() && system == System::unknown) ||
        (host == System::spark && whole.is_in(thrown.frames)))
      return System::plain;
  }
  return System::unknown;
}

}  // namespace

std::string_view name_of(System system) {
  const auto* found = std::ranges::find(systems(), system, &SystemSigns::system);
  return found == systems().end() ? "" : found->name;
}

System Origin::likely_owner() const {
  if (owner != System::unknown) return owner;
  return is_foreign && (host == System::unknown || host == System::spark) ? System::plain : host;
}

Origin origin_of(const Trace& trace) {
  static const Pattern package(
      R"(((?:\w+\.){1,12}kryo5?)\.(?:Kryo[.$]|KryoException|(?:io|util|serializers|unsafe)\.[A-Z]))");
  static const Pattern never_sparks(
      R"(Class cannot be created|A StackOverflow occurred|KryoBuffer\w+flowException|\.ReflectField\.|\.kryo5\.|\.util\.DefaultInstantiator)");
  static const Pattern kryo_4(R"(\.Kryo\$DefaultInstantiator|[.$]ObjectField\.)");
  std::string text;
  for (const Thrown& thrown : trace.chain | std::views::reverse)
    text += concat(thrown.text, '\n', thrown.frames);
  Origin origin{.host = system_in(text + trace.heading, &SystemSigns::presence),
                .is_kryo_4 = kryo_4.is_in(text)};
  if (const auto found = package.groups(text)) origin.package = excerpt(found->front());
  const bool is_relocated = origin.package != usual_kryo_package;
  origin.is_foreign = is_relocated || never_sparks.is_in(text);
  origin.owner = system_in(text, &SystemSigns::serializer);
  if (origin.owner == System::spark && is_relocated) origin.owner = System::plain;
  if (origin.owner == System::unknown) origin.owner = owner_by_caller(trace, origin.host);
  return origin;
}

}  // namespace kryopp::detail::doctor
