#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "dynamic/code/code_reader.hpp"
#include "exact/line_notes.hpp"
#include "exact/places.hpp"

namespace kryopp::detail {

inline constexpr const char* use_the_exact_view = "Change the JSON of dump --exact instead.";
[[noreturn]] void fail_json(std::string problem, std::string advice = {});

/// Makes nodes of the JSON of a record, plain or exact, with its own stack. They are fit for a writer, but
/// those that are given token by token have no meaning.
class TreeWalker final : private CallSource {
 public:
  /// It is told of a value that may not be what was meant, while `at` is that value.
  using Doubt = std::function<void(std::string_view doubt)>;

  TreeWalker(const Setup& setup, Places& places, JsonTree& tree, Doubt on_doubt);

  /// Forgets the objects so far, to which later records could have referred.
  void begin_scope(Arena& arena);
  Value walk(JsonValue record, const Place& place, bool is_exact);
  const LineNotes& notes() const { return notes_; }

  JsonValue at;  ///< What is being read, for an error to name.

 private:
  /// The members of an object that say what it is.
  struct Marks {
    JsonValue class_name, value, id, ref, java, read, block, unchecked, misfit;

    bool is_any() const { return class_name || value || ref || java || read || block || unchecked; }
  };

  enum class Role : std::uint8_t {
    value,
    content,  ///< Of a wrapper that has the same JSON, and that is what a reference to it means.
    entry,    ///< A member of an object, as a tuple.
    given,
  };

  struct Slot {
    JsonValue json;
    const Place* place;
    Role role = Role::value;
    Value given = {};
  };

  struct Frame {
    Node* node;
    JsonValue json;
    std::size_t first_slot;
    std::size_t next_slot;
    std::size_t first_item;
    JsonValue next_call = {};  // Of a `CodeNode`.
  };

  /// An object that is about to be made.
  struct Wanted {
    JsonValue json;
    Marks marks;
    JsonValue content;  // Its "@value", or itself if it is bare.
    const Place& place;
    bool has_identity;
  };

  void find_targets();
  void advance(Frame& frame);
  void finish(const Frame& frame);
  void visit(JsonValue json, const Place& place, bool has_identity);
  Marks marks_of(JsonValue json) const;
  bool is_mark(JsonValue member) const;
  void allow_only_marks(JsonValue json) const;
  JsonValue target_of(JsonValue ref);
  bool needs_wrapper(JsonValue json, const Marks& marks);
  void visit_optional(JsonValue json, const Place& place);
  void visit_reference(const Marks& own, const Place& place);
  void visit_new(const Wanted& wanted);
  std::string class_of(const Wanted& wanted);
  void check_class(std::string_view class_name, const Place& place, const Marks& marks);

  Value number_in(JsonValue json, Kind kind);
  Value text_in(const Wanted& wanted, const Body& body);
  Value string_of(const Form& form, const std::string& text);
  Value primitives_in(JsonValue json, const Form& form);
  Value bit_set_in(JsonValue json, const Body& body);
  bool open_enumerated(const Wanted& wanted, std::string_view class_name);
  void open_by_content(const Wanted& wanted, const Body& given);
  void add_parts(JsonValue json, const Body& body, const Place& place, bool has_content);
  std::vector<JsonValue> members_by_key(JsonValue json, std::string_view class_name,
                                        const std::vector<Part>& parts);
  void add_elements(JsonValue array, std::span<const Place> places);
  void add_entries(JsonValue json, const Body& body);
  void visit_tokens(const Wanted& wanted);
  void add_levels(JsonValue json, const Descriptor& type, const Body& body);

  void open_code(const Wanted& wanted, const Body& body);
  void run_code();
  JsonValue take_call();
  Value take(WireCall& call, NodeMaker& maker) override;
  std::uint64_t position() const override { return work_; }
  ReadState& state() override { return *code_state_; }

  template <class Made = Node>
  Made& new_node(const Made& made) {
    Made& node = *std::construct_at(maker_.allocate<Made>(1), made);
    node.serial = ++last_serial_;
    return node;
  }
  Value lone(const void* kind, std::string_view name, const std::function<Value()>& make);
  void open(Node& node, JsonValue json, bool has_identity);
  void give(Value value, const Wanted& wanted);
  void remember(JsonValue json, Value value);
  void doubt(std::string_view text);

  const Setup& setup_;
  Places& places_;
  JsonTree& tree_;
  Doubt on_doubt_;
  NodeMaker maker_;
  Arena* arena_ = nullptr;
  std::uint64_t last_serial_ = take_serial_range();
  std::set<std::string, std::less<>> doubts_;
  std::optional<ReadState> code_state_;
  std::unique_ptr<CodeReader> code_;
  std::uint64_t work_ = 0;

  // Of the records that can refer to each other.
  std::unordered_map<std::int64_t, Value> earlier_;
  std::map<std::pair<std::int64_t, std::string>, Value> strings_;
  std::map<std::pair<const void*, std::string>, Value> lone_values_;

  // Of the current record.
  JsonValue record_;
  bool is_exact_ = false;
  LineNotes notes_;
  std::unordered_map<std::int64_t, JsonValue> ids_;
  std::unordered_map<std::uint32_t, Value> targets_;  // By the index of their JSON; null until they are made.
  std::vector<Frame> frames_;
  std::vector<Slot> slots_;
  std::vector<Value> items_;
};

}  // namespace kryopp::detail
