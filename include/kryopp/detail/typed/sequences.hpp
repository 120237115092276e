#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include <kryopp/detail/typed/containers.hpp>

// Scala's sequences that keep their elements in arrays, and travel as those: Vector, ArraySeq, WrappedArray
// and Spark's CompactBuffer. Their structure is compiled once, and calls back for the elements.
namespace kryopp::detail {

/// Takes elements in the order of the wire.
struct ElementSink {
  void* elements;
  DeclaredType element_type;
  Kind primitive;  ///< `Kind::null` unless the elements are numbers.
  /// Appends one. Outside an *any* slot, a null `type` appends a null.
  void (*read)(Decoder<Stepwise>&, Slot, const Registration* type, void* elements);
  /// Appends those of a primitive array. Null if they must go one by one.
  void (*read_numbers)(Decoder<Stepwise>&, std::size_t count, void* elements);
};

/// Some elements that follow each other, on the wire and in the sequence.
struct ElementRun {
  std::size_t first;
  std::size_t count;
};

bool is_array_backed(const CodecState& state, const Registration& type);
/// Returns the runs in the order of the sequence. `form`, if there is one, takes all but the elements.
std::vector<ElementRun> read_array_backed(Decoder<AnySettings>& decoder, const Registration& type,
                                          const ElementSink& sink, ClassForm* form);

/// Gives elements by their indices, which mostly come in order.
struct ElementSource {
  void* elements;
  std::size_t size;
  DeclaredType element_type;
  /// Outside an *any* slot, the element must be of `type`.
  void (*write)(Encoder<Stepwise>&, Slot, const Registration* type, std::size_t index, void* elements);
};

/// The inverse of `read_array_backed`.
void write_array_backed(Encoder<AnySettings>& encoder, const Registration& type, const ClassForm& form,
                        const ElementSource& source);
[[noreturn]] KRYOPP_COLD void fail_array_element(const Registration& expected, const Registration& found);

/// For a `Vector` of Scala 2.13 that has more elements than this, and so is a tree of arrays.
inline constexpr std::size_t vector_width = 32;
const Registration& class_of_big_vector(CodecState& state, std::size_t size);

/// A `Class` value, in a slot without a class.
void write_class_object(Encoder<AnySettings>& encoder, std::string_view class_name);
[[noreturn]] KRYOPP_COLD void fail_needs_scala_2_13(std::string_view class_name);

/// Reads any Scala sequence, and is written as its family says.
template <class T, class Family, class ElementTag>
struct SequenceBody : CollectionBody<T, Family, EachElement<typename T::value_type, ElementTag, false>> {
  using Element = ElementOf<T>;
  using Each = EachElement<typename T::value_type, ElementTag, false>;
  using Plain = CollectionBody<T, Family, Each>;

  static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return Plain::accepts(state, type, exactly) || (!exactly && is_array_backed(state, type));
  }

  template <class Range>
  static void write_as(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                       const Range& container) {
    if (!is_array_backed(encoder.state(), type)) return Plain::write_as(encoder, type, form, container);
    write_arrays(encoder, type, form, container);
  }

  template <class Range>
  KRYOPP_NOINLINE static void write_arrays(Encoder<AnySettings>& encoder, const Registration& type,
                                           const ClassForm& form, const Range& container) {
    Walk<Range> walk{&container, container.begin()};
    write_array_backed(encoder, type, form,
                       {&walk, container.size(), Each::Codec::declared, write_element<Range>});
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, auto& container,
                                 ClassForm* form = nullptr) {
    if constexpr (is_stepwise<Mode>) {
      if (is_array_backed(decoder.state(), type)) return gather(decoder, type, container, form);
    }
    Plain::read(decoder, type, container, form);
  }

 private:
  using Gathered = std::vector<Element>;
  static constexpr bool holds_numbers = kind_of<Element>() != Kind::null;

  template <class Range>
  struct Walk {
    const Range* container;
    typename Range::const_iterator at;
    std::size_t index = 0;
  };

  template <class Range>
  static void write_element(Encoder<Stepwise>& encoder, Slot slot, const Registration* type,
                            std::size_t index, void* elements) {
    Walk<Range>& walk = *static_cast<Walk<Range>*>(elements);
    if (index < walk.index) walk = {walk.container, walk.container->begin()};
    std::advance(walk.at, static_cast<std::ptrdiff_t>(index - std::exchange(walk.index, index)));
    const typename T::value_type& element = *walk.at;
    if (slot != Slot::any) {
      const Registration* found = Each::Codec::runtime_class(encoder.state(), element).type;
      if (found == nullptr && slot == Slot::sure) fail_null_object(type->name);
      if (found != nullptr && found != type) fail_array_element(*type, *found);
    }
    Each{slot, type}.write(encoder, element);
  }

