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
/// Returns the runs in the order of the sequence.
std::vector<ElementRun> read_array_backed(Decoder<AnySettings>& decoder, const Registration& type,
                                          const ElementSink& sink);

/// Writes an element with its class. The indices mostly come in order.
using WriteElement = void (*)(Encoder<Stepwise>&, std::size_t index, void* elements);

/// For a `Vector` of Scala 2.13 that has more elements than this, and so is a tree of arrays.
inline constexpr std::size_t vector_width = 32;
const Registration& class_of_big_vector(CodecState& state, std::size_t size);
void write_big_vector(Encoder<AnySettings>& encoder, const Registration& type, std::size_t size,
                      WriteElement write, void* elements);

/// A `Class` value, in a slot without a class.
void write_class_object(Encoder<AnySettings>& encoder, std::string_view class_name);
[[noreturn]] KRYOPP_COLD void fail_needs_scala_2_13(std::string_view class_name);

/// Reads any Scala sequence, and is written as its family says.
template <class T, class Family, class ElementTag>
struct SequenceBody : CollectionBody<T, Family, EachElement<typename T::value_type, ElementTag, false>> {
  using Element = ElementOf<T>;
  using Each = EachElement<typename T::value_type, ElementTag, false>;
  using Plain = CollectionBody<T, Family, Each>;

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return Plain::accepts(state, type, exactly) || (!exactly && is_array_backed(state, type));
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, T& container) {
    if (!is_array_backed(decoder.state(), type)) return Plain::read(decoder, type, container);
    Decoder<AnySettings> general(decoder);
    gather(general, type, container);
    decoder.resume(general);
  }

 private:
  using Gathered = std::vector<Element>;
  static constexpr bool holds_numbers = kind_of<Element>() != Kind::null;

  static void read_element(Decoder<Stepwise>& decoder, Slot slot, const Registration* type, void* elements) {
    typed_state(decoder).charge(sizeof(Element));
    Element element{};
    Each{slot, type}.read(decoder, element);
    static_cast<Gathered*>(elements)->push_back(std::move(element));
  }

  static void read_numbers(Decoder<Stepwise>& decoder, std::size_t count, void* elements) {
    if constexpr (holds_numbers && std::ranges::contiguous_range<Gathered>)
      read_primitives(decoder, count, *static_cast<Gathered*>(elements),
                      static_cast<Gathered*>(elements)->size());
  }

  KRYOPP_NOINLINE static void gather(Decoder<AnySettings>& decoder, const Registration& type, T& container) {
    constexpr bool is_bulk = holds_numbers && std::ranges::contiguous_range<Gathered>;
    Gathered gathered;
    const std::vector<ElementRun> runs =
        read_array_backed(decoder, type,
                          {&gathered, Each::Codec::declared, kind_of<Element>(), read_element,
                           is_bulk ? read_numbers : nullptr});
    if constexpr (std::is_same_v<T, Gathered>) {
      if (runs.size() == 1 && runs[0].count == gathered.size()) return container.swap(gathered);
    }
    container.clear();
    for (const ElementRun run : runs) {
      for (std::size_t i = run.first; i < run.first + run.count; ++i)
        append_element(container, Element(std::move(gathered[i])), decoder.position());
    }
  }
};

template <class T, class ElementTag>
struct VectorBody : SequenceBody<T, ScalaVector, ElementTag> {
  using Small = SequenceBody<T, ScalaVector, ElementTag>;

  KRYOPP_INLINE static const Registration& class_of(CodecState& state, const T& container) {
    return is_big(state, container) ? class_of_big_vector(state, container.size())
                                    : Small::class_of(state, container);
  }

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return Small::accepts(state, type, exactly && !type.name.starts_with(ScalaVector::declared_name));
  }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& type, const T& container) {
    if (!is_big(encoder.state(), container)) return Small::write(encoder, type, container);
    Encoder<AnySettings> general(encoder);
    Walk walk{&container, container.begin()};
    write_big_vector(general, type, container.size(), write_element, &walk);
    encoder.resume(general);
  }

 private:
  struct Walk {
    const T* container;
    typename T::const_iterator at;
    std::size_t index = 0;
  };

  static bool is_big(const CodecState& state, const T& container) {
    return container.size() > vector_width && !state.has_scala_2_12;
  }

  static void write_element(Encoder<Stepwise>& encoder, std::size_t index, void* elements) {
    Walk& walk = *static_cast<Walk*>(elements);
    if (index < walk.index) walk = {walk.container, walk.container->begin()};
    std::advance(walk.at, static_cast<std::ptrdiff_t>(index - std::exchange(walk.index, index)));
    Small::Each::Codec::write(encoder, Slot::any, *walk.at);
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

  KRYOPP_INLINE static const Registration& class_of(CodecState& state, const T& /*container*/) {
    if (!is_mutable && state.has_scala_2_12) fail_needs_scala_2_13(family);
    return state.bind(key);
  }
  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return &type == &state.bind(key) ||
           (!exactly && SequenceBody<T, ScalaSeq, ElementTag>::accepts(state, type, false));
  }
  static constexpr std::optional<Identity> singleton(CodecState& /*state*/, const T& /*container*/) {
    return std::nullopt;
  }

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& /*type*/, const T& container) {
    if constexpr (is_mutable) {
      Encoder<AnySettings> general(encoder);
      if constexpr (Array::holds_primitives) {
        write_class_object(general, primitive_of(kind_of<ElementOf<T>>()).name);
      } else {
        write_class_object(general, Array::element_type.name);
      }
      encoder.resume(general);
    }
    encoder.settle();
    Content::write(encoder, container);
  }
};

}  // namespace kryopp::detail
