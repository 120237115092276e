#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include <kryopp/detail/model/primitives.hpp>
#include <kryopp/detail/typed/compiled.hpp>
#include <kryopp/detail/typed/path_guard.hpp>
#include <kryopp/detail/typed/runtime.hpp>
#include <kryopp/tags.hpp>

// The typed codec has two levels, as Kryo has.
//
// A *body* is a serializer: it knows the class and content of an object that is neither null nor a
// reference. It derives from BodyBase and has `declared`, `write` and `read`.
//
// A *codec* fills a slot. ValueCodec puts the framing around a body; the others, in holders.hpp, add null,
// identity and choice. Its `write` and `read` are stepwise, and take everything. Its `try_write` and
// `try_read` are compiled, and return false for what they leave to those.
namespace kryopp::detail {

template <class T, class JvmTag>
constexpr auto select_codec();

template <class T, class JvmTag>
using CodecOf = typename decltype(select_codec<std::remove_cv_t<T>, JvmTag>())::type;

/// The JVM type of a field or array element that holds this C++ type.
struct DeclaredType {
  std::string_view name;
  Finality finality = {};
  bool is_final_in_scala_2_12 = false;
  bool is_fixed = false;     ///< See `jvm::Fixed`.
  bool is_not_null = false;  ///< See `jvm::NotNull`.

  /// `rule` is `field_slot` or `element_slot`.
  constexpr Slots slots(Slot (*rule)(Finality)) const {
    const auto slot_if = [&](bool is_final) {
      const Slot slot = rule({finality.is_array, is_final});
      return is_not_null && slot == Slot::known ? Slot::sure : slot;
    };
    return {slot_if(finality.is_final), slot_if(finality.is_final || is_final_in_scala_2_12)};
  }
};

/// A `max_unchecked_bytes` is the most bytes that a value can write without checking for room. One that stays
/// within `largest_bound` is inlined into its parent, and a single check serves them all.
inline constexpr std::size_t largest_bound = output_slack - 4 * longest_frame;
inline constexpr std::size_t unbounded = largest_bound + 1;
/// A record within this is inlined into the user's own loop, where a call would add a tenth to its time.
inline constexpr std::size_t small_record_bytes = 128;

template <class... Sizes>
constexpr std::size_t max_unchecked_bytes_of(Sizes... parts) {
  return std::min(unbounded, (std::size_t{0} + ... + parts));
}

/// A class name that is put together at compile time.
class ComposedName {
 public:
  constexpr ComposedName operator+(std::string_view more) const {
    ComposedName longer = *this;
    for (const char c : more) longer.text_.at(longer.size_++) = c;
    return longer;
  }
  constexpr ComposedName operator+(char more) const { return *this + std::string_view(&more, 1); }
  constexpr std::string_view view() const { return {text_.data(), size_}; }

 private:
  std::array<char, 400> text_{};
  std::size_t size_ = 0;
};

/// The defaults of a body that has one class, `Body::key`.
template <class Body>
struct BodyBase {
  static constexpr std::size_t max_unchecked_bytes = unbounded;
  static constexpr bool is_one_class = true;
  /// Registered in every Kryo, so that a slot without a class need not look it up.
  static constexpr bool is_built_in = false;
  /// Whether it is the registration that says how the serializer writes null.
  static constexpr bool may_evolve = false;
  /// Whether `write` and `read` take a mode other than `Stepwise`.
  static constexpr bool is_compiled = false;
  /// Whether its values have a `kryopp_provenance`.
  static constexpr bool has_provenance = false;

  /// `settings` is a `CodecState` or a `CompiledSettings`.
  static constexpr BodyTraits traits(const auto& /*settings*/) { return object_traits; }
  /// Those that compiled code reads, the most usual last.
  static constexpr std::span<const ClassKey> compiled_classes() { return {&Body::key, 1}; }
  /// Whether compiled code can write this value, as the class that `key_of` gives.
  KRYOPP_INLINE static constexpr bool is_plain(const CodecState& /*state*/, const auto& /*value*/) {
    return true;
  }
  KRYOPP_INLINE static constexpr const ClassKey& key_of(const auto& /*value*/) { return Body::key; }