  static void read_element(Decoder<Stepwise>& decoder, Slot slot, const Registration* type, void* elements) {
    typed_state(decoder).charge(sizeof(Element));
    Gathered& gathered = *static_cast<Gathered*>(elements);
    Element element{};
    Each{slot, type}.read(decoder, element);
    append_element(gathered, std::move(element), 0);
  }

  static void read_numbers(Decoder<Stepwise>& decoder, std::size_t count, void* elements) {
    if constexpr (holds_numbers && std::ranges::contiguous_range<Gathered>)
      read_primitives(decoder, count, *static_cast<Gathered*>(elements),
                      static_cast<Gathered*>(elements)->size());
  }

  template <class Target>
  KRYOPP_NOINLINE static void gather(Decoder<AnySettings>& decoder, const Registration& type,
                                     Target& container, ClassForm* form) {
    constexpr bool is_bulk = holds_numbers && std::ranges::contiguous_range<Gathered>;
    Gathered gathered;
    const std::vector<ElementRun> runs =
        read_array_backed(decoder, type,
                          {&gathered, Each::Codec::declared, kind_of<Element>(), read_element,
                           is_bulk ? read_numbers : nullptr},
                          form);
    if constexpr (std::is_same_v<Target, Gathered>) {
      if (runs.size() == 1 && runs[0].count == gathered.size()) return container.swap(gathered);
    }
    clear_container(container);
    for (const ElementRun run : runs) {
      for (std::size_t i = run.first; i < run.first + run.count; ++i)
        append_element(container, Element(std::move(gathered[i])), decoder.position());
    }
  }
};

template <class T, class ElementTag>
struct VectorBody : SequenceBody<T, ScalaVector, ElementTag> {
  using Small = SequenceBody<T, ScalaVector, ElementTag>;

  KRYOPP_INLINE static bool is_plain(const CodecState& state, const auto& container) {
    return !is_big(state, container);
  }

  static const Registration& class_of(CodecState& state, const T& container) {
    return is_big(state, container) ? class_of_big_vector(state, container.size())
                                    : Small::class_of(state, container);
  }

  static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return Small::accepts(state, type, exactly && !type.name.starts_with(ScalaVector::declared_name));
  }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& type, const auto& container) {
    if constexpr (is_stepwise<Mode>) {
      if (is_big(encoder.state(), container)) return Small::write_arrays(encoder, type, {}, container);
    }
    Small::write(encoder, type, container);
  }

 private:
  static bool is_big(const CodecState& state, const auto& container) {
    return container.size() > vector_width && !state.has_scala_2_12;
  }
};

/// The immutable `ArraySeq`, which goes by its one field; or `WrappedArray`, which 2.13 calls
/// `mutable.ArraySeq`.
template <class T, class ElementTag, bool is_mutable>
struct ArraySeqBody : SequenceBody<T, ScalaSeq, ElementTag> {
  using Array = ArrayBody<T, ElementTag>;
  using Content =
      InSlot<T, jvm::Array<ElementTag>, Array::holds_primitives && !is_mutable ? Slot::known : Slot::any>;
  static constexpr std::string_view family =
      is_mutable ? "scala.collection.mutable.ArraySeq" : "scala.collection.immutable.ArraySeq";

  static constexpr ComposedName class_in(std::string_view owner) {
    if constexpr (Array::holds_primitives)
      return ComposedName{} + owner + "$of" + primitive_of(kind_of<ElementOf<T>>()).title;
    return ComposedName{} + owner + "$ofRef";
  }
  static constexpr ComposedName name = class_in(family);
  static constexpr ComposedName old_name =
      class_in(is_mutable ? "scala.collection.mutable.WrappedArray" : family);
  static constexpr ClassKey key{name.view(), is_mutable ? "chill.WrappedArraySerializer" : "FieldSerializer",
                                old_name.view()};
  static constexpr DeclaredType declared{family};
  static constexpr bool is_compiled = false;

  KRYOPP_INLINE static const Registration& class_of(CodecState& state, const T& /*container*/) {
    if (!is_mutable && state.has_scala_2_12) fail_needs_scala_2_13(family);
    return state.bind(key);
  }
  static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return &type == &state.bind(key) ||
           (!exactly && SequenceBody<T, ScalaSeq, ElementTag>::accepts(state, type, false));
  }
  static constexpr Identity singleton(CodecState& /*state*/, const T& /*container*/) { return {}; }
  static bool is_usual(const ClassForm& form) { return form.array_class == Array::key.name; }

  static void write(Encoder<Stepwise>& encoder, const Registration& /*type*/, const T& container) {
    if constexpr (is_mutable && Array::holds_primitives) {
      write_class_object(encoder, primitive_of(kind_of<ElementOf<T>>()).name);
    } else if constexpr (is_mutable) {
      write_class_object(encoder, Array::element_type.name);
    }
    encoder.settle();
    Content::write(encoder, container);
  }
};

}  // namespace kryopp::detail
