#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <kryopp/detail/model/name_order.hpp>
#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/wire_format.hpp>

// The rules that the typed codec compiles in and the catalogue of layouts looks up.
namespace kryopp::detail {

/// What comes before a value's body.
enum class Slot : std::uint8_t {
  any,    ///< `writeClassAndObject`: the class, which may say null.
  known,  ///< `writeObjectOrNull`: no class.
  sure,   ///< `writeObject`: no class, and never null.
};

/// How a serializer says null by itself, which spares a known slot its null byte. Only its own code knows
/// what `in_body` looks like.
enum class NullForm : std::uint8_t { none, zero, string, class_and_flag, in_body };

/// What framing must know about a serializer.
struct BodyTraits {
  bool tracked = true;  ///< Whether its objects get reference numbers.
  NullForm null_form = NullForm::none;

  bool operator==(const BodyTraits&) const = default;
};

inline constexpr BodyTraits object_traits{};
inline constexpr BodyTraits box_traits{.tracked = false};
inline constexpr BodyTraits string_traits{.null_form = NullForm::string};
inline constexpr BodyTraits array_traits{.null_form = NullForm::zero};
constexpr BodyTraits enum_traits(bool tracks_enums) { return {tracks_enums, NullForm::zero}; }

/// Whether a mark comes before the body of a value that is not null.
KRYOPP_INLINE constexpr bool has_mark(Slot slot, BodyTraits traits, bool references) {
  return (references && traits.tracked) ||
         (slot == Slot::known && (references || traits.null_form == NullForm::none));
}

/// The byte that says null, or the first of two.
constexpr std::uint8_t null_byte(Slot slot, BodyTraits traits, bool references) {
  return slot == Slot::known && !references && traits.null_form == NullForm::string ? null_string : 0;
}

/// A count, with what is added to it to keep 0 for null.
struct SizeForm {
  IntegerForm form;
  std::uint8_t bias;
};

inline constexpr SizeForm array_length{IntegerForm::var_positive, 1};
inline constexpr SizeForm enum_ordinal{IntegerForm::var_positive, 1};
inline constexpr SizeForm java_collection_size{IntegerForm::var_positive, 0};
inline constexpr SizeForm java_map_size{IntegerForm::positive, 0};
inline constexpr SizeForm kryo5_map_size{IntegerForm::var_positive, 1};
inline constexpr SizeForm scala_collection_size{IntegerForm::positive, 0};

/// Both the seconds and the nanoseconds of an `Instant`.
inline constexpr IntegerForm instant_form = IntegerForm::positive;
inline constexpr std::int32_t nanos_per_second = 1'000'000'000;
constexpr bool is_valid_instant(std::int64_t seconds, std::int64_t nanos) {
  return seconds >= -31557014167219200 && seconds <= 31556889864403199 && nanos >= 0 &&
         nanos < nanos_per_second;
}

/// The id of a value of a Scala `Enumeration`.
inline constexpr IntegerForm enumeration_id_form = IntegerForm::fixed;

/// The parts of a tuple that chill knows to be specialised.
inline constexpr IntegerForm specialised_tuple_form = IntegerForm::fixed;

/// A declared type, as far as the bytes depend on it.
struct Finality {
  bool is_array = false;
  bool is_final = false;  ///< Of an array: whether its innermost element is final or primitive.
};

/// `FieldSerializer` asks `Kryo.isFinal`.
constexpr Slot field_slot(Finality type) { return type.is_final ? Slot::known : Slot::any; }

/// `ObjectArraySerializer` asks reflection, which calls every array class final.
constexpr Slot element_slot(Finality type) {
  return type.is_final || type.is_array ? Slot::known : Slot::any;
}

}  // namespace kryopp::detail
