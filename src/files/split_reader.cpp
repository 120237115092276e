#include "files/split_reader.hpp"

#include <utility>

#include <kryopp/detail/runtime/decoder.hpp>

#include "dynamic/access.hpp"
#include "infer/stream_ends.hpp"
#include "javaser/protocol.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// What the smallest record costs, in bytes of JSON that would take as long.
constexpr std::uint64_t record_cost = 16;

const Node& batch_in(const Record& record) {
  const Node* batch = node_of(record.value());
  if (batch != nullptr && (batch->form->view == View::elements || batch->form->view == View::primitives))
    return *batch;
  throw Error(ErrorKind::unsupported,
              "a value of this SequenceFile is not an array, as saveAsObjectFile writes",
              "Export the values as hex or base64, and give --framing.");
}

}  // namespace

const Form& pair_form() {
  static const Form form = [] {
    Form made;
    made.class_name = "scala.Tuple2";
    made.view = View::tuple;
    made.parts = {{"_1"}, {"_2"}};
    return made;
  }();
  return form;
}

SplitReader::SplitReader(const RecordFiles& files, const Setup& setup)
    : files_(files), setup_(setup), quotas_(files), reader_(setup, Bytes()) {
  ReaderAccess::state(reader_).quota = &quotas_.expansion;
}

SplitKind SplitReader::open(const InputSplit& split) {
  is_in_stream_ = has_record_ = false;
  stream_bytes_ = 0;
  restart_ = {};
  streams_.emplace(split, files_, setup_.limits(), quotas_);
  summary_ = {streams_->kind(), streams_->codec()};
  return summary_.kind;
}

const SplitRecord* SplitReader::next() try {
  if (has_record_) count_record();
  while (is_in_stream_ || open_stream()) {
    if (read_record()) {
      quotas_.expansion.spend(record_cost);
      record_.expansion = &quotas_.expansion;
      record_.number = summary_.records + 1;
      has_record_ = true;
      ++taken_;
      return &record_;
    }
    is_in_stream_ = false;
    stream_bytes_ += reader_.total();
  }
  return nullptr;
} catch (const Error& error) {
  throw locate(error);
}

Error SplitReader::locate(const Error& error) const {
  // A full disk is no fault of the record that happened to fill it.
  if (error.kind() == ErrorKind::io)
    return {error.kind(), error.problem(), error.advice(), {error.where().file, {}, {}, {}, {}}};
  if (!streams_) return error;
  Location where = error.where();
  where.record = summary_.records + 1;
  if (!where.offset) where.offset = offset_;
  return streams_->explain(error.at(where));
}

SplitSummary SplitReader::read_rest(const RecordUser& use) {
  while (const SplitRecord* record = next()) {
    try {
      if (!use(*record)) break;
    } catch (const Error& error) {
      throw locate(error);
    }
  }
  SplitSummary summary = summary_;
  if (has_record_) {
    ++summary.records;
    summary.bytes += record_.key_bytes + record_.value_bytes;
  }
  const std::uint64_t all = stream_bytes_ + (is_in_stream_ ? reader_.total() : 0) + streams_->framing_bytes();
  summary.framing_bytes = all - std::exchange(summary.bytes, all);
  return summary;
}

void SplitReader::count_record() {
  has_record_ = false;
  ++summary_.records;
  summary_.bytes += record_.key_bytes + record_.value_bytes;
  const SplitKind kind = summary_.kind;
  if (replies_ ||
      (kind != SplitKind::stream && kind != SplitKind::cached_block && kind != SplitKind::checkpoint))
    return;
  const std::uint64_t records = summary_.records;
  const std::uint64_t start = reader_.total();
  ReaderAccess::skim_more(reader_, summary_.records);
  summary_.bytes += reader_.total() - start;
  skimmed_ += summary_.records - records;
  quotas_.expansion.spend((summary_.records - records) * record_cost);
}

void SplitReader::note_restart() {
  if (ReaderAccess::began_afresh(reader_)) restart_ = {summary_.records, *offset_};
}

// The first record has told the reader which serializer it is.
void SplitReader::pass_to(const RestartPoint& point) try {
  if (point.records <= summary_.records + 1 || (!is_in_stream_ && next() == nullptr) || replies_) return;
  Input& input = ReaderAccess::input(reader_);
  while (input.total() < point.offset) {
    ReadCursor<RuntimeFormat> cursor(input);
    cursor.require(1);
    cursor.read_bytes(std::min<std::uint64_t>(cursor.available(), point.offset - input.total()));
    cursor.commit();
  }
  has_record_ = false;
  summary_.records = point.records;
} catch (const Error& error) {
  throw locate(error);
}

bool SplitReader::open_stream() {
  offset_.reset();
  Source* stream = streams_->next();
  if (stream == nullptr) return false;
  reader_.open(*stream);
  batch_.reset();
  replies_.reset();
  if (summary_.kind != SplitKind::shuffle && is_redis_preset(setup_))
    replies_.emplace(setup_, files_.is_as_given || !files_.root_class.empty());
  taken_ = 0;
  return is_in_stream_ = true;
}

