#include "dynamic/code/code_reader.hpp"

#include "dynamic/code/code_view.hpp"
#include "dynamic/code/heap_import.hpp"
#include "dynamic/code/wire_calls.hpp"
#include "runtime/work_quota.hpp"

namespace kryopp::detail {

using interp::Word;

Value CallsOnBytes::take(WireCall& call, NodeMaker& maker) {
  if (call.method == WireCall::Method::java_object)
    return bridge_.read_token(decoder_, arena_, stream_of(call), report_);
  if (call.method == WireCall::Method::java_header) {
    report_.end_item();
    bridge_.read_header(decoder_, stream_of(call), report_);
  }
  return read_call(call, decoder_, report_, maker);
}

class CodeReader::State {
  using Wire = WireCall::Method;

 public:
  State(const Plan& plan, FormStore& forms)
      : reading_(plan), maker_(plan, forms), import_(reading_), view_(reading_.machine, maker_) {}

  bool begin_record(Arena& arena) {
    if (!open_.empty()) return false;
    if (reading_.input != nullptr) end_heap();
    maker_.begin_record(arena);
    return true;
  }

  void begin(CodeNode& node, const Registration& type, HeldObserver* observer) {
    observer_ = observer;
    if (observer != nullptr) observer->hold();
    interp::Object* given = std::exchange(reading_.given, nullptr);
    open_.push_back({&node, &type, nullptr, calls_.size(), parts_.size(), reading_.has_references});
    open_.back().serializer = node.layout->is_given ? given : serializer_of(type, *node.layout);
    if (open_.back().serializer == nullptr)
      throw Error(ErrorKind::unsupported, concat("cannot find the serializer of ", type.name, " again"));
    if (reading_.input == nullptr) reading_.begin_record();
  }

  bool is_waiting() const { return open_.back().is_waiting; }

  std::optional<WantedObject> run(CallSource& source, Value answer) {
    Open& open = open_.back();
    std::optional<Word> result;
    if (std::exchange(open.is_waiting, true)) {
      result = give(open.wanted, open.wanted_tag, answer, source);
    } else {
      position_ = source.position();
      result = reading_.begin(*open.serializer, *open.type);
    }
    while (!result) {
      WireCall call = reading_.wanted;
      const interp::PartTag tag = reading_.wanted_tag;
      if (call.has_value())
        parts_.push_back({tag,
                          {},
                          observer_ != nullptr
                              ? observer_->begin_part(reading_.machine.heap.parts[tag].read_by->name)
                              : 0});
      if (call.method == Wire::object || call.method == Wire::body) {
        open.wanted = call;
        open.wanted_tag = tag;
        if (interp::Object* referenced = reading_.reads.back().referenced) {
          referenced->is_open = true;
          import_.note(*open.node, Word::of(referenced));
        }
        return WantedObject{
            {call.slot, call.type, nullptr, call.serializer != nullptr ? call.serializer->get() : nullptr},
            call.method == Wire::body};
      }
      if (call.method == Wire::suspend_references || call.method == Wire::enable_references)
        source.state().suspend_references(call.flag);
      const Value value = source.take(call, maker_);
      result = give(call, tag, value, source);
    }
    finish(*result, source.state());
    return std::nullopt;
  }

 private:
  struct Open {
    CodeNode* node;
    const Registration* type;
    interp::Object* serializer;
    std::size_t first_call;
    std::size_t first_part;
    bool had_references;
    bool is_waiting = false;
    WireCall wanted = {};
    interp::PartTag wanted_tag = {};
  };

  interp::Object* serializer_of(const Registration& type, const Layout& layout) {
    interp::Object*& known = serializers_[&layout];
    return known != nullptr ? known : known = reading_.serializer_for(type, *layout.hand_written);
  }

  std::optional<Word> give(const WireCall& call, interp::PartTag tag, Value token, const CallSource& source) {
    const Value value = meaning_of(token);
    maker_.check_memory(calls_.size() * sizeof(MadeCall));
    calls_.push_back({call, token});
    if (call.has_value()) parts_.back().value = value;
    // Offsets within a chunk leave lengths out, so they can also go back.
    const std::uint64_t before = std::exchange(position_, source.position());
    if (position_ > before) reading_.allow_work(position_ - before, 1);
    const bool is_object = node_of(value) != nullptr || call.method == Wire::object ||
                           call.method == Wire::body || call.method == Wire::java_object;
    const Word word = is_object ? import_.object_for(value) : HeapImport::number_for(value);
    if (word.object != nullptr && word.object->is_new())
      (word.object->nature == interp::Nature::box ? word.object->items[0].tag : word.object->tag) = tag;
    reading_.wanted_tag = tag;
    return reading_.answer(word);
  }

