#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>

#include <kryopp/detail/typed/scalars.hpp>

// Bodies that are one other object: Optional, AtomicReference, Either, Scala's BigDecimal and a value of an
// Enumeration.
namespace kryopp::detail {

template <class T, class ContentTag>
struct JavaOptionalBody : BodyBase<JavaOptionalBody<T, ContentTag>> {
  using Content = InSlot<T, OrNullTag<ContentTag>, Slot::any>;
  static constexpr ClassKey key{"java.util.Optional", "OptionalSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};
  static constexpr std::size_t max_unchecked_bytes = Content::max_unchecked_bytes;
  static constexpr bool is_compiled = true;

  KRYOPP_INLINE static Identity singleton(CodecState& state, const T& optional) {
    if (optional) return {};
    return {&state.bind(key), 0};
  }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const T& optional) {
    if constexpr (max_unchecked_bytes == unbounded) encoder.settle();
    Content::write(encoder, optional);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, T& optional) {
    Content::read(decoder, optional);
  }
};

inline constexpr ClassKey atomic_reference_key{"java.util.concurrent.atomic.AtomicReference",
                                               "FieldSerializer or AtomicReferenceSerializer"};

/// Whether Kryo 5 takes the class of this object's content from a type argument.
bool binds_argument(const CodecState& state, const Registration& type);

template <class T, class ContentTag, bool is_field>
struct AtomicReferenceBody : BodyBase<AtomicReferenceBody<T, ContentTag, is_field>> {
  using Content = CodecOf<typename T::value_type, ContentTag>;
  static constexpr const ClassKey& key = atomic_reference_key;
  static constexpr DeclaredType declared{key.name};

  static void write(Encoder<Stepwise>& encoder, const Registration& type, const T& atomic) {
    write_slot<Content>(encoder, slot_in(encoder, type), atomic.value);
  }
  static void read(Decoder<Stepwise>& decoder, const Registration& type, T& atomic) {
    read_slot<Content>(decoder, slot_in(decoder, type), atomic.value);
  }

 private:
  static Slot slot_in(const auto& coder, const Registration& type) {
    const bool is_implied = is_field && Content::declared.finality.is_final && shows_arguments(coder.state());
    return is_implied && binds_argument(coder.state(), type) ? Slot::known : Slot::any;
  }
};

inline constexpr std::array either_classes{ClassKey("scala.util.Left", "chill.LeftSerializer"),
                                           ClassKey("scala.util.Right", "chill.RightSerializer")};

template <class T, class LeftTag, class RightTag>
struct EitherBody : BodyBase<EitherBody<T, LeftTag, RightTag>> {
  using Left = InSlot<std::variant_alternative_t<0, T>, LeftTag, Slot::any>;
  using Right = InSlot<std::variant_alternative_t<1, T>, RightTag, Slot::any>;
  static constexpr const ClassKey& key = either_classes[0];
  static constexpr PartName left_name{key.name, "value"};
  static constexpr PartName right_name{either_classes[1].name, "value"};
  static constexpr DeclaredType declared{"scala.util.Either"};
  static constexpr std::size_t max_unchecked_bytes =
      std::max(Left::max_unchecked_bytes, Right::max_unchecked_bytes);
  static constexpr bool is_one_class = false;
  static constexpr bool is_compiled = true;

  static constexpr std::span<const ClassKey> compiled_classes() { return either_classes; }
  KRYOPP_INLINE static const ClassKey& key_of(const T& either) {
    if (either.valueless_by_exception()) fail_null_object(declared.name);
    return either_classes[either.index()];
  }
  static bool accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
    return is_one_of(state, type, either_classes);
  }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const T& either) {
    if (const auto* left = std::get_if<0>(&either)) {
      write_part<Left, max_unchecked_bytes == unbounded>(encoder, left_name, *left);
    } else {
      write_part<Right, max_unchecked_bytes == unbounded>(encoder, right_name, std::get<1>(either));
    }
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, T& either) {
    if (&type == &decoder.state().bind(key)) {
      read_part<Left>(decoder, left_name, either.template emplace<0>());
    } else {
      read_part<Right>(decoder, right_name, either.template emplace<1>());
    }
  }
};

template <class T>
struct ScalaDecimalBody : BodyBase<ScalaDecimalBody<T>> {
  using Content = InSlot<T, Auto, Slot::any>;
  static constexpr ClassKey key{"scala.math.BigDecimal", "chill.BigDecimalSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};

  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const T& decimal) {
    encoder.settle();
    Content::write(encoder, decimal);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, T& decimal) {
    Content::read(decoder, decimal);
  }
};

/// The enumeration's object, and then the value's id.
template <class T>
struct EnumerationBody : BodyBase<EnumerationBody<T>> {
  static constexpr auto& constants = description_of<T>.constants;
  static constexpr ClassKey key{"scala.Enumeration$Val", "chill.EnumerationSerializer"};
  static constexpr ClassKey owner{description_of<T>.name, ""};
  static constexpr DeclaredType declared{"scala.Enumeration$Value"};
  static constexpr std::size_t max_unchecked_bytes = longest_frame + sizeof(std::int32_t);

  KRYOPP_INLINE static Identity singleton(CodecState& state, T value) {
    const auto* found = std::ranges::find(constants, value, &Constant<T>::value);
    if (found == constants.end()) fail_unlisted_constant(owner.name, static_cast<std::int64_t>(value));
    return {&state.bind(owner), 1 + static_cast<std::size_t>(found - constants.begin())};
  }

  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, T value) {
    const Registration& object = encoder.state().bind(owner);
    encoder.write_class(object);
    encoder.begin_shared_body(Slot::any, object_traits, {&object, 0});
    encoder.write_number(static_cast<std::int32_t>(value), enumeration_id_form);
  }

  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, T& value) {
    const Registration* object = decoder.read_class();
    if (object != &decoder.state().bind(owner)) fail_other_class(decoder.position() - 1, object, owner.name);
    decoder.begin_body(Slot::any, object_traits, *object);
    const auto id = decoder.template read_number<std::int32_t>(enumeration_id_form);
    const auto* found = std::ranges::find(
        constants, id, [](const Constant<T>& constant) { return static_cast<std::int32_t>(constant.value); });
    if (found == constants.end()) fail_unlisted_id(decoder.position() - sizeof id, owner.name, id);
    value = found->value;
  }
};

}  // namespace kryopp::detail
