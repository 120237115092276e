// The part of `TreeWalker` that answers the calls of hand-written serializers.

#include "exact/tree_walker.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {

void TreeWalker::open_code(const Wanted& wanted, const Body& body) {
  const std::string& name = body.form->class_name;
  if (!body.is_code())
    fail_json(concat("the setup gives ", name, " no hand-written serializer"),
              "Give the options that dump was given.");
  if (!wanted.marks.read || wanted.marks.value)
    fail_json(concat("only its serializer's code knows how to write the fields of a ", name),
              use_the_exact_view);
  allow_only_marks(wanted.json);
  if (!code_) {
    code_state_.emplace(setup_);
    code_ = std::make_unique<CodeReader>(places_.plan(), places_.forms());
    code_->begin_record(*arena_);
  }
  CodeNode& node = new_node(CodeNode{{body.form, nullptr, 0, 0, false, Origin::code}, {}, body.layout});
  open(node, wanted.json, wanted.has_identity);
  frames_.back().next_call = wanted.marks.read.expect(JsonValue::Type::array).first();
  code_->begin(node, *body.type, nullptr);
}

// The serializer's `read` runs as it would on bytes, and each of its calls takes the next value.
void TreeWalker::run_code() {
  Value answer;
  if (code_->is_waiting()) {
    answer = items_.back();
    items_.pop_back();
  }
  at = frames_.back().json;
  if (const std::optional<WantedObject> wanted = code_->run(*this, answer)) {
    const Placement& place = wanted->place;
    return visit(take_call(),
                 places_.free(place.type != nullptr ? std::string_view(place.type->name) : "", false,
                              place.serializer),
                 true);
  }
  if (const JsonValue unread = frames_.back().next_call) {
    at = unread;
    fail_json("the serializer does not read this value",
              "If a number before it is a count, change that too.");
  }
  frames_.pop_back();
}

JsonValue TreeWalker::take_call() {
  Frame& frame = frames_.back();
  at = frame.next_call ? frame.next_call : frame.json;
  if (!frame.next_call)
    fail_json("the serializer reads more values than \"@read\" has",
              "If one of them is a count, change that too.");
  frame.next_call = frame.next_call.next();
  ++work_;
  return at;
}

Value TreeWalker::take(WireCall& call, NodeMaker& /*maker*/) {
  using Wire = WireCall::Method;
  const Place* place = places_.of_call(call);
  if (place == nullptr) return {};
  JsonValue json = take_call();
  const JsonValue manner = json.size() == 2 && json.find("@value") ? json.find("@as") : JsonValue();
  if (manner) json = json.find("@value");
  // These places hold no object of a hand-written serializer, so this does not nest.
  const std::size_t depth = frames_.size();
  visit(json, *place, true);
  while (frames_.size() > depth) advance(frames_.back());
  const Value value = items_.back();
  items_.pop_back();
  const Node* node = node_of(value);
  if (call.method == Wire::has_more) call.flag = value.as_boolean();
  if (call.method == Wire::flagged_int) call.flag = static_cast<bool>(manner);
  if (call.method == Wire::numbers && node->size != call.count)
    fail_json(concat("the serializer reads ", call.count, " elements here, and not ", node->size),
              "If a number before this is their count, change that too.");
  if (call.method == Wire::string && manner && node != nullptr) {
    // Another text can always go the usual way.
    const bool is_markable = !node->text().empty() && ascii_prefix(node->text()) == node->size;
    if (manner.text() != "ascii" || is_markable)
      call.method = manner.text() == "ascii" ? Wire::marked_ascii : Wire::char_sequence;
  }
  return value;
}

}  // namespace kryopp::detail
