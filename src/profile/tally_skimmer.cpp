#include "profile/tally_skimmer.hpp"

#include "runtime/discarder.hpp"
#include "runtime/record_walker.hpp"

namespace kryopp::detail {
namespace {

/// Leaves a record to the reader at a Java stream or an interpreted serializer, which need its values.
struct CountingSink : Discarder {
  struct NeedsValues {};
  [[noreturn]] static void java_object(auto&&... /*place*/) { throw NeedsValues(); }
  [[noreturn]] static void begin_code(auto&&... /*type*/) { throw NeedsValues(); }
};

class TallySkimmer final : public Skimmer {
 public:
  TallySkimmer(Tally& tally, ValueReader& reader, ReadState& state)
      : tally_(tally), reader_(reader), input_(state.input), walker_(Decoder<AnySettings>(state), sink_) {
    walker_.observe(tally);
  }

  bool skim(const Registration* root) override {
    if (records_to_leave_ > 0) {
      --records_to_leave_;
      return false;
    }
    return !tally_.expects_key() && walk(root, nullptr);
  }

  // It returns now and then, so that the reader's user can see how far it is.
  void skim_more(const Registration* root, std::uint64_t& records) override {
    constexpr std::uint64_t most_bytes = 16 << 10;
    const std::uint64_t stop =
        input_.total() + std::min<std::uint64_t>(most_bytes, ReadCursor<RuntimeFormat>(input_).available());
    while (records_to_leave_ == 0 && input_.total() < stop && walk(root, &records)) ++records;
  }

 private:
  KRYOPP_INLINE bool walk(const Registration* root, std::uint64_t* more_records) {
    try {
      walker_.walk(root, more_records);
      return true;
    } catch (const CountingSink::NeedsValues&) {
      // The next records are likely to have such an object too, and an exception is slow.
      constexpr std::size_t left_to_reader = 64;
      records_to_leave_ = left_to_reader;
      ReaderAccess::take_over(reader_);
      return false;
    }
  }

  Tally& tally_;
  ValueReader& reader_;
  Input& input_;
  CountingSink sink_;
  RecordWalker<CountingSink, Tally> walker_;
  std::size_t records_to_leave_ = 0;
};

}  // namespace

std::unique_ptr<Skimmer> skim_into(Tally& tally, ValueReader& reader) {
  ReadState& state = ReaderAccess::state(reader);
  // Otherwise a key could refer to a value that was not built.
  if (!state.auto_reset) return nullptr;
  auto skimmer = std::make_unique<TallySkimmer>(tally, reader, state);
  ReaderAccess::skim_with(reader, skimmer.get());
  return skimmer;
}

}  // namespace kryopp::detail
