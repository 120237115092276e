#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

#include <kryopp/detail/typed/prefetch.hpp>
#include <kryopp/detail/typed/scalars.hpp>

// The body of a described struct: FieldSerializer, unrolled; or any other serializer, stepwise.
namespace kryopp::detail {

template <class... Fields>
struct FieldList {
  template <std::size_t index>
  using At = std::tuple_element_t<index, std::tuple<Fields...>>;
  static constexpr std::array<std::string_view, sizeof...(Fields)> names{Fields::name...};

  template <class... More>
  constexpr FieldList<Fields..., More...> operator+(const FieldList<More...>& more) const {
    FieldList<Fields..., More...> both;
    std::size_t count = 0;
    for (const FieldMarks& one : marks) both.marks[count++] = one;
    for (const FieldMarks& one : more.marks) both.marks[count++] = one;
    return both;
  }

  std::array<FieldMarks, sizeof...(Fields)> marks = {};
};

template <class T>
constexpr auto fields_of();

template <class T, class Part>
constexpr auto own_fields(Part /*part*/, FieldMarks marks) {
  static_assert(
      requires { Part::member; },
      "kryopp: after its class name, an object lists field<...> and extends<...>");
  static_assert(
      requires(T& object) { object.*Part::member; }, "kryopp: this field's member belongs to another struct");
  return FieldList<Part>{{marks}};
}

template <class T, class Base>
constexpr FieldList<> own_fields(Extends<Base> /*part*/, FieldMarks /*marks*/) {
  return {};
}

template <class T, class Part>
constexpr FieldList<> inherited_fields(Part /*part*/) {
  return {};
}

template <class T, class Base>
constexpr auto inherited_fields(Extends<Base> /*part*/) {
  static_assert(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T> && Described<Base>,
                "kryopp: extends<Base> needs a base class that has a kryopp_describe");
  return fields_of<Base>();
}

constexpr bool has_distinct_names(const std::string_view* names, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (std::find(names, names + i, names[i]) != names + i) return false;
  }
  return true;
}

/// The indices of the names in wire order. Of equal names the first, the subclass's, stays first.
template <std::size_t Count>
constexpr auto wire_order(const std::array<std::string_view, Count>& names) {
  std::array<std::size_t, Count> order{};
  for (std::size_t i = 0; i != Count; ++i) {
    std::size_t place = i;
    for (; place > 0 && sorts_before(names[i], names[order[place - 1]]); --place)
      order[place] = order[place - 1];
    order[place] = i;
  }
  return order;
}

template <class T, class... Parts, std::size_t... index>
constexpr auto fields_of([[maybe_unused]] const ObjectDescription<Parts...>& description,
                         std::index_sequence<index...> /*indices*/) {
  const auto own = (FieldList<>{} + ... + own_fields<T>(Parts{}, description.marks[index]));
  static_assert(has_distinct_names(decltype(own)::names.data(), decltype(own)::names.size()),
                "kryopp: two fields of one class have the same name");
  return (own + ... + inherited_fields<T>(Parts{}));
}

/// The fields of a class and then those of its bases.
template <class T>
constexpr auto fields_of() {
  return fields_of<T>(description_of<T>, std::make_index_sequence<description_of<T>.marks.size()>{});
}

template <class T, class JvmTag>
constexpr auto select_field_part() {
  if constexpr (is_primitive<T, JvmTag>) {
    return Bare<T>{};
  } else {
    constexpr Slots slots = CodecOf<T, JvmTag>::declared.slots(field_slot);
    return InSlot<T, JvmTag, slots.usual, slots.under_scala_2_12>{};
  }
}

constexpr bool has_distinct_tags(std::span<const DescribedField> fields) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (std::size_t before = 0; fields[i].marks.tag && before < i; ++before) {
      if (fields[before].marks.tag == fields[i].marks.tag) return false;
    }
  }
  return true;
}

/// Whether the field at `index` of an unbounded object must check for room, given the bounds of all.
constexpr bool must_check_room(std::initializer_list<std::size_t> bounds, std::size_t index) {
  std::size_t unchecked = unbounded;
  bool checks = false;
  for (std::size_t i = 0; i <= index; ++i) {
    const std::size_t bound = bounds.begin()[i];
    checks = unchecked + (bound == unbounded ? 0 : bound) > largest_bound;
    unchecked = (checks ? 0 : unchecked) + bound;
  }
  return checks;
}

