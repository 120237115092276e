#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "dynamic/access.hpp"
#include "dynamic/json_view.hpp"

namespace kryopp::detail {

/// Writes a reader's records as lines of JSON. It takes the reader's place for each object whose JSON can be
/// written straight from the bytes, and shows the reader's tree of any other.
class JsonLines final : public Skimmer {
 public:
  JsonLines(ValueReader& reader, Sink& sink);
  ~JsonLines() override;

  /// Whether a record is two objects, a key and a value. It is asked when a record begins.
  std::function<bool()> has_keys = [] { return false; };
  /// Whether records may be written that the reader has not been asked for.
  bool may_run_ahead = false;

  bool skim(const Registration* root) override;
  void skim_more(const Registration* root, std::uint64_t& records) override;
  /// After the reader has given the record. `whole` is the value, or the tuple of the key and the value.
  void end_record(Value whole, Value value);
  /// After a failure.
  void drop_record();
  void flush() { view_.flush(); }

 private:
  struct Walk;

  ValueReader& reader_;
  WorkQuota* quota_;
  JsonView view_;
  std::unique_ptr<Walk> walk_;
  bool is_pair_ = false;
  std::size_t offered_ = 0;  // Of the record's objects.
  std::size_t written_ = 0;
  std::uint64_t work_ = 0;
  std::size_t debt_ = 0;  // Rises with each record that needed a tree after all.
};

}  // namespace kryopp::detail
