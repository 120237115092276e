#include "codec.hpp"

#include <utility>

#include "options.hpp"

namespace kryopp::python {
namespace {

// Below this, a call takes less time than another thread would keep the GIL.
constexpr std::size_t least_long_value = std::size_t{64} << 10;

/// Takes one of the idle objects, or makes one, and gives it back in the end.
template <class T>
class Lease {
 public:
  Lease(std::vector<std::unique_ptr<T>>& idle, const auto& make) : idle_(idle) {
    if (idle.empty()) idle.push_back(make());
    held_ = std::move(idle.back());
    idle.pop_back();
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { idle_.push_back(std::move(held_)); }

  T* operator->() const { return held_.get(); }

 private:
  std::vector<std::unique_ptr<T>>& idle_;
  std::unique_ptr<T> held_;
};

StoredOptions stored_options(const nb::dict& given) {
  const InputFiles files = input_files(given);
  return {files.root_class, files.skipped_bytes, files.is_as_given, files.unpacked_bytes,
          LibraryCall::release_gil};
}

void warn_of_losing(const Loss& loss) { warn("losing " + to_string(loss) + '.'); }

}  // namespace

Codec::Codec(nb::dict options)
    : given_(std::move(options)),
      source_(source_options(given_)),
      stored_(stored_options(given_)),
      first_reader_(without_gil([this] { return StoredValueReader(source_, stored_); })) {}

nb::object Codec::loads(const nb::bytes& data) {
  const Lease reading(idle_readings_,
                      [this] { return std::make_unique<Reading>(Reading{first_reader_.clone()}); });
  const Bytes stored = bytes_of({data.c_str(), data.size()});
  StoredValue found = [&] {
    const LibraryCall call;
    if (stored.size() >= least_long_value) LibraryCall::release_gil();
    return reading->reader.read(stored);
  }();
  losses_.tell_of(found.record);
  if (const Value root = found.record.value(); root.kind() == Kind::optional) {
    const Kind held = root.without_optionals().kind();
    has_given_optional_none_ |= held == Kind::null;
    has_given_optional_bool_ |= held == Kind::boolean;
  }
  return reading->values.convert({std::move(found), given_});
}

// Under the options that it was read with, or under none, a value is written as it came.
StoredValue Codec::target_for(const Origin* origin) const {
  const std::optional<Setup>& named = first_reader_.named_setup();
  const std::string& root = stored_.root_class;
  if (origin != nullptr && (given_.equal(origin->options) || (!named && !changes_settings(source_.writer)))) {
    return {{},
            origin->setup,
            root.empty() ? origin->root_class : root,
            header_for(origin),
            origin->is_java && root.empty(),
            origin->is_wrapped};
  }
  if (named)
    return {
        {}, *named, root, header_for(origin), named->prefers_java(), origin != nullptr && origin->is_wrapped};
  throw Error(ErrorKind::bad_setup, "nothing says which Kryo is to read this value",
              "Give spark=, kryo=, preset= or setup=.");
}

std::string Codec::header_for(const Origin* origin) const {
  std::string header = origin != nullptr ? origin->header : "";
  const std::uint64_t wanted = stored_.skipped_bytes;
  if (wanted == 0) return first_reader_.named_setup() || given_.contains("skip_bytes") ? "" : header;
  if (header.size() == wanted) return header;
  throw Error(ErrorKind::bad_setup, "this value was not loaded with such a header",
              "Leave skip_bytes= out, and put the header before the result.");
}

// Python has one None, one True and one False, so those cannot remember an optional around them.
void Codec::refuse_ambiguous(nb::handle value) const {
  if (value.is_none() ? !has_given_optional_none_ : !PyBool_Check(value.ptr()) || !has_given_optional_bool_)
    return;
  throw Error(
      ErrorKind::mismatch, "loads has given such a value for an optional, so its class is ambiguous",
      value.is_none()
          ? R"(Give Typed("scala.Option", None), or its like for an Optional. For null, give Typed("java.lang.Object", None).)"
          : R"(Give Typed("scala.Option", value), or its like for an Optional. For a bare one, give Typed("boolean", value).)");
}

nb::bytes Codec::dumps(nb::handle value, bool allows_loss) {
  refuse_ambiguous(value);
  const nb::object held = nb::getattr(value, PythonTypes::get().origin_slot, nb::none());
  const Origin* origin = nb::isinstance<Origin>(held) ? &nb::cast<const Origin&>(held) : nullptr;
  StoredValue target = target_for(origin);
  std::erase_if(idle_writings_, [&](const std::unique_ptr<Writing>& idle) {
    return !idle->setup.is_same(target.setup) || idle->is_java != target.is_java;
  });
  const Lease writing(idle_writings_,
                      [&] { return std::make_unique<Writing>(target.setup, target.is_java); });
  target.record = writing->values.convert(value, target.root_class);
  const auto write = [&] {
    return writing->writer.write(target, allows_loss ? warn_of_losing : LossHandler());
  };
  const std::string bytes = target.record.memory() >= least_long_value ? without_gil(write) : write();
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace kryopp::python
