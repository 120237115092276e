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
// Work counts for more towards a quota than towards a record's limit, which a large array of small numbers
// must pass.
constexpr std::uint64_t work_weight = 8;

bool has_json_keys(const Node& map) {
  const bool has_pairs = map.form->view == View::pairs;
  return all_paged(map.elements(), has_pairs ? 2 : 1, [&](Value element) {
    return is_json_key((has_pairs ? element : entry_in(map, element).first).class_name());
  });
}

}  // namespace

JsonView::~JsonView() {
  try {
    flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch): as std::ofstream does; flush() is there to report it.
  }
}

void JsonView::write_line(Value value, WorkQuota* quota) {
  try {
    end_line(quota, write_value(value, quota));
  } catch (...) {
    text_.drop_line();
    throw;
  }
}

std::uint64_t JsonView::write_value(Value value, WorkQuota* quota, std::optional<std::size_t> index) {
  quota_ = quota;
  page_allowance_ = 0;
  reset_unchecked_size();
  pages_.clear();
  work_ = 0;
  frames_.clear();
  gathered_.clear();
  if (!places_.empty()) first_places_.clear();
  places_.clear();
  root_index_ = index;
  show(value, false);
  while (!frames_.empty()) advance(frames_.top());
  return work_weight * work_;
}

// Shows the innermost container's children, up to one that pushes a frame.
void JsonView::advance(Frame& frame) {
  if (frame.style == Style::object) {
    const Form& form = *frame.node->form;
    while (frame.shown < frame.count) {
      const std::size_t index = frame.shown++;
      if (ValueAccess::is_unknown(frame.items[index])) continue;
      if (index > 0 || !form.class_name.empty()) text_.raw(',');
      text_.string(form.parts[index].key);
      text_.raw(':');
      if (show(frame.items[index], frame.shares_children)) return;
    }
  }
  while (frame.shown < frame.count) {
    if (const Page* page = page_at(frame, frame.shown)) return open_page(frame, *page);
    const std::size_t index = frame.shown++;
    if (const std::size_t number = frame.first + index; frame.style == Style::paired_entries) {
      text_.raw(number == 0 ? "[" : number % 2 == 0 ? "],[" : ",");
    } else if (number > 0) {
      text_.raw(frame.style == Style::named_entries && number % 2 == 1 ? ':' : ',');
    }
    const Value item = item_of(frame, index);
    const bool may_repeat =
        frame.shares_children || (frame.items == nullptr && gathered_.back().is_entry_shared(index / 2));
    if (show(item, may_repeat)) return;
  }
  if (frame.items == nullptr) gathered_.pop_back();
  if (frame.is_page) {
    pages_.pop_back();
  } else {
    if (frame.style == Style::paired_entries) text_.raw(']');
    text_.raw(frame.style == Style::object || frame.style == Style::named_entries ? '}' : ']');
  }
  frames_.pop();
}

KRYOPP_INLINE const Page* JsonView::page_at(const Frame& frame, std::size_t index) const {
  if (frame.items != nullptr) return page_of(frame.items[index]);
  const Node& node = gathered_.back().node();
  return node.form->view == View::entries ? page_of(node.elements()[index / 2]) : nullptr;
}

// Its frame goes on where the container's has stopped, and has the same place.
void JsonView::open_page(Frame& outer, const Page& page) {
  constexpr std::uint64_t json_per_byte = 64;
  page_allowance_ += json_per_byte * page.bytes;
  reset_unchecked_size();
  if (places_.empty()) places_.assign(1, Place{});
  place_frames();
  const Node& node = *pages_.emplace_back(page.load());
  Frame frame{outer.style, false, &node, nullptr, 0, 0, outer.place, 0, outer.first + outer.shown, true};
  open_elements(frame, node);
  const std::size_t width = outer.style == Style::array ? 1 : 2;
  outer.shown += width;
  outer.first += (page.turns - 1) * width;
  frames_.push(frame);
}

KRYOPP_INLINE Value JsonView::item_of(const Frame& frame, std::size_t index) const {
  if (frame.items != nullptr) return frame.items[index];
  const Elements& elements = gathered_[frame.gathered];
  if (frame.style == Style::array) return elements[index];
  const auto [key, value] = elements.entry(index / 2);
  return index % 2 == 0 ? key : value;
}

// These three return whether they have pushed a frame.
KRYOPP_INLINE bool JsonView::show(Value value, bool may_repeat) {
  if (text_.line_size() + work_weight * work_ > unchecked_size_) [[unlikely]] {
    check_size();
  }
  work_ += value_cost;
  const Node* node = node_of(value);
  if (node == nullptr) {
    value.is_null() ? text_.raw("null") : text_.primitive(value);
  } else if (node->form->view == View::text) {
    text_.string(node->text());
  } else {
    return show_node(*node, may_repeat || node->is_shared);
  }
  return false;
}

