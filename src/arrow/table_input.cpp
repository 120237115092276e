#include "arrow/table_input.hpp"

#include <algorithm>
#include <set>

#include "source/file_reader_access.hpp"

namespace kryopp::detail::arrow {

TableInput::TableInput(FileReader reader)
    : reader_(std::move(reader)), cursor_(FileReaderAccess::cursor(reader_)) {}

bool TableInput::can_be_reopened() const {
  return std::ranges::all_of(cursor_.queue.inputs(),
                             [](const InputSplit& input) { return input.stored_size.has_value(); });
}

const SplitRecord* TableInput::next() {
  replayed_.reset();
  if (is_holding_ || held_.empty()) {
    const SplitRecord* record = cursor_.next();
    if (is_holding_ && record != nullptr)
      held_.push_back(
          {record->key != nullptr ? std::optional(*record->key) : std::nullopt, *record->value, *record});
    return record;
  }
  Held& held = replayed_.emplace(std::move(held_.front()));
  held_.pop_front();
  held.record.value = &held.value;
  if (held.key) {
    held.record.key = &*held.key;
    held.record.whole = pair_.emplace(std::pair(held.key->value(), held.value.value())).value();
  }
  return &held.record;
}

Error TableInput::locate(const Error& error) const {
  if (!replayed_) return cursor_.reader.locate(error);
  Location where = error.where();
  where.record = replayed_->record.number;
  return error.at(where);
}

// The parts of a shuffle keep all the paths, as a file's index may be under another.
std::vector<TablePart> parts_of(const RecordFiles& files) {
  const std::vector<InputSplit> inputs = inputs_of(files);
  const auto is_shuffle = [](const InputSplit& input) { return input.kind == SplitKind::shuffle; };
  const bool has_partitions = std::ranges::all_of(
      inputs, [&](const InputSplit& input) { return !is_shuffle(input) || !input.index_path.empty(); });
  std::vector<TablePart> parts;
  std::set<std::uint32_t> partitions;
  for (const InputSplit& input : inputs) {
    if (has_partitions && is_shuffle(input)) {
      for (const InputSplit& split : splits_of(input, files)) partitions.insert(*split.partition);
    } else {
      parts.push_back({input.paths, std::nullopt});
    }
  }
  for (const std::uint32_t partition : partitions) parts.push_back({files.paths, partition});
  return parts;
}

}  // namespace kryopp::detail::arrow