template <class T>
KRYOPP_COLD void take_default(const MemberToRead& member, T& fresh) {
  if constexpr (std::is_move_assignable_v<T>) {
    if (member.is_missing) *static_cast<T*>(member.address) = std::move(fresh);
  }
}

// All the code of a struct is behind these two, so that an `extern template` keeps it out of a source file.
template <class T>
struct StepwiseFields {
  static void write(Encoder<Stepwise>& encoder, const Registration& type, const T& value);
  static void read(Decoder<Stepwise>& decoder, const Registration& type, T& value);
};

template <class T, class Mode>
struct CompiledFields {
  static WritePlace write(WriteState& state, std::uint8_t* at, std::size_t objects, const T& value);
  static ReadPlace read(ReadState& state, const std::uint8_t* at, SeenObject* next_object, T& value);
};

template <class T>
struct ObjectBody : BodyBase<ObjectBody<T>> {
  static constexpr auto& description = description_of<T>;
  static constexpr ClassKey key{description.name, description.is_scala_object ? ""
                                                  : description.is_record     ? "RecordSerializer"
                                                                              : any_field_serializer};
  static constexpr DeclaredType declared{description.name, {.is_final = description.is_final}};
  static constexpr bool may_evolve = true;
  static constexpr bool is_compiled = true;
  static constexpr bool has_provenance = HasProvenance<T>;

  using Fields = decltype(fields_of<T>());
  static constexpr auto order = wire_order(Fields::names);
  using Indices = std::make_index_sequence<order.size()>;
  template <std::size_t index>
  using FieldAt = typename Fields::template At<order[index]>;
  template <std::size_t index>
  using TagAt = std::conditional_t<description.is_record, typename FieldAt<index>::jvm_tag,
                                   typename AsField<typename FieldAt<index>::jvm_tag>::type>;
  template <std::size_t index>
  using TypeAt = std::remove_cvref_t<decltype(std::declval<T&>().*FieldAt<index>::member)>;
  template <std::size_t index>
  using PartAt = decltype(select_field_part<TypeAt<index>, TagAt<index>>());

  template <std::size_t... index>
  static constexpr std::size_t sum_of_bounds(std::index_sequence<index...> /*indices*/) {
    return max_unchecked_bytes_of(PartAt<index>::max_unchecked_bytes...);
  }
  static constexpr std::size_t max_unchecked_bytes = sum_of_bounds(Indices{});

  KRYOPP_INLINE static Identity singleton([[maybe_unused]] CodecState& state, const T& /*value*/) {
    if constexpr (description.is_scala_object) return {&state.bind(key), 0};
    return {};
  }

