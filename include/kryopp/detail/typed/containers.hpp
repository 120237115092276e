#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>

#include <kryopp/detail/typed/elements.hpp>

// Bodies with any number of elements: arrays, collections and maps.
namespace kryopp::detail {

template <class T>
concept Container = std::ranges::sized_range<T> && requires(T& container) {
  typename T::value_type;
  container.clear();
};

template <class T>
struct Assignable {
  using type = T;
};

template <class Key, class Mapped>
struct Assignable<std::pair<const Key, Mapped>> {
  using type = std::pair<Key, Mapped>;
};

/// An element as it can be read: a map's entry without the const on its key.
template <Container T>
using ElementOf = typename Assignable<typename T::value_type>::type;

template <class Part, class Mode, class T>
KRYOPP_INLINE void write_elements(Encoder<Mode>& encoder, Part part, const T& container) {
  WriteState& state = encoder.state();
  std::size_t index = 0;
  encoder.enter_part({});
  try {
    for (const typename T::value_type& element : container) {
      encoder.settle();
      part.write(encoder, element);
      ++index;
    }
  } catch (...) {
    state.trail.add_element(index);
    throw;
  }
  encoder.leave_part();
}

template <class Part, class Mode, class T>
KRYOPP_INLINE void read_elements(Decoder<Mode>& decoder, Part part, std::size_t count, T& container) {
  using Element = ElementOf<T>;
  TypedReadState& state = typed_state(decoder);
  state.charge(count * sizeof(Element));
  container.clear();
  if constexpr (requires { container.reserve(count); })
    container.reserve(std::min(count, decoder.available()));
  std::size_t index = 0;
  try {
    for (; index < count; ++index) {
      if constexpr (requires {
                      { container.emplace_back() } -> std::same_as<Element&>;
                    }) {
        part.read(decoder, container.emplace_back());
      } else {
        Element element{};
        part.read(decoder, element);
        container.insert(container.end(), std::move(element));
        if (container.size() == index) fail_repeated_key(decoder.position());
      }
    }
  } catch (...) {
    state.trail.add_element(index);
    throw;
  }
}

template <class T, class ElementTag>
struct ArrayBody : BodyBase<ArrayBody<T, ElementTag>> {
  using Element = ElementOf<T>;
  static constexpr bool holds_primitives = is_primitive<Element, ElementTag>;
  static constexpr bool is_bulk = holds_primitives && std::ranges::contiguous_range<T>;
  static constexpr DeclaredType element_type = CodecOf<Element, ElementTag>::declared;
  static_assert(
      !element_type.name.empty(),
      "kryopp: an array of variants needs its element class, as in jvm::Array<jvm::Declared<\"com.example."
      "Shape\">> or jvm::Array<jvm::Any<>>");

  static constexpr ComposedName name = [] {
    if constexpr (holds_primitives) return ComposedName{} + '[' + primitive_of(kind_of<Element>()).letter;
    if (element_type.finality.is_array) return ComposedName{} + '[' + element_type.name;
    return ComposedName{} + "[L" + element_type.name + ';';
  }();
  static constexpr ClassKey key{name.view(), ""};
  static constexpr DeclaredType declared{name.view(),
                                         {.is_array = true, .is_final = element_type.finality.is_final}};

  using Part =
      std::conditional_t<holds_primitives, Bare<Element>,
                         InSlot<typename T::value_type, ElementTag, element_slot(element_type.finality)>>;

  static constexpr BodyTraits traits(const CodecState& /*state*/) { return array_traits; }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& /*type*/, const T& array) {
    encoder.write_size(array.size(), array_length);
    if constexpr (is_bulk) {
      encoder.write_numbers(array.data(), array.size());
    } else {
      write_elements(encoder, Part{}, array);
    }
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& /*type*/, T& array) {
    const std::size_t count = decoder.read_size(array_length);
    if constexpr (is_bulk) {
      decoder.template require_numbers<Element>(count);
      typed_state(decoder).charge(count * sizeof(Element));
      array.resize(count);
      decoder.read_numbers(array.data(), count);
    } else {
      read_elements(decoder, Part{}, count, array);
    }
  }
};

/// A collection or a map. `Elements` is `EachElement` or `EachEntry`.
template <class T, class Family, class Elements>
struct CollectionBody : BodyBase<CollectionBody<T, Family, Elements>> {
  static constexpr auto& classes = Family::classes;
  static constexpr const ClassKey& key = classes.back();
  static constexpr DeclaredType declared{Family::declared_name};
  static constexpr bool is_one_class = classes.size() == 1;

  KRYOPP_INLINE static BodyTraits traits(const CodecState& state) {
    return state.has_kryo5_containers ? array_traits : object_traits;
  }

  KRYOPP_INLINE static const Registration& class_of(CodecState& state, const T& container) {
    return state.bind(classes[std::min(container.size(), classes.size() - 1)]);
  }

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    for (const ClassKey& member : classes) {
      if (&type == &state.bind(member)) return true;
    }
    return !exactly && is_container(state, type, Elements::width);
  }

  KRYOPP_INLINE static std::optional<Identity> singleton(CodecState& state, const T& container) {
    if (is_one_class || !container.empty()) return std::nullopt;
    return Identity{&state.bind(classes.front()), 0};
  }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& /*type*/, const T& container) {
    Elements elements;
    if constexpr (Mode::is_general) {
      if (encoder.state().has_kryo5_containers) {
        Encoder<AnySettings> copy = encoder;
        elements = Elements::write_kryo5_head(copy, container, Family::has_comparator);
        encoder.resume(copy);
      }
    }
    if (!Mode::is_general || !encoder.state().has_kryo5_containers) {
      if constexpr (Family::has_comparator) encoder.write_null(Slot::any, object_traits);
      encoder.write_size(container.size(), Family::size_form);
    }
    write_elements(encoder, elements, container);
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, T& container) {
    CodecState& state = decoder.state();
    Elements elements;
    std::size_t count = 0;
    if (!Family::has_comparator && !(Mode::is_general && state.has_kryo5_containers) &&
        accepts(state, type, true)) [[likely]] {
      count = decoder.read_size(Family::size_form);
    } else {
      Decoder<AnySettings> general(decoder);
      const ContainerHead head = read_container_head(general, type, Elements::implied_element(state));
      decoder.resume(general);
      count = head.count;
      if constexpr (Mode::is_general) elements = Elements::after(state, head);
    }
    read_elements(decoder, elements, count, container);
  }
};

}  // namespace kryopp::detail
