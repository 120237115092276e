#pragma once

#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include <kryopp/detail/typed/select.hpp>

// The steps of a custom layout. Each gives a part for the typed codec, and a Step for the dynamic one.
namespace kryopp::detail {

template <class Number, IntegerForm form>
struct NumberCall {
  static constexpr bool holds_objects = false;

  template <class T>
  static constexpr auto part() {
    static_assert(kind_of<T>() == kind_of<Number>(),
                  "kryopp: this step's member has another type: write_int takes an int32_t, write_long an "
                  "int64_t, and so on");
    return Bare<T, form>{};
  }
  template <class T>
  static Step step() {
    return {.op = Op::number, .kind = kind_of<Number>(), .form = form};
  }
};

struct StringCall {
  static constexpr bool holds_objects = false;

  template <class T>
  static constexpr auto part() {
    static_assert(std::is_same_v<T, std::string> || std::is_same_v<T, std::optional<std::string>>,
                  "kryopp: write_string takes a std::string, or a std::optional of one");
    return StringCall{};
  }
  template <class T>
  static Step step() {
    return {.op = Op::string};
  }

  static void write(auto& encoder, const std::string& text) { encoder.write_string(text); }
  static void write(auto& encoder, const std::optional<std::string>& text) {
    encoder.write_string_or_null(text);
  }
  static void read(Decoder<Stepwise>& decoder, std::string& text) { decoder.read_string(text); }
  static void read(Decoder<Stepwise>& decoder, std::optional<std::string>& text) {
    if (!decoder.read_string_or_null(text.emplace())) text.reset();
  }
};

template <Slot slot, class JvmTag>
struct ObjectCall {
  static constexpr bool holds_objects = true;

  template <class T>
  static constexpr auto part() {
    return InSlot<T, JvmTag, slot>{};
  }
  template <class T>
  static Step step() {
    Step made{.op = Op::object, .slot = slot};
    if constexpr (slot != Slot::any) made.type_name = Registrable<T, JvmTag>::class_name();
    return made;
  }
};

/// `access` is a member pointer, or an object with static `get` and `set`.
template <FixedString name, auto access, class Call>
struct LayoutStep {
  static constexpr bool is_member = std::is_member_object_pointer_v<decltype(access)>;

  template <class Owner>
  static decltype(auto) get(const Owner& owner) {
    if constexpr (is_member) {
      return (owner.*access);
    } else {
      return decltype(access)::get(owner);
    }
  }

  template <class Owner>
  using TypeIn = std::remove_cvref_t<decltype(get(std::declval<const Owner&>()))>;
  template <class Owner>
  using PartIn = decltype(Call::template part<TypeIn<Owner>>());

  template <class Owner>
  static constexpr PartName name_in{CodecOf<Owner, Auto>::declared.name, name.view()};

  template <class Owner>
  static void write(auto& encoder, const Owner& owner) {
    if constexpr (!std::is_reference_v<decltype(get(owner))> && Call::holds_objects) {
      // Objects are known by their addresses, which a later temporary would otherwise get too.
      const auto computed = std::make_shared<const TypeIn<Owner>>(get(owner));
      if (encoder.references()) encoder.state().kept_alive.push_back(computed);
      encoder.state().is_dirty = true;
      write_part<PartIn<Owner>, true>(encoder, name_in<Owner>, *computed);
    } else {
      write_part<PartIn<Owner>, true>(encoder, name_in<Owner>, get(owner));
    }
  }

  template <class Owner>
  static void read(Decoder<Stepwise>& decoder, Owner& owner) {
    if constexpr (is_member) {
      read_part<PartIn<Owner>>(decoder, name_in<Owner>, owner.*access);
    } else {
      TypeIn<Owner> value{};
      read_part<PartIn<Owner>>(decoder, name_in<Owner>, value);
      decltype(access)::set(owner, std::move(value));
    }
  }

  template <class Owner>
  static Step step() {
    Step made = Call::template step<TypeIn<Owner>>();
    made.name = name.view();
    return made;
  }
};

template <class... Steps>
struct CustomCall {
  template <class T>
  static RegisterCall make(std::optional<std::int32_t> id) {
    static_assert(
        std::is_same_v<T, Instant> || std::is_same_v<T, Uuid> || (Described<T> && std::is_class_v<T>),
        "kryopp: a custom layout is for a described struct, or for kryopp::Instant or kryopp::Uuid");
    const CustomLayout custom{
        .type = &typeid(T),
        .write = write<T>,
        .read = [](Decoder<Stepwise>& decoder,
                   void* value) { (Steps::read(decoder, *static_cast<T*>(value)), ...); },
        .steps = {Steps::template step<T>()...}};
    return {.class_name = std::string(Registrable<T, Auto>::class_name()),
            .id = id,
            .serializer = {.custom = std::make_shared<const CustomLayout>(custom)},
            .replaces = true};
  }

 private:
  template <class T>
  static void write([[maybe_unused]] Encoder<Stepwise>& encoder, [[maybe_unused]] const void* value) {
    (Steps::write(encoder, *static_cast<const T*>(value)), ...);
  }
};

}  // namespace kryopp::detail
