#include "javaser/java_pager.hpp"

#include <algorithm>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t deepest_container = 64;
// Past this many times the size of a page, a run stays, and the pages within it do.
constexpr std::uint64_t longest_run = 64;

}  // namespace

JavaPager::JavaPager(JavaDecoder& decoder, Input& input, Arena& arena, const Paging& paging)
    : decoder_(decoder),
      input_(input),
      arena_(arena),
      paging_(paging),
      start_(input.total()),
      open_(deepest_container) {
  decoder_.pager_ = this;
  JavaReadCursor(input_).keep_history();
}

JavaPager::~JavaPager() {
  decoder_.pager_ = nullptr;
  decoder_.handles_.release();
  JavaReadCursor(input_).keep_history(false);
}

// A rule may look into its object's fields, and some views look at all that they hold.
bool JavaPager::may_have_runs() const {
  return std::ranges::all_of(decoder_.frames_, [this](const JavaDecoder::Frame& frame) {
    const ClassMeaning& meaning = *frame.meaning;
    if (frame.object->code == Code::array) return true;
    if (meaning.rule != nullptr && !meaning.rule->only_wraps)
      return frame.place.items > 0 && !meaning.may_add_to_rule;
    const View view = meaning.by_fields.view;
    return &frame != &decoder_.frames_.top() && view != View::gathered && view != View::formatted &&
           view != View::enumerated;
  });
}

// A run has whole pairs, and the first and last objects stay, as a rule may take them for something else.
void JavaPager::before_element() {
  const std::size_t depth = decoder_.frames_.size() - 1;
  const std::size_t before = decoder_.frames_.top().place.items - 1;
  if (arena_.used() < paging_.largest_tree || depth >= deepest_container || before < 2 || before % 2 != 0)
    return;
  std::optional<Container>& container = open_[depth];
  if (!container) container = Container{may_have_runs()};
  const std::uint64_t position = decoder_.in_->position();
  if (!container->may_have_runs || (container->run && position - container->run->start < paging_.page_bytes))
    return;
  if (container->run) container->has_pages |= drop(*container->run);
  container->run = {position, decoder_.tokens_.size(), decoder_.handles_.size(), runs_.size(),
                    arena_.mark(32 * paging_.page_bytes)};
}

bool JavaPager::drop(const OpenRun& open) {
  Stack<Value>& tokens = decoder_.tokens_;
  const std::uint64_t bytes = decoder_.in_->position() - open.start;
  const auto is_extra_only = [](Value token) { return is_block(token) || node_of(token) == &end_of_extras; };
  if (open.must_stay || (runs_.size() > open.earlier_runs && bytes > longest_run * paging_.page_bytes) ||
      std::any_of(tokens.begin() + open.first_token, tokens.end(), is_extra_only))
    return false;
  runs_.resize(open.earlier_runs);
  Run& run = runs_.emplace_back();
  run.pager = this;
  run.bytes = bytes;
  run.start = open.start;
  run.first_handle = open.first_handle;
  run.tokens = tokens.size() - open.first_token;
  for (std::size_t handle = open.first_handle; handle < decoder_.handles_.size(); ++handle)
    decoder_.handles_[handle].node = nullptr;
  tokens.truncate(open.first_token);
  arena_.release_to(open.mark);
  // Two tokens stand for the run, each for half of it.
  const Node* node = ::new (arena_.allocate<Node>(1)) Node{&decoder_.bytes_form_,
                                                           static_cast<const Page*>(&run),
                                                           Node::no_serial,
                                                           static_cast<std::uint32_t>(run.tokens / 2),
                                                           false,
                                                           Origin::page};
  tokens.push(ValueAccess::of_node(*node));
  tokens.push(ValueAccess::of_node(*node));
  return true;
}

void JavaPager::keep_open_runs() {
  for (std::optional<Container>& container : open_) {
    if (container && container->run) container->run->must_stay = true;
  }
}

void JavaPager::note_string(std::uint64_t start) {
  if (start - start_ > UINT32_MAX) return;
  string_offsets_.resize(decoder_.handles_.size());
  string_offsets_.push_back(static_cast<std::uint32_t>(start - start_));
}

void JavaPager::revive(std::size_t handle) {
  const auto after = std::ranges::upper_bound(runs_, handle, {}, &Run::first_handle);
  if (after == runs_.begin()) return;
  if (handle < string_offsets_.size() && string_offsets_[handle] != 0) {
    decoder_.handles_[handle].node = &string_at(handle);
  } else {
    pin(after[-1]);
  }
}

// The string may be decoded again with its run, and is the same object there.
Node& JavaPager::string_at(std::size_t handle) {
  JavaDecoder reader(decoder_.classes_);
  JavaReadCursor cursor(input_);
  cursor.seek(start_ + string_offsets_[handle]);
  ErrorPath path;
  JavaDecoder::Reporter silent;
  const std::size_t used = strings_.used();
  reader.read(cursor, strings_, path, silent);
  check_memory(strings_.used() - used);
  is_revived_.resize(std::max(is_revived_.size(), handle + 1));
  is_revived_[handle] = true;
  Node& node = *reader.handles_[0].node;
  node.serial = first_serial_ + handle;
  if (paging_.sample_step > 0) node.origin = Origin::borrowed;
  return node;
}

