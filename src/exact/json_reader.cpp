#include <kryopp/exact_json.hpp>

#include <algorithm>

#include <kryopp/dynamic.hpp>

#include "dynamic/passed_over.hpp"
#include "exact/scalars.hpp"
#include "exact/tree_walker.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace detail {

/// Reads back what has just been written to it.
class Loopback final : public Sink, private Source {
 public:
  explicit Loopback(const Setup& setup) : reader_(setup, static_cast<Source&>(*this)) {}

  void write(Bytes bytes) override { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

  void read_back(Record& record) try {
    const std::uint64_t end = reader_.total() + bytes_.size();
    if (!reader_.read(record) || reader_.total() != end)
      throw Error(ErrorKind::damaged, "some of them are left over");
    bytes_.clear();
    taken_ = 0;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::limit) throw;
    throw Error(
        ErrorKind::mismatch, "its bytes would not read back: " + error.problem(),
        "If you have changed the number of elements or bytes, change the count that goes with it too.",
        error.where());
  }

 private:
  std::size_t read(std::span<std::uint8_t> into) override {
    const std::size_t count = std::min(into.size(), bytes_.size() - taken_);
    std::copy_n(bytes_.begin() + static_cast<std::ptrdiff_t>(taken_), count, into.begin());
    taken_ += count;
    return count;
  }

  std::vector<std::uint8_t> bytes_;
  std::size_t taken_ = 0;
  ValueReader reader_;
};

}  // namespace detail

using namespace detail;

/// The nodes that are made of a line are written, and read back. That refuses what no reader could read, and
/// leaves it to the one decoder to give Java's tokens their meaning.
class JsonReader::State {
 public:
  State(Setup setup, Source& text, JsonReaderOptions options)
      : setup_(std::move(setup)), options_(std::move(options)), tree_(text, setup_.limits()) {
    if (options_.on_loss) losses_.allow(options_.on_loss);
  }

  bool read(Record& record) try {
    if (!std::exchange(is_value_next_, false)) {
      if (!next_line()) return false;
      is_value_next_ = is_exact_ && line_.find("@key");
    }
    const JsonValue json = is_value_next_ ? line_.find("@key") : line_;
    const bool is_exact = is_value_next_ ? has_version(walker_.at = json) : is_exact_;
    is_exact ? read_exact(json, record) : read_plain(json, record);
    return true;
  } catch (const Error& error) {
    throw located(error);
  }

  Error located(const Error& error) const {
    if (error.kind() == ErrorKind::io) return error;
    const JsonValue at = walker_.at;
    const std::string path = at ? at.path() : "";
    const std::string& own_path = error.where().path;
    return error.at(
        {concat(options_.name, options_.name.empty() ? "" : ", ", "line ", at ? at.line() : tree_.line()),
         {},
         {},
         own_path.empty() ? path : concat(path, '.', own_path),
         error.where().class_name});
  }

  void check_end() const {
    if (!has_null_ || has_other_lines_) return;
    fail_in(options_.name, ErrorKind::mismatch,
            "there is nothing but null, which is what jq prints for a field that is not there",
            R"(If you mean null, write {"@value": null}.)");
  }

  bool has_empty_stream = false;

 private:
  bool next_line() {
    while (true) {
      walker_.at = {};
      walker_.at = line_ = tree_.parse_next();
      if (!line_) return false;
      (line_.is(JsonValue::Type::null) ? has_null_ : has_other_lines_) = true;
      is_exact_ = has_version(line_);
      if (!is_exact_ || !line_.find("@empty")) return true;
      if (line_.size() > 2)
        throw Error(ErrorKind::mismatch,
                    "this line says that there was no record, so it has no field to change",
                    "Check the input of dump.");
      has_empty_stream = true;
    }
  }

  static bool has_version(JsonValue json) {
    const JsonValue version = json.find("@version");
    if (!version || read_json_integer(version) == exact_view_version) return static_cast<bool>(version);
    throw Error(ErrorKind::unsupported,
                concat("this is version ", version.text(),
                       " of the exact view, and this kryopp reads version ", exact_view_version),
                "Use the kryopp that wrote it.");
  }

