#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "gen/cpp_names.hpp"
#include "gen/declarations.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t line_width = 110;

std::string comment_lines(std::string_view indent, std::string_view text) {
  const std::string safe = escaped(text);
  std::string lines;
  std::string line;
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view word = take_until(rest, ' ');
    if (!line.empty() && line.size() + word.size() >= line_width) lines += std::exchange(line, "") + '\n';
    line += concat(line.empty() ? concat(indent, "//") : "", ' ', word);
  }
  return line.empty() ? lines : lines + line + '\n';
}

/// On one line if it fits, and else on lines of their own: one each, or as few as will do.
std::string wrapped_list(const std::string& opening, const std::vector<std::string>& items,
                         std::string_view closing, bool is_packed) {
  std::string text = fmt::format("{}{}{}\n", opening, fmt::join(items, ", "), closing);
  if (text.size() <= line_width) return text;
  const std::string indent(opening.find_first_not_of(' ') + 4, ' ');
  text = opening.substr(0, opening.find_last_not_of(' ') + 1);
  for (const std::string& item : items) {
    const bool is_first = &item == items.data();
    const bool fits =
        is_packed && !is_first && text.size() - text.rfind('\n') + item.size() + 3 <= line_width;
    text += concat(is_first ? "" : ",", fits ? " " : '\n' + indent, item);
  }
  return concat(text, closing, '\n');
}

std::string literal(std::string_view text) { return concat('"', escaped(text), '"'); }

std::string description(const Declaration& declaration, std::vector<std::string> parts) {
  const bool uses_names = declaration.kind == Declaration::Kind::structure && !parts.empty();
  parts.insert(parts.begin(), literal(declaration.jvm_name));
  return concat("constexpr auto kryopp_describe(kryopp::Tag<", declaration.name, ">) {\n",
                uses_names ? "  using namespace kryopp;\n" : "",
                wrapped_list(concat("  return ", uses_names ? "" : "kryopp::", declaration.describer, '('),
                             parts, ");", !uses_names),
                "}\n");
}

std::string enumeration_text(const Declaration& declaration) {
  std::vector<std::string> names;
  std::vector<std::string> constants;
  for (const DeclaredMember& member : declaration.members) {
    names.push_back(member.id ? concat(member.name, " = ", *member.id) : member.name);
    const std::string value = concat(declaration.name, "::", member.name);
    constants.push_back(member.body_class.empty()
                            ? value
                            : concat("kryopp::with_body(", value, ", ", literal(member.body_class), ')'));
  }
  return concat(wrapped_list(concat("enum class ", declaration.name, " { "), names, " };", true), '\n',
                description(declaration, constants));
}

std::string variant_text(const Declaration& declaration) {
  std::vector<std::string> types(declaration.members.size());
  std::ranges::transform(declaration.members, types.begin(), &DeclaredMember::type);
  return wrapped_list(concat("using ", declaration.name, " = std::variant<"), types, ">;", true);
}

std::string structure_text(const Declaration& declaration) {
  const Declaration* base = declaration.base;
  const bool adds_provenance = declaration.has_provenance && base == nullptr;
  std::string text = concat("struct ", declaration.name, base != nullptr ? " : " + base->name : "",
                            declaration.members.empty() && !adds_provenance ? " {" : " {\n");
  std::vector<std::string> parts;
  if (base != nullptr) parts.push_back(concat("extends<", base->name, '>'));
  for (const DeclaredMember& member : declaration.members) {
    text += concat(comment_lines("  ", member.warning.empty() ? member.comment : member.warning), "  ",
                   member.type, ' ', member.name, "{};\n");
    parts.push_back(concat("field<", literal(member.jvm_name), ", &", declaration.name, "::", member.name,
                           member.tag.empty() ? "" : ", ", member.tag, '>', member.calls));
  }
  if (adds_provenance) text += concat("  kryopp::Provenance ", provenance_member, "{};\n");
  return concat(text, "};\n\n", description(declaration, parts));
}

