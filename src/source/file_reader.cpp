#include <kryopp/files.hpp>

#include "dynamic/access.hpp"
#include "dynamic/passed_over.hpp"
#include "files/file_cursor.hpp"
#include "source/record_source.hpp"

namespace kryopp {
namespace {

using namespace detail;

/// Keeps a key and a value alive, with the tuple of the two.
struct PairStorage : ReadStorage {
  Record key;
  Record value;
  std::array<Value, 2> items;
  Node node{};
};

Record pair_of(const Record& key, const Record& value) {
  const auto storage = std::make_shared<PairStorage>();
  storage->forms = ValueAccess::storage(value)->forms;
  storage->key = key;
  storage->value = value;
  storage->items = {key.value(), value.value()};
  storage->node = {&pair_form(), storage->items.data(), Node::no_serial, 2, false};
  for (const Record* half : {&key, &value})
    std::ranges::copy(passed_over(*half), std::back_inserter(storage->passed_over));
  Record pair;
  ValueAccess::root(pair) = ValueAccess::of_node(storage->node);
  ValueAccess::storage(pair) = storage;
  return pair;
}

}  // namespace

FileReader::FileReader(const Setup& setup, InputFiles files) {
  RecordFiles checked{std::move(files)};
  check_source(checked, setup);
  cursor_ = std::make_unique<FileCursor>(std::move(checked), setup);
}

FileReader::FileReader(const std::string& class_path, InputFiles files)
    : FileReader(open({.class_path = class_path}, std::move(files))) {}

FileReader FileReader::open(const SourceOptions& source, InputFiles files) {
  RecordSource opened = open_source_aloud(input_options(source, std::move(files)));
  return FileReader(std::make_unique<FileCursor>(std::move(opened.options.files), opened.setup));
}

FileReader::FileReader(std::unique_ptr<FileCursor> cursor) : cursor_(std::move(cursor)) {}
FileReader::FileReader(FileReader&&) noexcept = default;
FileReader& FileReader::operator=(FileReader&&) noexcept = default;
FileReader::~FileReader() = default;

// The records are let go first, so that the reader can use their memory again.
bool FileReader::read(Record& record) {
  record = {};
  const SplitRecord* next = cursor_->next();
  if (next != nullptr) record = next->key != nullptr ? pair_of(*next->key, *next->value) : *next->value;
  return next != nullptr;
}

bool FileReader::read(Record& key, Record& value) {
  key = value = {};
  const SplitRecord* next = cursor_->next();
  if (next == nullptr) return false;
  if (next->key != nullptr) key = *next->key;
  value = *next->value;
  return true;
}

const Setup& FileReader::setup() const { return cursor_->setup; }
bool FileReader::is_java() const { return ReaderAccess::is_java(cursor_->reader.values()); }
Error FileReader::locate(const Error& error) const { return cursor_->reader.locate(error); }

}  // namespace kryopp
