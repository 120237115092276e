#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include <kryopp/detail/typed/elements.hpp>
#include <kryopp/detail/typed/prefetch.hpp>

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
KRYOPP_INLINE void write_elements(Encoder<Mode>& encoder, Part part, const T& container,
                                  bool flushes = false) {
  ElementGuard guard{encoder.state()};
  if constexpr (is_stepwise<Mode>) encoder.enter_part({});
  for (const typename T::value_type& element : container) {
    if constexpr (ArrayOfObjects<T> && !is_stepwise<Mode>) prefetch_later_element(element);
    encoder.settle();
    part.write(encoder, element);
    if (flushes) encoder.flush();
    ++guard.index;
  }
  if constexpr (is_stepwise<Mode>) encoder.leave_part();
  guard.is_done = true;
}

template <class T>
KRYOPP_NOINLINE void append_element(T& container, ElementOf<T>&& element, std::uint64_t offset) {
  const std::size_t size = container.size();
  container.insert(container.end(), std::move(element));
  if (container.size() == size) fail_repeated_key(offset);
}

// The compiled and the stepwise code share these two.
template <class T>
KRYOPP_NOINLINE void clear_container(T& container) {
  container.clear();
}

template <class T>
KRYOPP_NOINLINE void reserve_container(T& container, std::size_t size) {
  container.reserve(size);
}

template <class T>
KRYOPP_NOINLINE void assign_unaligned(std::vector<T>& array, Bytes bytes) {
  struct [[gnu::packed, gnu::may_alias]] Unaligned {
    operator T() const { return value; }
    T value;
  };
  const auto* first = reinterpret_cast<const Unaligned*>(bytes.data());
  const std::size_t count = bytes.size() / sizeof(T);
  if (count == array.size() && count > 0) {
    std::memcpy(array.data(), bytes.data(), bytes.size());
  } else {
    array.assign(first, first + count);
  }
}

/// Reads the elements of a primitive array, behind the first `kept` of a contiguous container.
template <class Mode, class T>
KRYOPP_INLINE void read_primitives(Decoder<Mode>& decoder, std::size_t count, T& array,
                                   std::size_t kept = 0) {
  decoder.template require_numbers<ElementOf<T>>(count);
  typed_state(decoder).charge(count * sizeof(ElementOf<T>));
  if constexpr (std::is_same_v<T, std::vector<ElementOf<T>>> && std::is_arithmetic_v<ElementOf<T>>) {
    // Resizing would fill it with zeros first.
    if (kept == 0 && is_memory_image<ElementOf<T>>(decoder.format()))
      return assign_unaligned(array, decoder.read_bytes(count * sizeof(ElementOf<T>)));
  }
  array.resize(kept + count);
  decoder.read_numbers(array.data() + kept, count);
}

template <class Part, class Mode, class T>
KRYOPP_INLINE void read_elements(Decoder<Mode>& decoder, Part part, std::size_t count, T& container) {
  using Element = ElementOf<T>;
  TypedReadState& state = typed_state(decoder);
  state.charge(count * sizeof(Element));
  if (container.size() != 0) clear_container(container);
  ElementGuard guard{state};
  for (; guard.index < count; ++guard.index) {
    if constexpr (requires { container.capacity(); }) {
      // The count is a claim, so the room grows with the bytes that have arrived.
      if (container.size() == container.capacity())
        reserve_container(container, std::min(count, 2 * guard.index + decoder.available() + 1));
      if (container.size() == container.capacity()) __builtin_unreachable();
    }
    if constexpr (!requires {
                    { container.emplace_back() } -> std::same_as<Element&>;
                  }) {
      Element element{};
      part.read(decoder, element);
      append_element(container, std::move(element), decoder.position());
    } else if constexpr (SparesZeros<Element>) {
      part.read(decoder, container.emplace_back(Fresh<Element>{}));
    } else {
      part.read(decoder, container.emplace_back());
    }
  }
  guard.is_done = true;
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
  static_assert(
      !element_type.is_not_null,
      "kryopp: jvm::NotNull is for a field, or for the elements, keys or values of a Java collection or map");

  static constexpr ComposedName name = [] {
    if constexpr (holds_primitives) return ComposedName{} + '[' + primitive_of(kind_of<Element>()).letter;
    if (element_type.finality.is_array) return ComposedName{} + '[' + element_type.name;
    return ComposedName{} + "[L" + element_type.name + ';';
  }();
  static constexpr ClassKey key{name.view(), ""};
  static constexpr DeclaredType declared{name.view(),
                                         {.is_array = true, .is_final = element_type.finality.is_final},
                                         element_type.is_final_in_scala_2_12};
  static constexpr Slots slots = element_type.slots(element_slot);

  using Part =
      std::conditional_t<holds_primitives, Bare<Element>,
                         InSlot<typename T::value_type, ElementTag, slots.usual, slots.under_scala_2_12>>;

  static constexpr bool is_compiled = true;

  static constexpr BodyTraits traits(const auto& /*settings*/) { return array_traits; }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& /*type*/, const T& array) {
    encoder.write_size(array.size(), array_length);
    if constexpr (is_bulk) {
      encoder.write_numbers(array.data(), array.size());
    } else if constexpr (holds_primitives && is_stepwise<Mode>) {
      write_elements(static_cast<Encoder<AnySettings>&>(encoder), Part{}, array);
    } else {
      write_elements(encoder, Part{}, array);
    }
    if constexpr (holds_primitives && is_stepwise<Mode>) encoder.took_array(kind_of<Element>());
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& /*type*/, T& array) {
    const std::size_t count = decoder.read_size(array_length);
    if constexpr (is_bulk) {
      read_primitives(decoder, count, array);
    } else {
      read_elements(decoder, Part{}, count, array);
    }
  }
};

