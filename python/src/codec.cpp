#include "codec.hpp"

#include <utility>

#include "infer/redis_replies.hpp"
#include "model/class_names.hpp"
#include "options.hpp"
#include "wire/message.hpp"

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

}  // namespace

Codec::Codec(nb::dict options) : given_(std::move(options)), options_(input_options(given_)) {
  options_.files.before_reading = LibraryCall::release_gil;
  if (!names_a_system(options_.setup)) return;
  const LibraryCall call;
  LibraryCall::release_gil();
  setup_ = detail::Setups(options_.context).source(options_.setup);
}

nb::object Codec::loads(const nb::bytes& data) {
  const Lease reading(idle_readings_, [this] { return std::make_unique<Reading>(options_, setup_); });
  const std::string_view stored(data.c_str(), data.size());
  detail::LoneValues::Found found = [&] {
    const LibraryCall call;
    if (stored.size() >= least_long_value) LibraryCall::release_gil();
    return reading->reader.read(bytes_of(stored));
  }();
  losses_.tell_of(found.record);
  return reading->values.convert({.record = std::move(found.record),
                                  .setup = std::move(found.setup),
                                  .options = given_,
                                  .header = std::string(stored.substr(0, options_.files.skipped_bytes)),
                                  .is_java = found.is_java,
                                  .is_wrapped = found.is_wrapped});
}

// Under the options that it was read with, or under none, a value is written as it came.
Codec::Target Codec::target_for(const Origin* origin) const {
  const std::string& root = options_.files.root_class;
  if (origin != nullptr &&
      (given_.equal(origin->options) || (!setup_ && !changes_settings(options_.setup)))) {
    const bool keeps_root = root.empty() && origin->options.contains("root");
    return {origin->setup, keeps_root ? string_of(origin->options["root"]) : root,
            origin->is_java && root.empty()};
  }
  if (setup_) return {*setup_, root, detail::Plan::of(*setup_).recipe().prefers_java};
  throw Error(ErrorKind::bad_setup, "nothing says which Kryo is to read this value",
              "Give spark=, kryo=, preset= or setup=.");
}

std::string Codec::header_for(const Origin* origin) const {
  std::string header = origin != nullptr ? origin->header : "";
  const std::uint64_t wanted = options_.files.skipped_bytes;
  if (wanted == 0) return setup_ || given_.contains("skip_bytes") ? "" : header;
  if (header.size() == wanted) return header;
  throw Error(ErrorKind::bad_setup, "this value was not loaded with such a header",
              "Leave skip_bytes= out, and put the header before the result.");
}

nb::bytes Codec::dumps(nb::handle value, bool allows_loss) {
  const nb::object held = nb::getattr(value, PythonTypes::get().origin_slot, nb::none());
  const Origin* origin = nb::isinstance<Origin>(held) ? &nb::cast<const Origin&>(held) : nullptr;
  const Target target = target_for(origin);
  if (origin != nullptr && origin->is_wrapped && detail::is_redis_preset(target.setup) && !allows_loss) {
    throw Error(ErrorKind::unsupported,
                "Redisson has stored this value compressed, in an RMapCache or as a counter, and dumps "
                "writes only bare values",
                "If a bare one is what its reader takes, give allow_loss=True.");
  }
  if (target.is_java && !target.root_class.empty())
    throw Error(ErrorKind::bad_setup, "Java serialization always writes a record's class",
                "Leave root= out.");
  const std::string header = header_for(origin);
  std::erase_if(idle_writings_, [&](const std::unique_ptr<Writing>& idle) {
    return &detail::Plan::of(idle->setup) != &detail::Plan::of(target.setup);
  });
  const Lease writing(idle_writings_, [&] { return std::make_unique<Writing>(target.setup); });
  const Record record = writing->values.convert(value, target.root_class, target.is_java);
  const std::string_view class_name = record.value().class_name();
  if (!target.root_class.empty() && class_name != detail::boxed_name(target.root_class))
    throw Error(ErrorKind::mismatch, detail::concat("this value is not a ", target.root_class),
                "Leave root= out.");
  const auto write = [&](auto& writer, auto method) {
    if (allows_loss) writer.allow_loss([](const Loss& loss) { warn("losing " + to_string(loss) + '.'); });
    std::optional<nb::gil_scoped_release> released;
    const auto& storage = detail::ValueAccess::storage(record);
    if (storage->arena.used() >= least_long_value) released.emplace();
    (writer.*method)(record);
    writer.flush();
  };
  writing->written.text = header;
  if (target.is_java) {
    JavaWriter writer(target.setup, writing->written);
    write(writer, &JavaWriter::write);
  } else {
    // One that has failed, or that allows loss, is not used again.
    ValueWriter writer =
        writing->writer ? std::move(*writing->writer) : ValueWriter(target.setup, writing->written);
    writing->writer.reset();
    writer.clear();
    write(writer, target.root_class.empty() ? &ValueWriter::write : &ValueWriter::write_object);
    if (!allows_loss) writing->writer = std::move(writer);
  }
  const std::string bytes = std::move(writing->written.text);
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace kryopp::python