  // Only an unbounded body can recurse, so it gets a function of its own.
  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, [[maybe_unused]] const Registration& type,
                                  const T& value) {
    if constexpr (is_stepwise<Mode>) {
      StepwiseFields<T>::write(encoder, type, value);
    } else if constexpr (max_unchecked_bytes == unbounded || has_provenance) {
      encoder.call(CompiledFields<T, Mode>::write, value);
    } else {
      write_fields(encoder, value, Indices{});
    }
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, [[maybe_unused]] const Registration& type,
                                 T& value) {
    if constexpr (is_stepwise<Mode>) {
      StepwiseFields<T>::read(decoder, type, value);
    } else if constexpr (max_unchecked_bytes == unbounded || has_provenance) {
      decoder.call(CompiledFields<T, Mode>::read, value);
    } else {
      read_fields(decoder, value, Indices{});
    }
  }

 private:
  friend struct StepwiseFields<T>;
  template <class, class>
  friend struct CompiledFields;

  template <std::size_t index>
  static constexpr PartName name_at{key.name, FieldAt<index>::name};

  template <std::size_t... index>
  static const DescribedClass& described(std::index_sequence<index...> /*indices*/) {
    [[maybe_unused]] constexpr Fields listed = fields_of<T>();
    static constexpr std::array<DescribedField, sizeof...(index)> fields{
        DescribedField{name_at<index>, listed.marks[order[index]], PartAt<index>::slots,
                       is_primitive<TypeAt<index>, TagAt<index>>}...};
    static_assert(has_distinct_tags({fields.data(), fields.size()}),
                  "kryopp: two fields of one class have the same tag");
    static constexpr DescribedClass whole{&typeid(T), {fields.data(), fields.size()}};
    return whole;
  }

  template <std::size_t... index>
  KRYOPP_INLINE static void write_members(Encoder<Stepwise>& encoder, const Registration& type,
                                          const T& value, std::index_sequence<index...> indices) {
    if constexpr (has_provenance) {
      if (value.kryopp_provenance.has_lost_field()) check_loss(encoder.state(), type);
    }
    const std::array<MemberToWrite, sizeof...(index)> members{
        MemberToWrite{std::addressof(value.*FieldAt<index>::member),
                      write_member<CodecOf<TypeAt<index>, TagAt<index>>, TypeAt<index>>}...};
    write_described(encoder, type, described(indices), std::addressof(value), members.data());
  }

  template <std::size_t... index>
  KRYOPP_INLINE static void read_members(Decoder<Stepwise>& decoder, const Registration& type, T& value,
                                         std::index_sequence<index...> indices) {
    std::array<MemberToRead, sizeof...(index)> members{
        MemberToRead{std::addressof(value.*FieldAt<index>::member),
                     read_member<CodecOf<TypeAt<index>, TagAt<index>>, TypeAt<index>>}...};
    if constexpr (has_provenance) {
      TypedReadState& state = typed_state(decoder);
      value.kryopp_provenance =
          state.watches_copies() ? state.provenance_of(decoder.object_count() - 1) : Provenance{};
    }
    const FieldDrift drift =
        read_described(decoder, type, described(indices), std::addressof(value), members.data());
    if (drift.has_missing) take_defaults(members.data(), indices);
    if constexpr (has_provenance) {
      if (drift.has_unknown) TypedReadState::note_lost_field(value.kryopp_provenance);
    }
  }

  // As on the JVM, a field that the bytes lack is what the constructor makes it.
  template <std::size_t... index>
  KRYOPP_COLD static void take_defaults([[maybe_unused]] const MemberToRead* members,
                                        std::index_sequence<index...> /*indices*/) {
    if constexpr (std::is_default_constructible_v<T>) {
      [[maybe_unused]] T fresh = T();
      (take_default(members[index], fresh.*FieldAt<index>::member), ...);
    }
  }

  template <std::size_t... index>
  static constexpr bool checks_room(std::size_t field, std::index_sequence<index...> /*indices*/) {
    return max_unchecked_bytes == unbounded &&
           must_check_room({PartAt<index>::max_unchecked_bytes...}, field);
  }

  template <class Mode, std::size_t... index>
  KRYOPP_INLINE static void write_fields([[maybe_unused]] Encoder<Mode>& encoder,
                                         [[maybe_unused]] const T& value,
                                         std::index_sequence<index...> /*indices*/) {
    (prefetch_pointee(value.*FieldAt<index>::member), ...);
    (write_part<PartAt<index>, checks_room(index, Indices{})>(encoder, name_at<index>,
                                                              value.*FieldAt<index>::member),
     ...);
  }

  template <class Mode, std::size_t... index>
  KRYOPP_INLINE static void read_fields([[maybe_unused]] Decoder<Mode>& decoder, [[maybe_unused]] T& value,
                                        std::index_sequence<index...> /*indices*/) {
    (read_part<PartAt<index>>(decoder, name_at<index>, value.*FieldAt<index>::member), ...);
  }
};

template <class T>
KRYOPP_NOINLINE void StepwiseFields<T>::write(Encoder<Stepwise>& encoder, const Registration& type,
                                              const T& value) {
  ObjectBody<T>::write_members(encoder, type, value, typename ObjectBody<T>::Indices{});
}

template <class T>
KRYOPP_NOINLINE void StepwiseFields<T>::read(Decoder<Stepwise>& decoder, const Registration& type, T& value) {
  ObjectBody<T>::read_members(decoder, type, value, typename ObjectBody<T>::Indices{});
}

template <class T, class Mode>
KRYOPP_NOINLINE WritePlace CompiledFields<T, Mode>::write(WriteState& state, std::uint8_t* at,
                                                          std::size_t objects, const T& value) {
  Encoder<Mode> encoder(state, at, objects);
  state.check_stack();
  ObjectBody<T>::write_fields(encoder, value, typename ObjectBody<T>::Indices{});
  return encoder.place();
}

template <class T, class Mode>
KRYOPP_NOINLINE ReadPlace CompiledFields<T, Mode>::read(ReadState& state, const std::uint8_t* at,
                                                        SeenObject* next_object, T& value) {
  Decoder<Mode> decoder(state, at, next_object);
  state.check_stack();
  // Copies are made, and given their provenance, by stepwise code alone.
  if constexpr (HasProvenance<T>) value.kryopp_provenance = {};
  ObjectBody<T>::read_fields(decoder, value, typename ObjectBody<T>::Indices{});
  return decoder.place();
}

}  // namespace kryopp::detail
