#include "dynamic/json_view.hpp"

#include <kryopp/dynamic.hpp>

#include "views/enumerated.hpp"
#include "wire/message.hpp"
#include "wire/text_sink.hpp"

namespace kryopp {
namespace detail {
namespace {

// Work that the size of the JSON does not show, in bytes of JSON that would take as long.
constexpr std::size_t value_cost = 2;
constexpr std::size_t formatting_cost = 16;
constexpr std::size_t wrapper_cost = 16;
constexpr std::size_t digit_cost = 32;
constexpr std::size_t longest_cheap_text = 1024;

bool has_string_keys(const Elements& entries) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries.entry(i).first.class_name() != "java.lang.String") return false;
  }
  return true;
}

}  // namespace

JsonView::~JsonView() {
  try {
    flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch): as std::ofstream does; flush() is there to report it.
  }
}

void JsonView::write_line(Value value, WorkQuota* quota) {
  quota_ = quota;
  frames_.clear();
  places_.assign(1, Place{});
  first_places_.clear();
  work_ = outlined_ = 0;
  try {
    show(value, false);
    while (!frames_.empty()) advance(frames_.back());
    if (outline_ != nullptr) extend_outline();
    outline_ = nullptr;
    if (quota != nullptr) quota->spend(expansion());
    text_.end_line();
  } catch (...) {
    outline_ = nullptr;
    text_.drop_line();
    throw;
  }
}

// Shows one child of the innermost container. That may push a frame, so `frame` is not used afterwards.
void JsonView::advance(Frame& frame) {
  if (frame.shown == frame.count) {
    text_.raw(frame.style == Style::paired_entries ? "]]" : frame.style == Style::array ? "]" : "}");
    return frames_.pop_back();
  }
  const std::size_t index = frame.shown++;
  if (frame.style == Style::object) {
    if (ValueAccess::is_unknown(frame.node->items()[index])) return;
    if (index > 0 || !frame.node->form->class_name.empty()) text_.raw(',');
    text_.string(frame.node->form->parts[index].key);
    text_.raw(':');
    show(frame.node->items()[index], frame.shares_children);
  } else if (frame.style == Style::array) {
    if (index > 0) text_.raw(',');
    show((*frame.elements)[index], frame.shares_children);
  } else {
    show_entry(frame, index);
  }
}

// Paired entries take two turns each.
void JsonView::show_entry(Frame& frame, std::size_t index) {
  const bool is_named = frame.style == Style::named_entries;
  const std::size_t entry = is_named ? index : index / 2;
  const auto [key, value] = frame.elements->entry(entry);
  const bool may_repeat = frame.shares_children || frame.elements->is_entry_shared(entry);
  if (is_named) {
    if (index > 0) text_.raw(',');
    show_leaf(key);
    text_.raw(':');
  } else {
    text_.raw(index == 0 ? "[" : index % 2 == 0 ? "],[" : ",");
  }
  show(is_named || index % 2 == 1 ? value : key, may_repeat);
}

void JsonView::show(Value value, bool may_repeat) {
  check_size();
  const Node* node = node_of(value);
  for (ChainGuard guard; node != nullptr && node->form->view == View::optional; node = node_of(value)) {
    guard.visit(*node);
    work_ += wrapper_cost;
    may_repeat |= node->is_shared;
    value = content_of(*node);
  }
  work_ += value_cost;
  if (value.is_null()) return text_.raw("null");
  if (node == nullptr || node->form->view == View::text) return show_leaf(value);
  if (node->form->view == View::enumerated) return show_enumerated(*node);
  const Kind kind = kind_of_node(*node);
  if (kind == Kind::string) return show_text_of(*node);
  if (kind == Kind::bytes) return text_.base64(bytes_of(node->text()));
  show_container(*node, kind, may_repeat || node->is_shared);
}

void JsonView::show_leaf(Value value) {
  if (outline_ != nullptr) extend_outline();
  const Node* node = node_of(value);
  node == nullptr ? text_.primitive(value) : text_.string(node->text());
  outlined_ = text_.line_size();
}

// A line that is too long to be kept whole gets no outline.
void JsonView::extend_outline() {
  if (const std::optional<std::string_view> line = text_.line()) {
    outline_->emplace_back(line->substr(outlined_));
  } else {
    std::exchange(outline_, nullptr)->clear();
  }
}

void JsonView::show_text_of(const Node& node) {
  const std::string text = text_of_node(node);
  if (node.form->view == View::formatted)
    work_ += text.size() > longest_cheap_text ? text.size() * digit_cost : formatting_cost;
  text_.string(text);
}

