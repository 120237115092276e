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

}  // namespace

Codec::Codec(nb::dict options) : given_(std::move(options)), options_(input_options(given_)) {
  options_.files.before_reading = LibraryCall::release_gil;
  if (!names_a_system(options_.setup)) return;
  const nb::gil_scoped_release released;
  setup_ = detail::Setups(options_.context).source(options_.setup);
}

nb::object Codec::loads(const nb::bytes& data) {
  const Lease reading(idle_readings_,
                      [this] { return std::unique_ptr<Reading>(new Reading{{options_, setup_}}); });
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
                                  .is_wrapped = found.is_wrapped},
                                 true);
}

}  // namespace kryopp::python
