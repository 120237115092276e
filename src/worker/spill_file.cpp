// A record is its key's size + 1 and its key, or 0 for the key before; its origin; its size and its bytes.

#include "worker/spill_file.hpp"

#include <kryopp/output.hpp>

namespace kryopp::detail::worker {

SpillFile::SpillFile(const std::string& folder, SortedRecords& records)
    : file_(Descriptor::temporary(folder)) {
  Output output(file_, kryo4_safe, {.initial = buffer_bytes, .max = buffer_bytes});
  const auto write_number = [&output](std::uint64_t number) {
    output.write_long(static_cast<std::int64_t>(number), IntegerForm::var_positive);
  };
  std::optional<std::string> key;
  while (const KeyedRecord* record = records.next()) {
    if (key == record->key) {
      write_number(0);
    } else {
      key = record->key;
      write_number(key->size() + 1);
      output.write_bytes(bytes_of(*key));
    }
    write_number(record->origin);
    write_number(record->bytes.size());
    output.write_bytes(record->bytes);
  }
  output.flush();
  size_ = output.total();
  file_.rewind();
}

const KeyedRecord* SpillFile::next() {
  if (!input_) input_.emplace(file_, kryo4_safe);
  if (input_->at_end()) return nullptr;
  const auto read_number = [this] {
    return static_cast<std::uint64_t>(input_->read_long(IntegerForm::var_positive));
  };
  if (const std::uint64_t key_size = read_number(); key_size != 0) {
    key_.resize(key_size - 1);
    input_->read_bytes(key_);
    record_.key = {reinterpret_cast<const char*>(key_.data()), key_.size()};
    record_.hash = hash_key(record_.key);
  }
  record_.origin = read_number();
  bytes_.resize(read_number());
  input_->read_bytes(bytes_);
  record_.bytes = bytes_;
  return &record_;
}

}  // namespace kryopp::detail::worker