std::string layout_text(const Declaration& declaration) {
  std::vector<std::string> steps;
  steps.reserve(declaration.members.size());
  for (const DeclaredMember& member : declaration.members) {
    steps.push_back(concat("step::", member.step, '<', literal(member.jvm_name), ", &", declaration.name,
                           "::", member.name, member.step_argument.empty() ? "" : ", ", member.step_argument,
                           '>'));
  }
  const std::string name = snake_case(declaration.name) + "_layout";
  return concat(
      '\n',
      comment_lines("", concat("Its serializer is hand-written. Where the JVM registers that, call add<",
                               declaration.name, ">(", name, ").")),
      "inline constexpr auto ", name, " = [] {\n  using namespace kryopp;\n",
      wrapped_list("  return layout(", steps, ");", false), "}();\n");
}

std::string includes_for(std::string_view code) {
  constexpr auto headers = std::to_array<std::pair<const char*, const char*>>({
      {"chrono", "std::chrono"},
      {"cstdint", "_t"},
      {"map", "std::map<"},
      {"memory", "std::shared_ptr<"},
      {"optional", "std::optional<"},
      {"set", "std::set<"},
      {"string", "std::string"},
      {"tuple", "std::tuple<"},
      {"utility", "std::pair<"},
      {"variant", "std::variant<"},
      {"variant", "std::monostate"},
      {"vector", "std::vector<"},
  });
  std::string lines;
  for (const auto& [header, use] : headers) {
    const std::string line = concat("#include <", header, ">\n");
    if (code.find(use) != code.npos && !lines.ends_with(line)) lines += line;
  }
  return concat(lines, lines.empty() ? "" : "\n", "#include <kryopp/kryopp.hpp>\n");
}

/// As the arguments of `WriterFor`.
std::string settings_of(const Setup& setup) {
  const WireFormat format = setup.format();
  const char* name = format == kryo4_unsafe ? "kryo4_unsafe"
                     : format == kryo4_safe ? "kryo4_safe"
                     : format == kryo5_safe ? "kryo5_safe"
                                            : "kryo5_unsafe";
  return concat("kryopp::", name, ", ", setup.references() ? "true" : "false");
}

std::string macro_lines(const char* macro, const Declarations& ordered, const std::string& name_space,
                        const Setup& setup) {
  std::string lines;
  for (const Declaration* declaration : ordered) {
    if (declaration->kind == Declaration::Kind::structure)
      lines += concat(macro, '(', settings_of(setup), ", ", name_space, "::", declaration->name, ");\n");
  }
  return lines;
}

}  // namespace

std::string code_declarations(const Declarations& ordered, const std::string& name_space,
                              const Setup& setup) {
  return concat('\n',
                comment_lines("", concat("Link the source file that was generated with this header. It has "
                                         "the code for kryopp::WriterFor<",
                                         settings_of(setup), "> and its ReaderFor.")),
                macro_lines("KRYOPP_DECLARE_CODE", ordered, name_space, setup));
}

std::string source_text(const Declarations& ordered, const std::string& name_space, const Setup& setup,
                        const std::string& command, const std::string& header_path) {
  return concat(comment_lines("", "Generated by: " + command), "\n#include \"", header_path, "\"\n\n",
                macro_lines("KRYOPP_DEFINE_CODE", ordered, name_space, setup));
}

std::string header_text(const Declarations& ordered, const std::string& name_space,
                        const std::string& command) {
  std::string forward;
  std::string code;
  std::set<const Declaration*> known;
  for (const Declaration* declaration : ordered) {
    known.insert(declaration);
    for (const Declaration* used : declaration->uses) {
      if (known.insert(used).second) forward += concat("struct ", used->name, ";\n");
    }
    code += '\n' + comment_lines("", declaration->comment);
    switch (declaration->kind) {
      case Declaration::Kind::structure: code += structure_text(*declaration); break;
      case Declaration::Kind::enumeration: code += enumeration_text(*declaration); break;
      case Declaration::Kind::variant: code += variant_text(*declaration); break;
    }
  }
  for (const Declaration* declaration : ordered) {
    if (declaration->has_layout) code += layout_text(*declaration);
  }
  return concat(comment_lines("", "Generated by: " + command), "\n#pragma once\n\n", includes_for(code),
                "\nnamespace ", name_space, " {\n", forward.empty() ? "" : "\n", forward, code,
                "\n}  // namespace ", name_space, '\n');
}

}  // namespace kryopp::detail