bool JsonView::show_node(const Node& node, bool may_repeat) {
  if (node.form->view == View::object) return show_container(node, Kind::object, may_repeat);
  if (node.form->view == View::optional) {
    Value content = ValueAccess::of_node(node);
    for (ChainGuard guard; node_of(content) != nullptr && node_of(content)->form->view == View::optional;) {
      guard.visit(*node_of(content));
      work_ += wrapper_cost;
      may_repeat |= node_of(content)->is_shared;
      content = content_of(*node_of(content));
    }
    work_ -= value_cost;
    return show(content, may_repeat);
  }
  if (node.form->view == View::constant) {
    text_.string(node.form->constants[node.size]);
  } else if (node.form->view == View::enumerated) {
    show_enumerated(node);
  } else if (const Kind kind = kind_of_node(node); kind == Kind::string) {
    show_text_of(node);
  } else if (kind == Kind::bytes) {
    text_.base64(bytes_of(node.text()));
  } else {
    return show_container(node, kind, may_repeat);
  }
  return false;
}

void JsonView::show_text_of(const Node& node) {
  std::string& text = formatted_;
  text.clear();
  append_text_of(text, node);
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

bool JsonView::show_container(const Node& node, Kind kind, bool may_repeat) {
  const Form& form = *node.form;
  if (may_repeat && places_.empty()) places_.assign(1, Place{});
  if (may_repeat && !form.is_singleton && first_places_[{&node, node.serial}] != no_place) {
    text_.raw("{\"@ref\":");
    const std::string pointer = pointer_to(first_places_[{&node, node.serial}]);
    work_ += pointer.size() / 2;
    text_.string(pointer);
    text_.raw('}');
    return false;
  }
  const bool shares_children = node.is_shared || form.view == View::wrapper || form.view == View::gathered;
  Frame frame{Style::object, shares_children, &node, node.items().data(), form.parts.size()};
  if (kind == Kind::object) {
    text_.raw('{');
    if (!form.class_name.empty()) text_.raw("\"@class\":");
    if (!form.class_name.empty()) text_.string(form.class_name);
    if (frame.count == 0) {
      // It has a place too, and its frame must not pass for one whose items are gathered.
      static constexpr Value none{};
      frame.items = &none;
    }
  } else {
    const Node& inner = unwrapped(node);
    if (!open_elements(frame, inner)) {
      text_.raw(kind == Kind::map ? "{}" : "[]");
      return false;
    }
    frame.style = kind != Kind::map      ? Style::array
                  : has_json_keys(inner) ? Style::named_entries
                                         : Style::paired_entries;
    text_.raw(frame.style == Style::named_entries ? '{' : '[');
  }
  if (may_repeat) first_places_[{&node, node.serial}] = frame.place = current_place();
  frames_.push(frame);
  return true;
}

// Returns false if there are none.
bool JsonView::open_elements(Frame& frame, const Node& inner) {
  const View view = inner.form->view;
  if (view == View::elements || view == View::pairs || view == View::tuple) {
    const std::span<const Value> items = view == View::tuple ? inner.items() : inner.elements();
    frame.items = items.data();
    frame.count = view == View::pairs ? items.size() / 2 * 2 : items.size();
    if (frame.count == 0) return false;
  } else {
    Elements elements(inner);
    frame.items = nullptr;
    frame.count = elements.size() * (view == View::entries ? 2 : 1);
    if (frame.count == 0) return false;
    frame.gathered = static_cast<std::uint32_t>(gathered_.size());
    gathered_.push_back(std::move(elements));
  }
  return true;
}

std::uint32_t JsonView::add_place(Place place) {
  places_.push_back(std::move(place));
  return static_cast<std::uint32_t>(places_.size() - 1);
}

std::uint32_t JsonView::place_in(const Frame& frame) {
  const std::size_t index = frame.shown - 1;
  std::string_view key;
  if (frame.style == Style::object) key = frame.node->form->parts[index].key;
  if (frame.style == Style::named_entries) key = node_of(item_of(frame, index / 2 * 2))->text();
  return add_place({frame.place, frame.style, frame.first + index, std::string(key)});
}

// Frames get their places only when something inside them needs one.
void JsonView::place_frames() {
  if (frames_[0].place == no_place) frames_[0].place = root_place();
  std::size_t placed = frames_.size() - 1;
  while (frames_[placed].place == no_place) --placed;
  for (; placed + 1 < frames_.size(); ++placed) frames_[placed + 1].place = place_in(frames_[placed]);
}

std::uint32_t JsonView::root_place() {
  return root_index_ ? add_place({0, Style::array, *root_index_, {}}) : 0;
}

std::uint32_t JsonView::current_place() {
  if (frames_.empty()) return root_place();
  place_frames();
  return place_in(frames_.top());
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

void JsonView::reset_unchecked_size() {
  unchecked_size_ = std::min(size_limit_ + page_allowance_, quota_ != nullptr ? quota_->left() : UINT64_MAX);
}

// Shared strings are repeated and pointers grow with depth, so a few bytes can show as very many.
void JsonView::check_size() {
  if (quota_ != nullptr) quota_->require(std::max(text_.line_size(), work_weight * work_));
  if (std::max<std::uint64_t>(text_.line_size(), work_) > size_limit_ + page_allowance_) [[unlikely]] {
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
