#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/detail/runtime/identity_table.hpp>
#include <kryopp/limits.hpp>

#include "dynamic/json_text.hpp"
#include "model/page.hpp"
#include "model/stack.hpp"
#include "runtime/work_quota.hpp"
#include "views/views.hpp"

namespace kryopp::detail {

/// A map shows as a JSON object if all its keys are of such a class.
inline bool is_json_key(std::string_view class_name) { return class_name == "java.lang.String"; }

/// Shows a value as the JSON that docs/json.md describes, with its own stack.
class JsonView {
 public:
  JsonView(Sink& sink, const Limits& limits) : text_(sink), size_limit_(limits.record_bytes) {}
  JsonView(const JsonView&) = delete;
  JsonView& operator=(const JsonView&) = delete;
  ~JsonView();

  void write_line(Value value, WorkQuota* quota = nullptr);
  void flush() { text_.flush(); }

  /// For a line that others write too. `index` is the value's in a record that is an array, such as a key
  /// and a value. Gives the work that the value's size does not show, for `end_line`.
  std::uint64_t write_value(Value value, WorkQuota* quota, std::optional<std::size_t> index = {});
  KRYOPP_INLINE void end_line(WorkQuota* quota, std::uint64_t work) {
    if (quota != nullptr) quota->spend(std::max(text_.line_size(), work));
    text_.end_line();
  }
  JsonText& text() { return text_; }

 private:
  enum class Style : std::uint8_t { object, array, named_entries, paired_entries };
  static constexpr std::uint32_t no_place = IdentityTable::absent;

  struct Frame {
    Style style;
    /// Whether its children can be reached another way without being marked as shared.
    bool shares_children;
    const Node* node;
    const Value* items;  // Null if they are not in a row, and so in `gathered_`.
    std::size_t count;   // Keys and values count apart.
    std::size_t shown = 0;
    std::uint32_t place = no_place;
    std::uint32_t gathered = 0;  // Its index there.
    std::size_t first = 0;       // Among the container's items, that of `shown` 0.
    bool is_page = false;
  };

  /// A JSON Pointer, as its last token and the place before that.
  struct Place {
    std::uint32_t parent;
    Style style;
    std::size_t index;
    std::string key;
  };

  void advance(Frame& frame);
  Value item_of(const Frame& frame, std::size_t index) const;
  bool show(Value value, bool may_repeat);
  bool show_node(const Node& node, bool may_repeat);
  void show_text_of(const Node& node);
  void show_enumerated(const Node& node);
  bool show_container(const Node& node, Kind kind, bool may_repeat);
  bool open_elements(Frame& frame, const Node& inner);
  void open_page(Frame& outer, const Page& page);
  const Page* page_at(const Frame& frame, std::size_t index) const;
  std::uint32_t add_place(Place place);
  std::uint32_t place_in(const Frame& frame);
  void place_frames();
  std::uint32_t root_place();
  std::uint32_t current_place();
  std::string pointer_to(std::uint32_t place) const;
  void check_size();
  void reset_unchecked_size();

  JsonText text_;
  std::size_t size_limit_;
  WorkQuota* quota_ = nullptr;
  std::size_t work_ = 0;
  std::uint64_t unchecked_size_ = 0;  // No limit can be near before this.
  Stack<Frame> frames_;
  std::vector<Elements> gathered_;
  std::vector<std::shared_ptr<const Node>> pages_;
  std::uint64_t page_allowance_ = 0;  // What its pages add to the limit of a record.
  std::string formatted_;
  std::optional<std::size_t> root_index_;
  std::vector<Place> places_;  // Empty until something may be repeated.
  IdentityTable first_places_;
};

}  // namespace kryopp::detail