  KRYOPP_INLINE static const Registration& only_class(CodecState& state) { return state.bind(Body::key); }
  static const Registration& class_of(CodecState& state, const auto& value) {
    return Body::is_built_in ? Body::only_class(state) : state.bind(Body::key_of(value));
  }
  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
    return &type == &Body::only_class(state);
  }
  static constexpr std::string_view body_class(const auto& /*value*/) { return {}; }
  /// The identity of a value that the JVM has only one of, and so writes once in a record.
  /// Any other has a null `type`.
  KRYOPP_INLINE static Identity singleton(CodecState& /*state*/, const auto& /*value*/) { return {}; }
};

/// For the mark before a body. A null is the same byte under every field serializer.
template <class Body>
KRYOPP_INLINE BodyTraits traits_of(const CodecState& state, const Registration& type) {
  if constexpr (Body::may_evolve) return {.null_form = type.traits.null_form};
  if constexpr (requires { Body::traits_in(state, type); }) return Body::traits_in(state, type);
  return Body::traits(state);
}

/// The class of a slot that has none on the wire.
template <class Body>
KRYOPP_INLINE const Registration& implied_class(CodecState& state) {
  const Registration& type = Body::only_class(state);
  if constexpr (!Body::is_built_in) state.require_usable(type);
  return type;
}

/// Writes the class if the slot has one, and returns it.
template <class Body, class T>
KRYOPP_INLINE const Registration& begin_class(Encoder<Stepwise>& encoder, Slot slot, const T& value) {
  const Registration& type = Body::class_of(encoder.state(), value);
  if (slot == Slot::any) {
    encoder.write_class(type);
  } else if constexpr (!Body::is_built_in) {
    encoder.state().require_usable(type);
  }
  return type;
}

/// What `getClass()` would give for a value.
struct RuntimeClass {
  const Registration* type = nullptr;  ///< Null for null.
  std::string_view body_class = {};    ///< Of an enum constant, which may have its enum's registration.

  bool operator==(const RuntimeClass&) const = default;
};

/// Whether the stepwise code of a body is only a call.
template <class Body>
inline constexpr bool is_thin = (Body::is_built_in || Body::may_evolve) && !requires { Body::is_collection; };

// The stepwise code of any other exists once, for slots, replays and the comparing of copies.
template <class Body, class T>
KRYOPP_NOINLINE void write_body(Encoder<Stepwise>& encoder, const Registration& type, const void* address) {
  Body::write(encoder, type, *static_cast<const T*>(address));
}

template <class Body, class T>
KRYOPP_NOINLINE void read_body(Decoder<Stepwise>& decoder, const Registration& type, void* address) {
  Body::read(decoder, type, *static_cast<T*>(address));
}

/// Whether compiled code can write this value.
template <class Body>
KRYOPP_INLINE bool is_plain(const CodecState& state, const auto& value) {
  if constexpr (Body::has_provenance) {
    if (value.kryopp_provenance.shared_id() != 0 || value.kryopp_provenance.has_lost_field()) return false;
  }
  return Body::is_plain(state, value);
}

/// An object held by value: never null, and with no identity but what its provenance gives it.
template <class Body>
struct ValueCodec {
  using body = Body;
  static constexpr DeclaredType declared = Body::declared;
  // A reader looks for shared objects only at the end of an unbounded record.
  static constexpr std::size_t max_unchecked_bytes =
      Body::has_provenance ? unbounded : max_unchecked_bytes_of(longest_frame, Body::max_unchecked_bytes);
  static constexpr bool is_nullable = false;

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return Body::accepts(state, type, exactly);
  }
  static RuntimeClass runtime_class(CodecState& state, const auto& value) {
    return {&Body::class_of(state, value), Body::body_class(value)};
  }

  template <class T>
  KRYOPP_INLINE static void write(Encoder<Stepwise>& encoder, Slot slot, const T& value) {
    WriteState& state = encoder.state();
    const Registration& type = begin_class<Body>(encoder, slot, value);
    const BodyTraits traits = traits_of<Body>(state, type);
    Identity identity = Body::singleton(state, value);
    if constexpr (Body::has_provenance) {
      if (identity.type == nullptr)
        identity = identity_of_copy(state, value.kryopp_provenance, type, write_body<Body, T>,
                                    std::addressof(value));
    }
    if (!encoder.begin_any_body(slot, traits, identity)) return;
    if constexpr (is_thin<Body>) {
      Body::write(encoder, type, value);
    } else {
      write_body<Body, T>(encoder, type, std::addressof(value));
    }
  }

  /// Reads what follows the class.
  template <class T>
  KRYOPP_INLINE static void read(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, T& value) {
    const std::uint32_t number = decoder.begin_body(slot, traits_of<Body>(decoder.state(), type), type);
    if (number != Decoder<Stepwise>::new_object) {
      replay(decoder, number, read_body<Body, T>, std::addressof(value));
    } else if constexpr (is_thin<Body>) {
      Body::read(decoder, type, value);
    } else {
      read_body<Body, T>(decoder, type, std::addressof(value));
    }
  }

  template <class Mode, class T>
  KRYOPP_INLINE static bool try_write(Encoder<Mode>& encoder, Slot slot, const T& value) {
    if constexpr (Body::is_compiled) {
      constexpr BodyTraits traits = Body::traits(Mode{});
      if (!is_plain<Body>(encoder.state(), value)) return false;
      const Registration* type = nullptr;
      if (!put_class<Body>(encoder, slot, Body::key_of(value), type)) return false;
      if (const Identity identity = Body::singleton(encoder.state(), value); identity.type == nullptr) {
        encoder.begin_body(slot, traits);
      } else if (!put_singleton_mark(encoder, slot, traits, identity)) {
        return true;
      }
      Body::write(encoder, *type, value);
    }
    return Body::is_compiled;
  }

  /// Reads the class too.
  template <class Mode, class T>
  KRYOPP_INLINE static bool try_read(Decoder<Mode>& decoder, Slot slot, T& value) {
    if constexpr (Body::is_compiled) {
      const Registration* type = nullptr;
      if (!take_head<Body>(decoder, slot, type)) return false;
      Body::read(decoder, *type, value);
    }
    return Body::is_compiled;
  }
};

