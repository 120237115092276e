#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <variant>

#include <kryopp/detail/typed/codec.hpp>

// Codecs that hold another by value: null, choice and a declared type. Pointers are in pointers.hpp.
namespace kryopp::detail {

template <class Body>
void write_null(Encoder<Stepwise>& encoder, Slot slot) {
  if constexpr (Body::is_one_class) {
    if (slot != Slot::any) {
      // The JVM looks the serializer up even for a null, and so requires the registration.
      const Registration& type = implied_class<Body>(encoder.state());
      if (slot == Slot::sure) fail_null_object(type.name);
      return encoder.write_null(slot, Body::traits(encoder.state()));
    }
  }
  encoder.write_null(slot, object_traits);
}

/// A `std::optional` whose emptiness is Java's null.
template <class Inner>
struct OptionalCodec : Inner {
  static constexpr bool is_nullable = true;

  static void set_null(auto& optional) { optional.reset(); }
  static RuntimeClass runtime_class(CodecState& state, const auto& optional) {
    return optional ? Inner::runtime_class(state, *optional) : RuntimeClass{};
  }

  KRYOPP_INLINE static void write(Encoder<Stepwise>& encoder, Slot slot, const auto& optional) {
    if (!optional) return write_null<typename Inner::body>(encoder, slot);
    Inner::write(encoder, slot, *optional);
  }
  KRYOPP_INLINE static void read(Decoder<Stepwise>& decoder, Slot slot, const Registration& type,
                                 auto& optional) {
    Inner::read(decoder, slot, type, renew(optional));
  }

  KRYOPP_INLINE static bool try_write(auto& encoder, Slot slot, const auto& optional) {
    if (!optional) return try_write_null<typename Inner::body>(encoder, slot);
    return Inner::try_write(encoder, slot, *optional);
  }
  KRYOPP_INLINE static bool try_read(auto& decoder, Slot slot, auto& optional) {
    if (!try_read_null<typename Inner::body>(decoder, slot))
      return Inner::try_read(decoder, slot, renew(optional));
    optional.reset();
    return true;
  }
};

template <FixedString class_name, class Inner>
struct DeclaredCodec : Inner {
  static constexpr DeclaredType declared{.name = class_name.view(),
                                         .is_fixed = Inner::declared.is_fixed,
                                         .is_not_null = Inner::declared.is_not_null};
};

/// `jvm::Fixed` or `jvm::NotNull`, which the field or the container acts on.
template <bool DeclaredType::* mark, class Inner>
struct MarkedCodec : Inner {
  static constexpr DeclaredType declared = [] {
    DeclaredType marked = Inner::declared;
    marked.*mark = true;
    return marked;
  }();
};

/// The body of a codec whose class varies, which only a slot with a class can hold.
struct VaryingBody {
  static constexpr bool is_one_class = false;
  static constexpr bool is_compiled = false;
};

/// A `std::monostate`: the null of a variant, or a member that is always null.
struct NullCodec {
  using body = VaryingBody;
  static constexpr DeclaredType declared{};
  static constexpr std::size_t max_unchecked_bytes = 1;
  static constexpr bool is_nullable = true;

  static void set_null(std::monostate /*value*/) {}
  static RuntimeClass runtime_class(CodecState& /*state*/, std::monostate /*value*/) { return {}; }
  static bool accepts(CodecState& /*state*/, const Registration& /*type*/, bool /*exactly*/) { return false; }
  KRYOPP_INLINE static void write(auto& encoder, Slot slot, std::monostate /*value*/) {
    encoder.write_null(slot, object_traits);
  }
  static void read(auto& /*decoder*/, Slot /*slot*/, const Registration& /*type*/, std::monostate /*value*/) {
  }

  KRYOPP_INLINE static bool try_write(auto& encoder, Slot slot, std::monostate /*value*/) {
    return try_write_null<body>(encoder, slot);
  }
  KRYOPP_INLINE static bool try_read(auto& decoder, Slot slot, std::monostate /*value*/) {
    return try_read_null<body>(decoder, slot);
  }
};

/// The same in a field of a final class, whose serializer says what null looks like.
template <FixedString class_name>
struct NullOfClassCodec : NullCodec {
  struct body : BodyBase<body> {
    static constexpr bool is_built_in = true;