// All that it points to outside itself has been kept since it was first read.
std::shared_ptr<JavaPager::Piece> JavaPager::decode(const Run& run) {
  auto piece = std::make_shared<Piece>();
  JavaDecoder reader(decoder_.classes_);
  reader.earlier_handles_ = {decoder_.handles_.begin(), run.first_handle};
  JavaReadCursor cursor(input_);
  cursor.seek(run.start);
  ErrorPath path;
  JavaDecoder::Reporter silent;
  while (piece->tokens.size() < run.tokens)
    piece->tokens.push_back(reader.read(cursor, piece->arena, path, silent));
  piece->handles.assign(reader.handles_.begin(), reader.handles_.end());
  share_strings(run, *piece);
  return piece;
}

const JavaPager::Piece& JavaPager::pin(Run& run) {
  if (!run.pinned) {
    run.pinned = decode(run);
    check_memory(run.pinned->arena.used());
    for (std::size_t handle = run.first_handle; const JavaDecoder::Handle& each : run.pinned->handles)
      decoder_.handles_[handle++].node = each.node;
  }
  return *run.pinned;
}

void JavaPager::check_memory(std::size_t more) { decoder_.maker_.check_memory(kept_bytes_ += more); }

std::shared_ptr<const Node> JavaPager::Run::load() const {
  const auto loaded = std::make_shared<std::pair<std::shared_ptr<Piece>, Arena>>(
      pinned ? pinned : pager->decode(*this), Arena());
  const Piece& piece = *loaded->first;
  NodeMaker maker(pager->decoder_.classes_.plan(), pager->decoder_.classes_.forms());
  maker.begin_record(loaded->second);
  std::vector<Value> items(form->parts.size());
  for (std::size_t i = 0; i < tokens; i += 2) {
    const Value first = meaning_of(piece.tokens[i]), second = meaning_of(piece.tokens[i + 1]);
    makes_tuples ? items.push_back(maker.tuple(first, second))
                 : void(items.insert(items.end(), {first, second}));
  }
  return {loaded, &maker.node<Value>(*form, items)};
}

void JavaPager::share_strings(const Run& run, const Piece& piece) const {
  for (std::size_t handle = run.first_handle; const JavaDecoder::Handle& each : piece.handles) {
    if (handle < is_revived_.size() && is_revived_[handle]) {
      each.node->is_shared = true;
      each.node->serial = first_serial_ + handle;
    }
    ++handle;
  }
}

JavaPager::Run* JavaPager::run_of(Value token) {
  // NOLINTNEXTLINE(*-const-cast,*-static-cast-downcast): this pager has made it.
  return const_cast<Run*>(static_cast<const Run*>(page_of(token)));
}

void JavaPager::finish(SerialObject& object, const std::function<void()>& give_meaning) {
  const std::size_t depth = decoder_.frames_.size();
  const std::optional<Container> container =
      depth < deepest_container ? std::exchange(open_[depth], {}) : std::nullopt;
  if (!container || !container->has_pages) return give_meaning();
  try {
    give_meaning();
    if (take_pages(object)) return;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::limit) throw;
  }
  expand_tokens(object);
  give_meaning();
}

// Returns false unless the object's meaning has its pages among its elements, in whole turns.
bool JavaPager::take_pages(SerialObject& object) {
  const View view = object.form->view;
  if (view != View::elements && view != View::pairs && view != View::entries) return false;
  const std::span<const Value> elements = object.elements();
  std::vector<Value> items(object.parts().begin(), object.parts().end());
  std::size_t pages = 0;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    items.push_back(elements[i]);
    Run* run = run_of(elements[i]);
    if (run == nullptr) continue;
    run->makes_tuples = i + 1 == elements.size() || run_of(elements[i + 1]) != run;
    if (view == View::pairs && (run->makes_tuples || i % 2 != 0)) return false;
    if (view == View::pairs) items.push_back(elements[i]);
    i += run->makes_tuples ? 0 : 1;
    run->form = object.form;
    run->turns = view == View::pairs || run->makes_tuples ? run->tokens / 2 : run->tokens;
    ++pages;
  }
  if (std::cmp_not_equal(2 * pages, std::ranges::count_if(object.tokens, run_of))) return false;
  decoder_.maker_.fill<Value>(object, *object.form, items);
  if (paging_.sample_step > 0) take_sample(object);
  return true;
}

// Some pages are put back, and the others are left out.
void JavaPager::take_sample(SerialObject& object) {
  std::vector<Value> items;
  const Run* last = nullptr;
  for (const Value item : object.items()) {
    Run* run = run_of(item);
    if (run == nullptr) items.push_back(item);
    if (run == nullptr || std::exchange(last, run) == run) continue;
    run->is_sampled = runs_met_++ % paging_.sample_step == 0;
    omitted_bytes_ += run->is_sampled ? 0 : run->bytes;
    if (!run->is_sampled) continue;
    pin(*run);
    const std::span<const Value> more = sampled_.emplace_back(run->load())->elements();
    items.insert(items.end(), more.begin(), more.end());
  }
  decoder_.maker_.fill<Value>(object, *object.form, items);
  expand_tokens(object, true);
}

void JavaPager::expand_tokens(SerialObject& object, bool only_sampled) {
  std::vector<Value> tokens;
  for (std::size_t i = 0; i < object.tokens.size(); ++i) {
    Run* run = run_of(object.tokens[i]);
    if (run == nullptr) {
      tokens.push_back(object.tokens[i]);
      continue;
    }
    ++i;
    if (only_sampled && !run->is_sampled) continue;
    const Piece& piece = pin(*run);
    tokens.insert(tokens.end(), piece.tokens.begin(), piece.tokens.end());
  }
  object.tokens = decoder_.maker_.keep<Value>(tokens);
}

}  // namespace kryopp::detail