/// A number with no framing.
template <class T, IntegerForm form = IntegerForm::any_sign>
struct Bare {
  /// A box without class or null is the same bytes.
  static constexpr Slots slots{Slot::sure};
  static constexpr std::size_t max_unchecked_bytes = longest_varint<T>;

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, T value) {
    encoder.write_number(value, form);
  }
  template <class Mode, class Target>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, Target& value) {
    value = decoder.template read_number<std::remove_cv_t<T>>(form);
  }
};

/// Converts to a new T. `T()` would first fill it with zeros, which GCC does to a large struct with an
/// instruction that takes longer than reading it.
template <class T>
struct Fresh {
  KRYOPP_INLINE operator T() const {
    T fresh;
    return fresh;
  }
};

/// Whether a `Fresh` is worth it, and gives every member a value.
template <class T>
concept SparesZeros = std::is_aggregate_v<T> && sizeof(T) > 64 && requires { ::new const T; } &&
                      std::is_move_constructible_v<T>;

/// Gives an optional a new value.
template <class T>
KRYOPP_INLINE T& renew(std::optional<T>& optional) {
  if constexpr (SparesZeros<T>) {
    return optional.emplace(Fresh<T>{});
  } else {
    return optional.emplace();
  }
}

/// For a slot in which a null has been read.
template <class Codec, class T>
KRYOPP_INLINE void take_null_value([[maybe_unused]] const auto& decoder, [[maybe_unused]] T& value) {
  if constexpr (Codec::is_nullable) {
    Codec::set_null(value);
  } else {
    fail_other_class(decoder.position() - 1, nullptr, Codec::declared.name);
  }
}

// The stepwise code of a slot. These go by the member's type, so all the members of one type share them.
template <class Codec, class T>
KRYOPP_NOINLINE void write_member(Encoder<Stepwise>& encoder, Slot slot, const void* address) {
  const T& value = *static_cast<const T*>(address);
  if constexpr (std::is_arithmetic_v<T>) {
    if (slot == Slot::sure) return encoder.write_number(value);
  }
  Codec::write(encoder, slot, value);
}

template <class Codec, class T>
KRYOPP_NOINLINE void read_member(Decoder<Stepwise>& decoder, Slot slot, const Registration* given,
                                 void* address) {
  using Body = typename Codec::body;
  T& value = *static_cast<T*>(address);
  if constexpr (std::is_arithmetic_v<T>) {
    if (slot == Slot::sure && given == nullptr) return Bare<T>::read(decoder, value);
  }
  if constexpr (requires { &Codec::read_whole_slot; }) return Codec::read_whole_slot(decoder, slot, value);
  ReadState& state = decoder.state();
  const Registration* type = nullptr;
  if (slot == Slot::any && std::is_same_v<T, std::monostate>) {
    // What follows anything but the 0 of a null is unknown to a member that holds nothing: it may be no
    // class.
    if (!decoder.take_null(slot, object_traits)) fail_not_null(decoder.position());
  } else if (slot == Slot::any) {
    type = decoder.read_class();
  } else if (given != nullptr) {
    type = decoder.read_given_class(slot, *given);
  } else if constexpr (requires { Body::only_class(state); }) {
    if (!decoder.take_null(slot, Body::traits(state))) type = &implied_class<Body>(state);
  }
  if (type == nullptr) return take_null_value<Codec>(decoder, value);
  if (!Codec::accepts(state, *type, false))
    fail_other_class(decoder.position() - 1, type, Codec::declared.name);
  Codec::read(decoder, slot, *type, value);
}