    static BodyTraits traits(const CodecState& state) { return traits_of_class(state, only_class(state)); }
    static const Registration& only_class(const CodecState& state) {
      return class_named(state, class_name.view());
    }
  };
  static constexpr DeclaredType declared{class_name.view(), {.is_final = true}};
  static constexpr std::size_t max_unchecked_bytes = longest_frame;

  static bool accepts(CodecState& /*state*/, const Registration& /*type*/, bool /*exactly*/) { return true; }
  static void write(auto& encoder, Slot slot, std::monostate /*value*/) { write_null<body>(encoder, slot); }
  static void read(auto& decoder, Slot /*slot*/, const Registration& /*type*/, std::monostate /*value*/) {
    fail_not_null(decoder.position());
  }
};

template <class T, class Tags, class Indices = std::make_index_sequence<std::variant_size_v<T>>>
struct VariantCodec;

template <class... Types, class... Tags, std::size_t... index>
struct VariantCodec<std::variant<Types...>, std::tuple<Tags...>, std::index_sequence<index...>> {
  using Variant = std::variant<Types...>;
  template <std::size_t i>
  using CodecAt = std::tuple_element_t<i, std::tuple<CodecOf<Types, Tags>...>>;

  using body = VaryingBody;
  static constexpr DeclaredType declared{};
  static constexpr std::size_t max_unchecked_bytes = std::max({CodecOf<Types, Tags>::max_unchecked_bytes...});
  static constexpr bool is_nullable = (CodecOf<Types, Tags>::is_nullable || ...);

  /// The `std::monostate`, or else the first alternative that can be null.
  static void set_null(auto& variant) {
    if constexpr ((std::is_same_v<Types, std::monostate> || ...)) {
      variant = std::monostate{};
    } else {
      constexpr std::size_t first = std::min({(CodecAt<index>::is_nullable ? index : sizeof...(index))...});
      CodecAt<first>::set_null(variant.template emplace<first>());
    }
  }

  static RuntimeClass runtime_class(CodecState& state, const Variant& variant) {
    RuntimeClass found;
    ((found = variant.index() == index ? CodecAt<index>::runtime_class(state, *std::get_if<index>(&variant))
                                       : found),
     ...);
    return found;
  }

  static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return choose(state, type, exactly) != none;
  }

  static void write(Encoder<Stepwise>& encoder, Slot slot, const Variant& variant) {
    if (variant.valueless_by_exception()) fail_null_object("variant that lost its value");
    ((variant.index() == index ? write_slot<CodecAt<index>>(encoder, slot, *std::get_if<index>(&variant))
                               : void()),
     ...);
  }

  static void read(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, Variant& variant) {
    const std::size_t chosen = choose(decoder.state(), type, false);
    ((chosen == index ? CodecAt<index>::read(decoder, slot, type, emplace<index>(variant)) : void()), ...);
  }

  template <class Mode>
  KRYOPP_INLINE static bool try_write(Encoder<Mode>& encoder, Slot slot, const Variant& variant) {
    return ((variant.index() == index &&
             CodecAt<index>::try_write(encoder, slot, *std::get_if<index>(&variant))) ||
            ...);
  }

  template <class Mode>
  KRYOPP_INLINE static bool try_read(Decoder<Mode>& decoder, Slot slot, Variant& variant) {
    if (slot != Slot::any) return false;
    const std::uint64_t start = decoder.position();
    const Registration* type = decoder.read_class();
    if constexpr (is_nullable) {
      if (type == nullptr) return set_null(variant), true;
    }
    decoder.seek(start);
    const std::size_t chosen = type != nullptr ? choose(decoder.state(), *type, true) : none;
    return ((chosen == index && CodecAt<index>::try_read(decoder, slot, emplace<index>(variant))) || ...);
  }

 private:
  static constexpr std::size_t none = sizeof...(index);

  /// The first alternative that names this very class, or else the first that can read it.
  KRYOPP_NOINLINE static std::size_t choose(CodecState& state, const Registration& type, bool exactly) {
    std::size_t chosen = 0;
    const bool is_found =
        ((chosen = index, CodecAt<index>::accepts(state, type, true)) || ...) ||
        (!exactly && ((chosen = index, CodecAt<index>::accepts(state, type, false)) || ...));
    return is_found ? chosen : none;
  }

  // It holds a copy of the variant's destructor.
  template <std::size_t i>
  KRYOPP_NOINLINE static std::variant_alternative_t<i, Variant>& emplace(Variant& variant) {
    return variant.template emplace<i>();
  }
};

}  // namespace kryopp::detail
