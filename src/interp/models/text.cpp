// Strings are UTF-8 here, so whatever counts characters is followed only for ASCII.

#include <algorithm>
#include <array>

#include "interp/models/collections.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

const std::string& ascii(const Call& call, std::size_t index) {
  const std::string& text = call.text(index);
  if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) >= 0x80; })) call.give_up();
  return text;
}

// Of a string or a char.
std::string pattern(const Call& call, std::size_t index) {
  const std::optional<std::string> text =
      text_of(call[index], call.type(index) == "int" ? "char" : call.type(index));
  if (!text || text->empty()) call.give_up(call.doubt(index));
  // The worst case of a search.
  call.machine().budget.spend(text->size() * call.text(0).size() / 64);
  return *text;
}

// Text is mostly made for messages, so text that is not known loses nothing but itself.
Action as_text(const Call& call, std::size_t index) {
  std::optional<std::string> text = text_of(call[index], call.type(index));
  return text ? call.give_text(std::move(*text)) : call.give_opaque(call.doubt(index));
}

Action append(const Call& call) {
  Object& self = call.object(0);
  const std::optional<std::string> text = text_of(call[1], call.type(1));
  if (self.nature != Nature::instance) call.give_up();
  call.heap().will_change(self);
  if (!text && self.lost == nullptr) call.heap().forget(self, call.give_opaque(call.doubt(1)).value.object);
  self.tag = call.heap().parts.use(call[1], self.tag);
  if (text) call.machine().budget.allocate(2 * text->size());
  self.text += text.value_or("");
  return give(&self);
}

Action substring(const Call& call) {
  const std::string& text = ascii(call, 0);
  const std::int64_t start = call.integer(1);
  const std::int64_t end = call.size() > 2 ? call.integer(2) : std::ssize(text);
  if (start < 0 || start > end || end > std::ssize(text)) call.give_up();
  return call.give_text(text.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)));
}

Action index_of(const Call& call) {
  const std::string& text = ascii(call, 0);
  const std::size_t found =
      call.method().name == "indexOf" ? text.find(pattern(call, 1)) : text.rfind(pattern(call, 1));
  return give_integer(found == std::string::npos ? -1 : static_cast<std::int64_t>(found));
}

std::vector<std::string> pieces(std::string_view text, std::string_view separator) {
  std::vector<std::string> found;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    found.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  found.emplace_back(text);
  return found;
}

Action replace(const Call& call) {
  const std::vector<std::string> parts = pieces(call.text(0), pattern(call, 1));
  const std::optional<std::string> replacement = text_of(call[2], call.type(2));
  if (!replacement) call.give_up(call.doubt(2));
  call.machine().budget.allocate(parts.size() * (replacement->size() + sizeof(std::string)));
  return call.give_text(joined(parts, *replacement));
}

// The separator is a regular expression, and is followed only where that means itself.
Action split(const Call& call) {
  const std::string separator = pattern(call, 1);
  if (separator.find_first_of(".$|()[]{}^?*+\\") != std::string::npos) call.give_up();
  call.machine().budget.allocate(call.text(0).size() * sizeof(std::string));
  std::vector<std::string> parts = pieces(call.text(0), separator);
  while (!call.text(0).empty() && !parts.empty() && parts.back().empty()) parts.pop_back();
  Words items;
  for (std::string& part : parts) items.push_back(Word::of(call.heap().string(std::move(part))));
  return give(call.heap().make(Nature::array, "[Ljava.lang.String;", std::move(items)));
}

Action format(const Call& call) {
  if (call.doubt(0) != nullptr || call.doubt(1) != nullptr || call[1].object == nullptr)
    return call.give_opaque();
  const Words& values = call.object(1, Nature::array).items;
  const std::vector<std::string> parts = pieces(call.text(0), "%");
  std::string text = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const bool is_plain = i <= values.size() && (parts[i].starts_with('s') || parts[i].starts_with('d'));
    const std::optional<std::string> value = is_plain ? text_of(values[i - 1], "") : std::nullopt;
    if (!value) return call.give_opaque();
    call.machine().budget.allocate(value->size());
    text += *value + parts[i].substr(1);
  }
  return call.give_text(std::move(text));
}

// Without a locale it is the default one, and the Turkish has another i.
Action change_case(const Call& call) {
  std::string text = ascii(call, 0);
  const bool to_upper = call.method().name == "toUpperCase";
  if (text.find(to_upper ? 'i' : 'I') != std::string::npos) call.give_up();
  for (char& c : text) c = (to_upper ? is_lower(c) : is_upper(c)) ? static_cast<char>(c ^ 0x20) : c;
  return call.give_text(std::move(text));
}