/// A collection or a map. `Elements` is `EachElement` or `EachEntry`.
template <class T, class Family, class Elements>
struct CollectionBody : BodyBase<CollectionBody<T, Family, Elements>> {
  using Items = Elements;
  static constexpr bool is_sorted = Family::has_comparator;
  static constexpr bool has_own_order = is_sorted || Family::is_of_enum;
  static constexpr auto& classes = Family::classes;
  static constexpr const ClassKey& key = classes.back();
  static constexpr DeclaredType declared{Family::declared_name, {}, Family::is_final_in_scala_2_12};
  static_assert(!Family::is_scala || !Elements::is_bound,
                "kryopp: chill always writes a Scala collection's elements with their classes: drop "
                "jvm::Fixed and jvm::NotNull");
  static constexpr bool is_one_class = classes.size() == 1;
  static constexpr bool is_compiled = !Family::is_of_enum;

  static constexpr BodyTraits traits(const auto& settings) {
    return settings.has_kryo5_containers ? array_traits : object_traits;
  }
  static BodyTraits traits_in(const CodecState& state, const Registration& type) {
    // Only Kryo 5's containers differ in how they say null.
    if (!state.has_kryo5_containers || Elements::is_bound || (!Family::is_of_enum && type.name == key.name))
      return traits(state);
    return traits_of_class(state, type);
  }
  static constexpr std::span<const ClassKey> compiled_classes() { return {classes.data(), classes.size()}; }
  KRYOPP_INLINE static const ClassKey& key_of(const auto& container) {
    return classes[std::min(container.size(), classes.size() - 1)];
  }