void JsonView::show_enumerated(const Node& node) {
  const Enumerated value = enumerated(node);
  text_.raw("{\"@class\":");
  text_.string(value.owner);
  text_.raw(concat(",\"id\":", value.id, '}'));
}

void JsonView::show_container(const Node& node, Kind kind, bool may_repeat) {
  const View view = node.form->view;
  const bool is_repeated_in_full = node.form->is_singleton;
  const bool shares_children = node.is_shared || view == View::wrapper || view == View::gathered;
  if (may_repeat && !is_repeated_in_full && first_places_[{&node, 0}] != no_place) {
    text_.raw("{\"@ref\":");
    const std::string pointer = pointer_to(first_places_[{&node, 0}]);
    work_ += pointer.size() / 2;
    text_.string(pointer);
    return text_.raw('}');
  }
  Frame frame{Style::object, shares_children, &node, std::nullopt, node.form->parts.size()};
  if (kind == Kind::object && node.form->class_name.empty()) {
    text_.raw('{');
  } else if (kind == Kind::object) {
    text_.raw("{\"@class\":");
    text_.string(node.form->class_name);
  } else {
    frame.count = frame.elements.emplace(node).size();
    if (frame.count == 0) return text_.raw(kind == Kind::map ? "{}" : "[]");
    frame.style = kind != Kind::map                  ? Style::array
                  : has_string_keys(*frame.elements) ? Style::named_entries
                                                     : Style::paired_entries;
    if (frame.style == Style::paired_entries) frame.count *= 2;
    text_.raw(frame.style == Style::named_entries ? '{' : '[');
  }
  if (may_repeat) first_places_[{&node, 0}] = frame.place = current_place();
  frames_.push_back(std::move(frame));
}

std::uint32_t JsonView::place_in(const Frame& frame) {
  const std::size_t index = frame.shown - 1;
  std::string_view key;
  if (frame.style == Style::object) key = frame.node->form->parts[index].key;
  if (frame.style == Style::named_entries) key = node_of(frame.elements->entry(index).first)->text();
  places_.push_back({frame.place, frame.style, index, key});
  return static_cast<std::uint32_t>(places_.size() - 1);
}

// Frames get their places only when something inside them needs one.
std::uint32_t JsonView::current_place() {
  if (frames_.empty()) return 0;
  frames_.front().place = 0;
  std::size_t placed = frames_.size() - 1;
  while (frames_[placed].place == no_place) --placed;
  for (; placed + 1 < frames_.size(); ++placed) frames_[placed + 1].place = place_in(frames_[placed]);
  return place_in(frames_.back());
}

std::string JsonView::pointer_to(std::uint32_t place) const {
  std::vector<const Place*> tokens;
  for (; place != 0; place = places_[place].parent) tokens.push_back(&places_[place]);
  std::string pointer;
  for (; !tokens.empty(); tokens.pop_back()) {
    const Place& token = *tokens.back();
    pointer += '/';
    if (token.style == Style::array) pointer += std::to_string(token.index);
    if (token.style == Style::paired_entries) pointer += concat(token.index / 2, '/', token.index % 2);
    for (const char c : token.key) {
      pointer += c == '~'   ? std::string_view("~0")
                 : c == '/' ? std::string_view("~1")
                            : std::string_view(&c, 1);
    }
  }
  return pointer;
}

// Work counts for more here than towards a record's limit, which a large array of small numbers must pass.
std::uint64_t JsonView::expansion() const { return std::max<std::uint64_t>(text_.line_size(), 8 * work_); }

// Shared strings are repeated and pointers grow with depth, so a few bytes can show as very many.
void JsonView::check_size() const {
  if (quota_ != nullptr) quota_->require(expansion());
  if (std::max<std::uint64_t>(text_.line_size(), work_) > size_limit_) [[unlikely]] {
    throw Error(ErrorKind::limit, concat("the record's JSON takes over ", size_limit_, " bytes"),
                raise_record_limit);
  }
}

}  // namespace detail

JsonWriter::JsonWriter(Sink& sink, const Limits& limits)
    : view_(std::make_unique<detail::JsonView>(sink, limits)) {}
JsonWriter::JsonWriter(JsonWriter&&) noexcept = default;
JsonWriter& JsonWriter::operator=(JsonWriter&&) noexcept = default;
JsonWriter::~JsonWriter() = default;

void JsonWriter::write(Value value) { view_->write_line(value); }
void JsonWriter::flush() { view_->flush(); }

std::string to_json(Value value, const Limits& limits) {
  detail::TextSink sink;
  detail::JsonView view(sink, limits);
  view.write_line(value);
  view.flush();
  sink.text.pop_back();
  return std::move(sink.text);
}

}  // namespace kryopp