Action strip_margin(const Call& call) {
  std::vector<std::string> lines = pieces(call.text(0), "\n");
  if (call.text(0).find_first_of("\r\f") != std::string::npos) call.give_up();
  for (std::string& line : lines) {
    const auto start = std::ranges::find_if(line, [](char c) { return static_cast<unsigned char>(c) > ' '; });
    if (start != line.end() && *start == '|') line.erase(line.begin(), start + 1);
  }
  return call.give_text(joined(lines, "\n"));
}

Action repeat(const Call& call) {
  constexpr std::int64_t most = 255;
  if (call.integer(1) < 0 || call.integer(1) > most) call.give_up();
  call.machine().budget.allocate(call.text(0).size() * static_cast<std::size_t>(call.integer(1)));
  return call.give_text(
      joined(std::vector<std::string_view>(static_cast<std::size_t>(call.integer(1)), call.text(0)), ""));
}

Action hash_code(const Call& call) {
  std::uint32_t hash = 0;
  for (const char c : ascii(call, 0)) hash = hash * 31 + static_cast<std::uint32_t>(c);
  return give_integer(static_cast<std::int32_t>(hash));
}

constexpr auto text_rows = std::to_array<ModelRow>({
    {"java.lang.Object", "toString()", [](const Call& call) { return as_text(call, 0); }},
    {"java.lang.String", "valueOf(L) valueOf(Z) valueOf(C) valueOf(I) valueOf(J)",
     [](const Call& call) { return as_text(call, 0); }},
    {"java.lang.Integer java.lang.Long", "toString(I) toString(J)",
     [](const Call& call) { return as_text(call, 0); }},
    {"java.lang.StringBuilder", "<init>() <init>(I)", do_nothing},
    {"java.lang.StringBuilder",
     "<init>(L) append(L) append(Z) append(C) append(I) append(J) append(F) append(D)", append},
    {"java.lang.String", "length()",
     [](const Call& call) { return give_integer(std::ssize(ascii(call, 0))); }},
    {"java.lang.String", "isEmpty()", [](const Call& call) { return give_truth(call.text(0).empty()); }},
    {"java.lang.String", "hashCode()", hash_code},
    {"java.lang.String", "concat",
     [](const Call& call) { return call.give_text(call.text(0) + call.text(1)); }},
    {"java.lang.String", "trim()",
     [](const Call& call) { return call.give_text(std::string(trimmed(call.text(0)))); }},
    {"java.lang.String", "intern()",
     [](const Call& call) {
       return call.machine().reading != nullptr ? give(call[0]) : give(call.heap().interned(call.text(0)));
     }},
    {"java.lang.String", "startsWith(L)",
     [](const Call& call) { return give_truth(call.text(0).starts_with(call.text(1))); }},
    {"java.lang.String", "endsWith",
     [](const Call& call) { return give_truth(call.text(0).ends_with(call.text(1))); }},
    {"java.lang.String", "contains",
     [](const Call& call) { return give_truth(call.text(0).find(pattern(call, 1)) != std::string::npos); }},
    {"java.lang.String", "equalsIgnoreCase",
     [](const Call& call) {
       return give_truth(call[1].object != nullptr &&
                         lower_case(ascii(call, 0)) == lower_case(ascii(call, 1)));
     }},
    {"java.lang.String", "indexOf(I) indexOf(L) lastIndexOf(I) lastIndexOf(L)", index_of},
    {"java.lang.String", "charAt",
     [](const Call& call) {
       if (call.integer(1) < 0 || call.integer(1) >= std::ssize(ascii(call, 0))) call.give_up();
       return give_integer(call.text(0)[static_cast<std::size_t>(call.integer(1))]);
     }},
    {"java.lang.String", "toUpperCase toLowerCase", change_case},
    // These four are of Scala's StringOps.
    {"java.lang.String", "repeat $times", repeat},
    {"java.lang.String", "stripMargin()", strip_margin},
    {"java.lang.String", "nonEmpty()", [](const Call& call) { return give_truth(!call.text(0).empty()); }},
    {"java.lang.String", "toBoolean()",
     [](const Call& call) {
       const std::string text = lower_case(call.text(0));
       if (text != "true" && text != "false") call.give_up();
       return give_truth(text == "true");
     }},
    {"java.lang.String", "substring", substring},
    {"java.lang.String", "replace", replace},
    {"java.lang.String", "split(L)", split},
    {"java.lang.String", "format(LL) formatted", format},
});

}  // namespace

std::span<const ModelRow> text_models() { return text_rows; }

}  // namespace kryopp::detail::interp
