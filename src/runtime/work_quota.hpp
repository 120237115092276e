#pragma once

#include <cstdint>
#include <string_view>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

/// Keeps the work of a whole input in proportion to its size. `Limits` cannot, as they start afresh with
/// each record, and a few bytes can make many records that each stay just within them.
class WorkQuota {
 public:
  struct Rule {
    std::uint64_t per_stored_byte;
    std::string_view verb;
    std::string_view flag;
  };

  /// Bytes that a codec gives. LZ4, Snappy and LZF cannot reach this ratio.
  static constexpr Rule unpacking{1024, "unpacks", "--max-unpacked-size"};
  /// What is made of the records: the bytes and values of their JSON, or of their other encodings.
  static constexpr Rule expansion{8192, "expands", "--max-expansion"};

  WorkQuota(const Rule& rule, std::uint64_t free_bytes) : rule_(rule), free_(free_bytes), left_(free_bytes) {}

  /// For bytes that have been read from a file.
  void grant(std::uint64_t stored_bytes);

  /// Once this or `spend` has thrown, nothing is left.
  void require(std::uint64_t bytes) {
    if (bytes > left_) [[unlikely]] {
      fail();
    }
  }
  void spend(std::uint64_t bytes) {
    require(bytes);
    left_ -= bytes;
  }
  std::uint64_t left() const { return left_; }
  /// For work that can stop early.
  bool is_low() const { return left_ < free_ / 2; }

 private:
  [[noreturn]] KRYOPP_COLD void fail();

  Rule rule_;
  std::uint64_t free_;
  std::uint64_t left_;
};

}  // namespace kryopp::detail
