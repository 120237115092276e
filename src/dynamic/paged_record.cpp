#include "dynamic/paged_record.hpp"

#include <deque>
#include <unordered_map>

#include "dynamic/record_survey.hpp"
#include "dynamic/value_builder.hpp"
#include "model/page.hpp"
#include "runtime/record_walker.hpp"
#include "views/views.hpp"

namespace kryopp::detail {
namespace {

class Pager;
struct Piece;

struct DeferredRun final : Page {
  std::shared_ptr<const Node> load() const override;

  const TurnRun* run = nullptr;
  Piece* owner = nullptr;
};

/// The nodes of one decoding: of the record without its pages, or of a page.
struct Piece {
  Pager& pager;
  const Piece* outer;
  std::shared_ptr<const void> counted;  // Its copies are the pages that are loaded.
  ReadStorage storage = {};
  std::unordered_map<std::uint32_t, Node*> shared = {};
  std::deque<DeferredRun> pages = {};
};

/// Builds one piece. The survey has said which objects are shared, so only those are remembered.
class PieceBuilder : public ValueBuilder {
 public:
  PieceBuilder(ReadState& state, StreamClasses& java_classes, const RecordSurvey& survey)
      : ValueBuilder(state, java_classes), state_(state), survey_(survey) {}

  void begin_piece(Piece& piece, const TurnRun* run) {
    begin_record(piece.storage, 0);
    piece_ = &piece;
    own_run_ = run;
    next_number_ = run != nullptr ? run->first_object : 0;
    unnoted_.clear();
  }
  void end_record() {
    note_shared();
    ValueBuilder::end_record();
  }

  void number_next_object() {
    if (survey_.is_shared[next_number_]) {
      unnoted_.push_back(next_number_);
      ValueBuilder::number_next_object();
    }
    ++next_number_;
  }

  void reference(std::uint32_t number) {
    note_shared();
    for (const Piece* piece = piece_; piece != nullptr; piece = piece->outer) {
      if (const auto found = piece->shared.find(number); found != piece->shared.end())
        return push(ValueAccess::of_node(*found->second));
    }
    // Anything but a string would have pinned its page.
    ReadCursor<RuntimeFormat> cursor(state_.input);
    cursor.seek(state_.objects[number].offset);
    unnoted_.push_back(number);
    ValueBuilder::number_next_object();
    text(state_.plan.layout(state_.string_class).form, cursor.read_text(room_));
    if (sample_step > 0) numbered().top()->origin = Origin::borrowed;
  }

  void begin_turn(Decoder<AnySettings>& decoder, WalkFrame& frame) {
    for (auto found = survey_.runs.find(decoder.position());
         found != survey_.runs.end() && passes_over(found->second, frame);
         found = survey_.runs.find(decoder.position())) {
      const TurnRun& run = found->second;
      if (sample_step == 0)
        add_page(run);
      else
        omitted_bytes += run.end - run.start;
      decoder.jump(run.end, next_number_ = run.end_object);
      frame.loop.count -= run.frame.loop.count;
      frame.items += run.frame.loop.count * frame.layout->loop_width();
    }
  }

  std::uint64_t sample_step = 0;
  std::uint64_t omitted_bytes = 0;

 private:
  bool passes_over(const TurnRun& run, const WalkFrame& frame) {
    if (&run == own_run_ || run.is_pinned || run.frame.layout != frame.layout) return false;
    // A sample goes into a run that is mostly other runs.
    const auto inner = survey_.runs.upper_bound(run.start);
    return sample_step == 0 ||
           ((inner == survey_.runs.end() || inner->first >= run.end) && runs_met_++ % sample_step != 0);
  }

  void add_page(const TurnRun& run) {
    DeferredRun& page = piece_->pages.emplace_back();
    page.turns = run.frame.loop.count;
    page.bytes = run.end - run.start;
    page.run = &run;
    page.owner = piece_;
    const Node* node = ::new (piece_->storage.arena.allocate<Node>(1)) Node{
        &run.frame.layout->form, static_cast<const Page*>(&page), Node::no_serial, 0, false, Origin::page};
    for (std::size_t item = 0; item < run.frame.layout->loop_width(); ++item)
      push(ValueAccess::of_node(*node));
  }

  // A string may be decoded in several pieces, and is the same object in all.
  void note_shared() {
    for (std::size_t i = 0; i < unnoted_.size(); ++i) {
      Node& node = *(piece_->shared[unnoted_[i]] = numbered()[i]);
      node.is_shared = true;
      if (survey_.is_string[unnoted_[i]]) node.serial = first_serial_ + unnoted_[i];
    }
    unnoted_.clear();
    numbered().clear();
  }

  ReadState& state_;
  const RecordSurvey& survey_;
  Piece* piece_ = nullptr;
  const TurnRun* own_run_ = nullptr;
  std::uint32_t next_number_ = 0;
  std::vector<std::uint32_t> unnoted_;  // The numbers of `numbered()`.
  std::uint64_t first_serial_ = take_serial_range() + (std::uint64_t{1} << 32);
  std::uint64_t runs_met_ = 0;
  TextRoom room_{};
};

class Pager final : public PagedRecord {
 public:
  Pager(ReadState& state, StreamClasses& java_classes, const Paging& paging)
      : state_(state),
        survey_(state, paging.page_bytes),
        builder_(state, java_classes, survey_),
        walker_(Decoder<AnySettings>(state), builder_) {}
  Pager(const Pager&) = delete;
  Pager& operator=(const Pager&) = delete;
  ~Pager() override { ReadCursor<RuntimeFormat>(state_.input).keep_history(false); }

  void read(const Registration* root, std::uint64_t sample_step) {
    const std::uint64_t start = state_.input.total();
    RecordWalker<RecordSurvey>(Decoder<AnySettings>(state_), survey_).walk(root);
    survey_.release_numbers();
    ReadCursor<RuntimeFormat>(state_.input).keep_history();
    builder_.sample_step = sample_step;
    builder_.begin_piece(whole_, nullptr);
    walker_.walk_again(start, root);
    value_ = builder_.root();
  }

  std::shared_ptr<const Node> load(const DeferredRun& page) {
    // Pages nest no deeper than containers with runs do.
    constexpr std::size_t deepest = 64;
    if (loaded_.use_count() > static_cast<long>(deepest))
      fail_malformed(Node{&page.run->frame.layout->form, nullptr, 0, 0, false}, "contains itself");
    const auto piece = std::make_shared<Piece>(Piece{*this, page.owner, loaded_});
    builder_.begin_piece(*piece, page.run);
    walker_.walk_turns(page.run->start, page.run->first_object, page.run->frame);
    return {piece, node_of(builder_.root())};
  }

  Value value() const override { return value_; }
  std::uint64_t omitted_bytes() const override { return builder_.omitted_bytes; }

 private:
  ReadState& state_;
  RecordSurvey survey_;
  PieceBuilder builder_;
  RecordWalker<PieceBuilder> walker_;
  std::shared_ptr<const void> loaded_ = std::make_shared<int>();
  Piece whole_{*this, nullptr, {}};
  Value value_;
};

std::shared_ptr<const Node> DeferredRun::load() const { return owner->pager.load(*this); }

}  // namespace

std::unique_ptr<PagedRecord> PagedRecord::read(ReadState& state, StreamClasses& java_classes,
                                               const Registration* root, const Paging& paging) try {
  auto pager = std::make_unique<Pager>(state, java_classes, paging);
  pager->read(root, paging.sample_step);
  return pager;
} catch (const RecordSurvey::CannotDivide&) {
  return nullptr;
}

}  // namespace kryopp::detail
