#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "infer/plausibility.hpp"
#include "infer/sample.hpp"
#include "plan/plan.hpp"
#include "runtime/byte_observer.hpp"

namespace kryopp::detail {

/// What speaks for and against a setup, in the part of a sample that it has read.
struct Evidence {
  /// The bits that its values cost less than their bytes. Each doubles the odds against mere chance.
  double bits = 0;
  /// The part of `bits` that comes from `int`s and `long`s of fixed width, and the bytes that those take.
  double integer_bits = 0;
  std::size_t integer_bytes = 0;
  /// Whether one of those was in a box or an array, which no application writes by hand.
  bool has_library_integers = false;
  std::size_t values = 0;
  std::uint64_t bytes_read = 0;
  std::size_t oddities = 0;
  std::size_t changes_of_root = 0;  ///< Records of another class than the one before.
  /// Equal for two setups that found the same numbers, texts and JSON.
  std::size_t fingerprint = 0;
  std::set<std::string, std::less<>> classes;
  /// Whether an id came after the place of a Spark job's own classes, and so depends on their number.
  bool has_ids_that_shift = false;
  /// Whether one of the classes was compiled by another Scala than that of the setup's Spark.
  bool has_other_scala = false;

  void add_oddity(double cost_in_bits);
  void add_to_fingerprint(std::string_view bytes);
};

/// Gathers evidence while a reader decodes. It throws at an object that its field cannot hold.
class EvidenceGatherer final : public ByteObserver {
 public:
  EvidenceGatherer(const Plan& plan, Evidence& evidence) : plan_(plan), evidence_(evidence) {}

  void begin_excerpt(const Excerpt& excerpt);
  /// How far into the excerpt the reader has come.
  std::uint64_t position() const { return position_; }
  /// Whether the last record had a class whose bytes may be those of an older form of it.
  bool has_evolving_class() const { return has_evolving_class_; }
  bool has_misplaced_object() const { return has_misplaced_object_; }

  void begin_root(Serialization serialization) override;
  void begin_value(const void* type, std::string_view class_name) override;
  void end_value() override { open_.pop_back(); }
  void begin_item(const Item& item) override;
  void end_item() override {}
  void took(ByteKind kind, std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning) override;

 private:
  struct OpenObject {
    const Layout* layout;  ///< Null for a group of items, and within Java serialization.
    std::size_t item = 0;
    std::string_view field = {};
  };

  const Layout* layout_of(const void* type, std::string_view class_name);
  void check_place(const OpenObject& holder, const Layout& object);
  void took_class(ByteKind kind, std::uint64_t offset, std::uint64_t size, std::string_view name);
  void took_data(std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning);
  bool swallows_mark(std::uint64_t offset, Value number) const;
  void add_number(Value number, std::uint64_t size);
  void add_array(Kind primitive, std::uint64_t offset, std::uint64_t count);
  void add(const Cost& cost, double bits);

  const Plan& plan_;
  Evidence& evidence_;
  const Excerpt* excerpt_ = nullptr;
  std::uint64_t position_ = 0;
  std::size_t roots_ = 0;
  std::uint64_t body_start_ = 0;  // Of the last object that began.
  std::vector<OpenObject> open_;
  std::map<const void*, const Layout*> layouts_;
  std::set<std::tuple<const Layout*, std::size_t, const Layout*>> checked_places_;
  /// The classes of the last two top-level objects, which in a shuffle are a key and a value.
  std::array<const void*, 2> last_roots_{};
  bool has_evolving_class_ = false;
  bool has_misplaced_object_ = false;
};

}  // namespace kryopp::detail