  static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return is_one_of(state, type, compiled_classes()) ||
           (!exactly && is_container(state, type, Elements::width));
  }

  KRYOPP_INLINE static Identity singleton(CodecState& state, const T& container) {
    if (is_one_class || !container.empty()) return {};
    return {&state.bind(classes.front()), 0};
  }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, [[maybe_unused]] const Registration& type,
                                  const auto& container) {
    if constexpr (Family::is_of_enum) return write_as(encoder, type, {}, container);
    Elements elements = Elements::as_told(encoder.state());
    if (!is_kryo5<Mode>(encoder.state())) {
      if constexpr (Family::has_comparator) encoder.write_null(Slot::any, object_traits);
      encoder.write_size(container.size(), Family::size_form);
    } else if constexpr (may_be_kryo5<Mode> && !Family::is_scala) {
      Encoder<AnySettings> general(encoder);
      elements = Elements::write_kryo5_head(general, container, Family::has_comparator,
                                            !is_stepwise<Mode> || shows_arguments(encoder.state()));
      encoder.resume(general);
    }
    if constexpr (is_stepwise<Mode>) {
      write_items(encoder, elements, container, Family::is_scala);
    } else {
      write_elements(encoder, elements, container);
    }
  }

  /// Whether `write` gives the parts of this form.
  static bool is_usual(const ClassForm& form) { return form.parts.empty() && !form.original; }

  /// Writes any class that `read` takes, by its layout.
  template <class Range>
  static void write_as(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                       const Range& container) {
    ContainerSource source{std::addressof(container), container.size(), write_loop<Range>, census_in<Range>,
                           nullptr};
    if constexpr (Elements::is_enum) source.constant_class = constant_class_in<Range>;
    write_container(encoder, type, form, source);
  }

  /// `form` takes what the class holds beside its elements.
  template <class Mode, class Target>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, Target& container,
                                 ClassForm* form = nullptr) {
    CodecState& state = decoder.state();
    const bool is_only_a_size = !has_own_order && !is_kryo5<Mode>(state);
    if constexpr (Elements::is_bound) {
      Decoder<AnySettings> general(decoder);
      const ContainerHead head =
          read_bound_head(general, Elements::told(state), Elements::width == 2, Family::has_comparator);
      decoder.resume(general);
      read_elements(decoder, Elements::after(state, head), head.count, container);
    } else if constexpr (is_stepwise<Mode>) {
      if (!is_only_a_size || !accepts(state, type, true)) {
        return read_container(decoder, type,
                              {std::addressof(container), read_loop<Target>, Elements::width,
                               Elements::implied_element(state), is_sorted},
                              form);
      }
      ContainerHead head;
      head.count = decoder.read_size(Family::size_form);
      read_loop<Target>(decoder, head, std::addressof(container));
    } else {
      Elements elements;
      std::size_t count = 0;
      if (is_only_a_size) {
        count = decoder.read_size(Family::size_form);
      } else {
        Decoder<AnySettings> general(decoder);
        const ContainerHead head =
            read_container_head(general, type, Elements::implied_element(state), form, is_sorted);
        decoder.resume(general);
        count = head.count;
        elements = Elements::after(state, head);
      }
      read_elements(decoder, elements, count, container);
    }
  }

 private:
  // Scala's classes are never written by Kryo 5, as binding them fails.
  template <class Mode>
  KRYOPP_INLINE static bool is_kryo5(const CodecState& state) {
    return may_be_kryo5<Mode> && !Family::is_scala && state.has_kryo5_containers;
  }

  KRYOPP_NOINLINE static void write_items(Encoder<Stepwise>& encoder, Elements elements,
                                          const auto& container, bool flushes) {
    write_elements(encoder, elements, container, flushes);
  }

  // What a `ContainerSink` and a `ContainerSource` call.
  template <class Target>
  KRYOPP_NOINLINE static void read_loop(Decoder<Stepwise>& decoder, const ContainerHead& head,
                                        void* container) {
    read_elements(decoder, Elements::after(decoder.state(), head), head.count,
                  *static_cast<Target*>(container));
  }
  template <class Range>
  static void write_loop(Encoder<Stepwise>& encoder, const ContainerHead& head, const void* container) {
    write_items(encoder, Elements::after(encoder.state(), head), *static_cast<const Range*>(container),
                head.flushes);
  }
  template <class Range>
  static ElementCensus census_in(CodecState& state, const void* container, bool takes_null, bool is_told) {
    return Elements::census_of(state, *static_cast<const Range*>(container), takes_null, is_told);
  }
  template <class Range>
  static const Registration* constant_class_in(CodecState& state, const void* container) {
    return Elements::constant_class(state, *static_cast<const Range*>(container));
  }
};

/// Scala's `TreeSet` and `TreeMap`, which always have an `Ordering`.
template <class T, class Family, class ElementTag>
struct ScalaTreeBody : CollectionBody<T, Family, EachElement<typename T::value_type, ElementTag, false>> {
  using Plain = CollectionBody<T, Family, EachElement<typename T::value_type, ElementTag, false>>;
  static constexpr DeclaredType declared{Family::declared_name, {.is_final = true}};
  static constexpr bool is_compiled = false;

  static bool is_usual(const ClassForm& /*form*/) { return false; }

  static void write(Encoder<Stepwise>& encoder, const Registration& type, const auto& container) {
    Plain::write_as(encoder, type, natural_order(encoder.state(), key_title()), container);
  }

  static void read(Decoder<Stepwise>& decoder, const Registration& type, auto& container,
                   ClassForm* form = nullptr) {
    ClassForm dropped;
    Plain::read(decoder, type, container, form != nullptr ? form : &dropped);
    require_natural_order(dropped, key_title());
  }

 private:
  template <class Key>
  static constexpr std::string_view title_of() {
    if constexpr (std::is_integral_v<Key>) return primitive_of(kind_of<Key>()).title;
    return std::is_convertible_v<Key, std::string_view> ? "String" : "";
  }

  static constexpr std::string_view key_title() {
    if constexpr (std::is_same_v<Family, ScalaTreeMap>) {
      return title_of<typename ElementOf<T>::first_type>();
    } else {
      return title_of<ElementOf<T>>();
    }
  }
};

}  // namespace kryopp::detail