  void read_exact(JsonValue json, Record& record) {
    const JsonValue format = json.find("@format");
    const JsonValue follows = json.find("@follows");
    if (format && format.text() != "java")
      throw Error(ErrorKind::unsupported, R"(the only "@format" is "java")");
    if (!format) require_kryo_settings(places_->plan().recipe());
    const Value root = draft(json, places_->free({}, static_cast<bool>(format)), true,
                             follows && read_json_number(follows, Kind::boolean).as_boolean());
    format ? through_java(root, record) : through_kryo(root, record);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): a reader makes no other kind.
    std::vector<Loss>& known = static_cast<ReadStorage&>(*ValueAccess::storage(record)).passed_over;
    for (const Loss& loss : walker_.notes().losses) {
      for (const std::string& field : loss.fields) add_field(known, loss.cause, loss.class_name, field);
    }
  }

  void read_plain(JsonValue json, Record& record) {
    const Recipe& recipe = places_->plan().recipe();
    if (recipe.is_java_only && !options_.is_java) {
      throw Error(ErrorKind::bad_setup, no_kryo_settings,
                  "Say how they are to be written: give --spark RELEASE, --kryo 4 or 5, --preset NAME or "
                  "--setup FILE, or "
                  "--java for Java serialization.");
    }
    const bool is_java = recipe.prefers_java || options_.is_java;
    const Value root = draft(json, places_->free(options_.root_class, is_java), false, false);
    if (!is_java) return through_kryo(root, record);
    // Read back, each record would have enum constants of its own.
    record = drafted(root);
    ValueAccess::origin(record) = root;
  }

  Value draft(JsonValue json, const Place& place, bool is_exact, bool follows) {
    if (!follows || !storage_) {
      if (storage_.use_count() != 1) storage_ = std::make_shared<ReadStorage>();
      storage_->arena.clear();
      storage_->forms = places_;
      walker_.begin_scope(storage_->arena);
      java_writer_.begin_record();
    }
    const Value root = walker_.walk(json, place, is_exact);
    walker_.at = json;
    return root;
  }

  Record drafted(Value root) const {
    Record record;
    ValueAccess::root(record) = root;
    ValueAccess::storage(record) = storage_;
    return record;
  }

  void through_kryo(Value root, Record& record) {
    if (!kryo_writer_) {
      kryo_writer_.emplace(setup_, kryo_bytes_.emplace(setup_));
      if (options_.on_loss) kryo_writer_->allow_loss(options_.on_loss);
    }
    kryo_writer_->write(drafted(root));
    kryo_writer_->flush();
    kryo_bytes_->read_back(record);
  }

  void through_java(Value root, Record& record) {
    if (!java_bytes_) java_bytes_.emplace(setup_);
    ErrorPath path;
    try {
      java_bytes_->write(java_writer_.write(root, storage_->forms, this, path));
    } catch (const Error& error) {
      Location where;
      path.move_into(where);
      throw error.at(where);
    }
    java_bytes_->read_back(record);
  }

  void warn(std::string_view doubt) const {
    if (options_.warn)
      options_.warn(
          located(Error(ErrorKind::mismatch, std::string(doubt), "dump --exact leaves no such doubt."))
              .what());
  }

  Setup setup_;
  JsonReaderOptions options_;
  JsonTree tree_;
  std::shared_ptr<Places> places_ = std::make_shared<Places>(setup_);
  std::shared_ptr<ReadStorage> storage_;
  TreeWalker walker_{setup_, *places_, tree_, [this](std::string_view doubt) { warn(doubt); }};
  LossGuard losses_;
  BridgeWriter java_writer_{places_->plan(), losses_};
  std::optional<Loopback> java_bytes_;
  std::optional<Loopback> kryo_bytes_;
  std::optional<ValueWriter> kryo_writer_;
  JsonValue line_;
  bool has_null_ = false;
  bool has_other_lines_ = false;
  bool is_exact_ = false;
  bool is_value_next_ = false;
};

JsonReader::JsonReader(const Setup& setup, Source& text, JsonReaderOptions options)
    : state_(std::make_unique<State>(setup, text, std::move(options))) {}
JsonReader::JsonReader(JsonReader&&) noexcept = default;
JsonReader& JsonReader::operator=(JsonReader&&) noexcept = default;
JsonReader::~JsonReader() = default;

bool JsonReader::read(Record& record) {
  if (state_->read(record)) return true;
  state_->check_end();
  return false;
}

bool JsonReader::has_empty_stream() const { return state_->has_empty_stream; }
Error JsonReader::locate(const Error& error) const { return state_->located(error); }

}  // namespace kryopp
