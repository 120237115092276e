#include "analysis/registrations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

std::string escaped_unit(std::uint32_t unit) { return fmt::format("\\u{:04x}", unit); }

// Classes go by name, since source code cannot mention a private or an anonymous one.
constexpr const char* scala_registrator = R"(import com.esotericsoftware.kryo.Kryo

class AppRegistrator{0} {{
  {1}def registerClasses(kryo: Kryo): Unit = {{
    val names = Seq[String]({2})
    names.foreach(name => kryo.register(Class.forName(name, false, kryo.getClassLoader)))
  }}
}}
)";

constexpr const char* java_registrator = R"(import com.esotericsoftware.kryo.Kryo;

public class AppRegistrator{0} {{
  private static final String[] NAMES = {{{2}}};

  {1}public void registerClasses(Kryo kryo) {{
    for (String name : NAMES) {{
      try {{
        kryo.register(Class.forName(name, false, kryo.getClassLoader()));
      }} catch (ClassNotFoundException e) {{
        throw new IllegalStateException(e);
      }}
    }}
  }}
}}
)";

}  // namespace

std::string escaped_name(std::string_view name) {
  std::string text;
  while (!name.empty()) {
    const CodePoint point = decode(name);
    name.remove_prefix(std::max<std::size_t>(point.size, 1));
    const char32_t code = point.value;
    if (code > 0xffff) {
      text += escaped_unit(high_surrogate(code)) + escaped_unit(low_surrogate(code));
    } else if (code > '~') {
      text += escaped_unit(code);
    } else if (code < ' ') {
      text += '?';  // No reader lets such a name through, and in source even its escape could end the line.
    } else {
      text += concat(code == '"' || code == '\\' ? "\\" : "", static_cast<char>(code));
    }
  }
  return text;
}

bool is_plain_call(const RegisterCall& call) {
  const SerializerChoice& serializer = call.serializer;
  return !call.id && serializer.name.empty() && !serializer.custom && !serializer.options;
}

std::vector<std::string> registration_list(const Recipe& recipe, const KryoNeeds& needs) {
  std::vector<std::string> names;
  for (const RegisterCall& call : recipe.calls) {
    if (is_plain_call(call) && std::ranges::count(names, call.class_name) == 0)
      names.push_back(call.class_name);
  }
  std::vector<NamedBytes> missing;
  missing.reserve(needs.unregistered.size());
  for (const auto& [name, uses] : needs.unregistered) missing.push_back({name, uses.count});
  // The lower ids take one byte.
  sort_by_weight(missing);
  for (NamedBytes& type : missing) names.push_back(std::move(type.name));
  return names;
}

std::optional<std::string> registration_setting(const std::vector<std::string>& classes) {
  std::vector<std::string> names;
  for (const std::string& name : classes) {
    if (name.find(',') != std::string::npos || name.starts_with(' ') || name.ends_with(' '))
      return std::nullopt;
    names.push_back(escaped_name(name));
  }
  return "spark.kryo.classesToRegister=" + joined(names, ",");
}

std::string registrator_source(const Profile& profile, Language language) {
  const bool is_scala = language == Language::scala;
  std::vector<std::string> lines;
  lines.reserve(profile.registrations.size());
  for (const std::string& name : profile.registrations)
    lines.push_back(concat("\n      \"", escaped_name(name), '"'));
  const std::string supertype =
      concat(is_scala ? " extends" : " implements", " org.apache.spark.serializer.KryoRegistrator");
  return fmt::format(fmt::runtime(is_scala ? scala_registrator : java_registrator),
                     profile.is_spark ? supertype : "",
                     !profile.is_spark ? ""
                     : is_scala        ? "override "
                                       : "@Override\n  ",
                     joined(lines, ","));
}

}  // namespace kryopp::detail
