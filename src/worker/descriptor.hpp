#pragma once

#include <string>

#include <kryopp/stream.hpp>

namespace kryopp::detail::worker {

/// An open file or pipe, unbuffered. It is closed with this object.
class Descriptor final : public Source, public Sink {
 public:
  /// `name` and `advice` are for errors.
  Descriptor(int number, std::string name, const char* advice);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() override;

  /// A file in this folder that has no name, so that it goes with the process however that ends.
  static Descriptor temporary(const std::string& folder);

  std::size_t read(std::span<std::uint8_t> into) override;
  void write(Bytes bytes) override;
  void rewind();

 private:
  [[noreturn]] void fail(const char* action) const;

  int number_;
  std::string name_;
  const char* advice_;
};

}  // namespace kryopp::detail::worker