template <class Codec, class Mode, class T>
KRYOPP_INLINE void write_slot(Encoder<Mode>& encoder, Slot slot, const T& value) {
  if constexpr (is_stepwise<Mode>) {
    write_member<Codec, T>(encoder, slot, std::addressof(value));
  } else if (!Codec::try_write(encoder, slot, value)) [[unlikely]] {
    encoder.call(write_stepwise, write_member<Codec, T>, slot, std::addressof(value));
  }
}

template <class Codec, class Mode, class T>
KRYOPP_INLINE void read_slot(Decoder<Mode>& decoder, Slot slot, T& value) {
  if constexpr (is_stepwise<Mode>) {
    read_member<Codec, T>(decoder, slot, nullptr, std::addressof(value));
  } else if (!Codec::try_read(decoder, slot, value)) [[unlikely]] {
    decoder.call(read_stepwise, read_member<Codec, T>, slot, std::addressof(value));
  }
}

/// A field or array element of this type is a bare number.
template <class T, class JvmTag>
inline constexpr bool is_primitive =
    kind_of<std::remove_cv_t<T>>() != Kind::null && std::is_same_v<JvmTag, Auto>;

/// A member or element in a given slot, as a part that a composite body can write and read.
template <class T, class JvmTag, Slot slot, Slot slot_under_scala_2_12 = slot>
struct InSlot {
  using Codec = CodecOf<T, JvmTag>;
  static_assert(slot == Slot::any || Codec::body::is_one_class,
                "kryopp: this type can be one of several JVM classes, so it needs its class on the wire: use "
                "write and read, or step::write_class_and_object");
  static_assert(!Codec::declared.is_fixed,
                "kryopp: jvm::Fixed is for the elements, keys or values of a Java collection or map");
  static constexpr Slots slots{slot, slot_under_scala_2_12};
  static constexpr std::size_t max_unchecked_bytes = Codec::max_unchecked_bytes;

  template <class Mode, class Source>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Source& value) {
    write_slot<Codec>(encoder, slot == slot_under_scala_2_12 ? slot : slots.under(encoder.state()), value);
  }
  template <class Mode, class Target>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, Target& value) {
    read_slot<Codec>(decoder, slot == slot_under_scala_2_12 ? slot : slots.under(decoder.state()), value);
  }
};

/// Writes one named part of an object. `checks_room` is for a parent whose max_unchecked_bytes is unbounded.
template <class Part, bool checks_room, class Mode, class T>
KRYOPP_INLINE void write_part(Encoder<Mode>& encoder, const PartName& name, const T& value, Part part = {}) {
  PartGuard guard{encoder.state(), &name};
  if constexpr (checks_room) encoder.settle();
  if constexpr (is_stepwise<Mode>) encoder.enter_part(name.name);
  part.write(encoder, value);
  if constexpr (is_stepwise<Mode>) encoder.leave_part();
  guard.name = nullptr;
}

template <class Part, class Mode, class T>
KRYOPP_INLINE void read_part(Decoder<Mode>& decoder, const PartName& name, T& value, Part part = {}) {
  PartGuard guard{decoder.state(), &name};
  part.read(decoder, value);
  guard.name = nullptr;
}

/// Runs the registration's custom layout, if it has one, and says whether it did.
template <class T>
bool try_custom(Encoder<AnySettings>& encoder, const Registration& type, const T& value) {
  if (type.serializer.custom) write_custom(encoder, type, typeid(T), &value);
  return type.serializer.custom != nullptr;
}

template <class T>
bool try_custom(Decoder<AnySettings>& decoder, const Registration& type, T& value) {
  if (type.serializer.custom) read_custom(decoder, type, typeid(T), &value);
  return type.serializer.custom != nullptr;
}

}  // namespace kryopp::detail