bool SplitReader::read_record() {
  switch (summary_.kind) {
    case SplitKind::shuffle: return read_pair();
    case SplitKind::object_file: return read_batch_element();
    case SplitKind::lines: return taken_ == 0 && (files_.is_hash ? read_hash_entry() : read_line());
    case SplitKind::broadcast: return read_broadcast();
    default: return replies_ ? read_reply() : read_value();
  }
}

bool SplitReader::read_value() {
  const std::optional<std::uint64_t> size = read(value_);
  if (size && summary_.kind != SplitKind::object_file) note_restart();
  if (size) record_ = {.value = &value_, .whole = value_.value(), .value_bytes = *size};
  return size.has_value();
}

bool SplitReader::read_reply() {
  replies_->begin_reply(reader_);
  if (!read_value()) return false;
  replies_->end_reply(reader_);
  return true;
}

bool SplitReader::read_broadcast() {
  if (taken_ > 0) {
    // Java serialization may end with a reset.
    if (const std::uint64_t end = reader_.total(); read(element_)) fail_after_value(end);
    return false;
  }
  if (!read_value()) throw Error(ErrorKind::truncated, "the broadcast is empty", "Copy its files again.");
  if (!ReaderAccess::is_java(reader_) && !ReaderAccess::input(reader_).at_end())
    fail_after_value(reader_.total());
  return true;
}

bool SplitReader::read_pair() {
  const std::optional<std::uint64_t> key_size = read(key_);
  if (!key_size) return false;
  note_restart();
  const std::optional<std::uint64_t> value_size = read(value_);
  if (!value_size) fail_key_without_value();
  return give_pair(*key_size, *value_size);
}

bool SplitReader::read_hash_entry() {
  read_whole_line(reader_, key_);
  const std::uint64_t key_size = reader_.total();
  stream_bytes_ += key_size;
  if (!open_stream()) {
    throw Error(ErrorKind::truncated, "the hash ends with a key that has no value",
                "Give --kind hash only for the replies to HGETALL.");
  }
  read_whole_line(reader_, value_);
  return give_pair(key_size, reader_.total());
}

bool SplitReader::give_pair(std::uint64_t key_size, std::uint64_t value_size) {
  pair_ = {key_.value(), value_.value()};
  pair_node_ = {&pair_form(), pair_.data(), Node::no_serial, 2, false};
  record_ = {&key_, &value_, ValueAccess::of_node(pair_node_), 0, key_size, value_size};
  return true;
}

bool SplitReader::read_batch_element() {
  std::uint64_t array_bytes = 0;
  while (!batch_ || taken_ == batch_->size()) {
    element_ = {};
    if (!read_value()) return false;
    array_bytes = record_.value_bytes;
    batch_.emplace(batch_in(value_));
    element_ = value_;
    taken_ = 0;
  }
  const Value element = ValueAccess::root(element_) = (*batch_)[taken_];
  if (const SerialObject* array = serial_object(value_.value()))
    ValueAccess::origin(element_) = array->tokens.size() == batch_->size() ? array->tokens[taken_] : element;
  record_ = {.value = &element_, .whole = element, .value_bytes = array_bytes};
  return true;
}

bool SplitReader::read_line() {
  if (files_.on_bad_line && !is_good_line()) return false;
  offset_ = 0;
  read_whole_line(reader_, value_);
  offset_.reset();
  record_ = {.value = &value_, .whole = value_.value(), .value_bytes = reader_.total()};
  return true;
}

// It has a reader of its own, so that observers and printers see nothing of a bad line.
bool SplitReader::is_good_line() {
  if (!line_checker_) {
    line_checker_.emplace(setup_, Bytes());
    ReaderAccess::state(*line_checker_).quota = &quotas_.expansion;
  }
  line_checker_->open(streams_->line_value());
  try {
    read_whole_line(*line_checker_, element_);
    return true;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::io) throw;
    Location where = error.where();
    where.record.reset();
    files_.on_bad_line(streams_->explain(Error(error.kind(), error.problem(), error.advice(), where)));
    return false;
  }
}

void SplitReader::read_whole_line(ValueReader& reader, Record& record) const {
  try {
    read_from(reader, record);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::truncated || files_.framing != Framing::base64) throw;
    throw Error(error.kind(), error.problem(),
                concat("A value must be on one line, as `base64 -w0` writes it. ", check_the_setup),
                error.where());
  }
  const Bytes rest = streams_->line_value().subspan(reader.total());
  if (!rest.empty() && !(ReaderAccess::is_java(reader) && is_unused_buffer(rest))) {
    fail_at(reader.total(), ErrorKind::damaged,
            concat("the value ends before the last ", rest.size(), " bytes of its line"), check_the_setup);
  }
}

bool SplitReader::read_from(ValueReader& reader, Record& record) const {
  return files_.root_class.empty() ? reader.read(record) : reader.read_object(files_.root_class, record);
}

std::optional<std::uint64_t> SplitReader::read(Record& record) {
  offset_ = reader_.total();
  // A key must outlast the next read, and a batch's elements are taken one by one.
  const bool may_page = paging_ && &record == &value_ && summary_.kind != SplitKind::object_file;
  if (may_page) paging_->is_only_record = summary_.kind == SplitKind::broadcast;
  ReaderAccess::page_with(reader_, may_page ? &*paging_ : nullptr);
  if (!read_from(reader_, record)) return std::nullopt;
  return reader_.total() - *offset_;
}

}  // namespace kryopp::detail