  void finish(Word result, ReadState& state) {
    const Open open = open_.back();
    CodeNode& node = *open.node;
    if (reading_.has_references != open.had_references) {
      throw Error(ErrorKind::unsupported,
                  concat("the serializer of ", open.type->name, " leaves references turned ",
                         reading_.has_references ? "on" : "off"),
                  "kryopp follows a serializer only if it puts that setting back.");
    }
    node.calls = maker_.keep(std::span<const MadeCall>(calls_).subspan(open.first_call));
    node.is_null =
        result.object == nullptr && !state.references && node.layout->traits.null_form == NullForm::in_body;
    if (reading_.machine.heap.parts.depends_on_setup) node.only_under = &state.plan;
    const std::span<ReadPart> parts = std::span(parts_).subspan(open.first_part);
    if (interp::Object* referenced = reading_.reads.back().referenced) referenced->is_open = false;
    view_.show(node, result, parts, observer_ != nullptr);
    if (observer_ != nullptr) name_parts(*node.layout, parts);
    if (result.object != nullptr && result.object->is_new()) {
      result.object->node = &node;
      result.object->is_changed = false;
    }
    result.tag = {};
    import_.note(node, result);
    calls_.resize(open.first_call);
    parts_.resize(open.first_part);
    reading_.reads.pop_back();
    if (open_.size() == 1 && state.quota != nullptr)
      state.quota->spend(reading_.machine.budget.steps() -
                         std::exchange(steps_, reading_.machine.budget.steps()));
    open_.pop_back();
    if (open_.empty() && !reading_.has_state()) end_heap();
  }

  void name_parts(const Layout& layout, std::span<const ReadPart> parts) {
    constexpr std::size_t most_paths = 256;
    auto& known = paths_[&layout];
    for (const ReadPart& part : parts) {
      const ByteKind steering =
          reading_.machine.heap.parts[part.tag].is_count ? ByteKind::length : ByteKind::framing;
      if (!part.path || part.path->empty()) {
        observer_->name_part(part.held, std::nullopt,
                             part.path || node_of(part.value) != nullptr ? ByteKind::data : steering);
        continue;
      }
      const bool has_room = known.size() < most_paths || known.contains(*part.path);
      const auto& [path, index] =
          *known.try_emplace(has_room ? *part.path : "(other)", known.size() + 1).first;
      observer_->name_part(part.held, Item{index, path}, ByteKind::data);
    }
    observer_->release();
  }

  void end_heap() {
    import_.clear();
    reading_.end_record();
    steps_ = 0;
  }

  interp::Reading reading_;
  NodeMaker maker_;
  HeapImport import_;
  CodeView view_;
  HeldObserver* observer_ = nullptr;
  std::vector<Open> open_;
  std::vector<MadeCall> calls_;
  std::vector<ReadPart> parts_;
  std::uint64_t position_ = 0;
  std::size_t steps_ = 0;  // That the quota has been charged for.
  std::map<const Layout*, interp::Object*> serializers_;
  std::map<const Layout*, std::map<std::string, std::size_t>> paths_;  // With their `Item::index`.
};

CodeReader::CodeReader(const Plan& plan, FormStore& forms) : state_(std::make_unique<State>(plan, forms)) {}
CodeReader::~CodeReader() = default;

bool CodeReader::begin_record(Arena& arena) { return state_->begin_record(arena); }
void CodeReader::begin(CodeNode& node, const Registration& type, HeldObserver* observer) {
  state_->begin(node, type, observer);
}
bool CodeReader::is_waiting() const { return state_->is_waiting(); }

std::optional<WantedObject> CodeReader::run(CallSource& source, Value answer) {
  try {
    return state_->run(source, answer);
  } catch (const interp::Unknown& unknown) {
    throw Error(ErrorKind::unsupported, "cannot follow a serializer: it " + unknown.what);
  }
}

}  // namespace kryopp::detail
