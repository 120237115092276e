#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>
#include <typeinfo>

#include <kryopp/detail/typed/holders.hpp>

// Smart pointers: null, subclasses and, for shared_ptr and weak_ptr, identity.
namespace kryopp::detail {

enum class Ownership : std::uint8_t { unique, shared, weak };

/// One class that a pointer may point to.
template <class T, class Body>
struct Pointee {
  using type = T;
  using body = Body;

  template <Slot slot, class Mode, class Pointer>
  KRYOPP_INLINE static void write_shared(Encoder<Mode>& encoder, const Pointer& owner, const T& value) {
    WriteState& state = encoder.state();
    const Registration& type = begin_class<Body, slot>(encoder, value);
    const Identity identity =
        Body::singleton(state, value).value_or(Identity{&type, reinterpret_cast<std::uintptr_t>(&value)});
    if (!encoder.begin_shared_body(slot, Body::traits(state), identity)) return;
    if (encoder.references() && !state.auto_reset) [[unlikely]] {
      state.kept_alive.push_back(owner);
    }
    const bool could_loop = Body::burst == unbounded && !encoder.references();
    if (could_loop) state.enter_untracked(identity, type.name);
    Body::write(encoder, type, value);
    if (could_loop) state.leave_untracked(identity);
  }

  template <Slot slot, bool is_weak, class Mode>
  KRYOPP_INLINE static std::shared_ptr<T> read_shared(Decoder<Mode>& decoder, const Registration& type) {
    TypedReadState& state = typed_state(decoder);
    const BodyTraits traits = Body::traits(state);
    const std::uint32_t mark = decoder.begin_body(slot, traits, type);
    const bool is_new = mark == Decoder<Mode>::new_object;
    const bool is_numbered = decoder.references() && traits.tracked;
    if (is_weak && !is_numbered) fail_unowned(type);
    const std::uint32_t number = is_new ? decoder.object_count() - 1 : mark;
    if (is_numbered) {
      SharedObject& entry = state.shared(number, typeid(T));
      if (entry.object) {
        // New and yet known: it lies inside a value that is being read again.
        if (is_new && entry.end.offset == 0) state.fail_cycle(number);
        if (is_new) decoder.jump(entry.end.offset, entry.end.objects);
        return std::static_pointer_cast<T>(entry.object);
      }
    }
    state.charge(sizeof(T));
    std::shared_ptr<T> object = std::make_shared<T>();
    if (is_numbered) state.shared(number, typeid(T)) = {object, &typeid(T), clear, {}, is_weak};
    Bookmark end;
    if (is_new) {
      Body::read(decoder, type, *object);
      end = {decoder.position(), decoder.object_count()};
    } else {
      end = follow_reference<Body>(decoder, number, *object);
    }
    if (is_numbered) state.shared(number, typeid(T)).end = end;
    // One Nil or None stands for every empty container or option, so each owner gets its own.
    if constexpr (!Body::is_one_class && !is_weak) {
      if (is_numbered && Body::singleton(state, *object)) state.shared(number, typeid(T)) = {};
    }
    return object;
  }

 private:
  static void clear(void* object) {
    if constexpr (std::is_move_assignable_v<T>) *static_cast<T*>(object) = T{};
  }
};

/// `Base` is the pointer's own class, and `Pointees` are those that it can be, of which there is no
/// registry: they are listed in the tag.
template <Ownership ownership, class Base, class BaseBody, class... Pointees>
struct PointerCodec {
  using body =
      std::conditional_t<(std::is_same_v<typename Pointees::type, Base> && ...), BaseBody, VaryingBody>;
  static constexpr DeclaredType declared = BaseBody::declared;
  static constexpr std::size_t burst = unbounded;
  static constexpr bool is_nullable = true;

  static void set_null(auto& pointer) { pointer.reset(); }

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return (Pointees::body::accepts(state, type, exactly) || ...);
  }

  template <Slot slot, class Mode, class Pointer>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Pointer& pointer) {
    if constexpr (ownership == Ownership::weak) {
      write_owner<slot>(encoder, pointer.lock());
    } else {
      write_owner<slot>(encoder, pointer);
    }
  }

  template <Slot slot, class Mode, class Pointer>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, Pointer& pointer) {
    std::ignore = (try_read<Pointees, slot>(decoder, type, pointer) || ...);
  }

 private:
  template <Slot slot, class Mode, class Owner>
  KRYOPP_INLINE static void write_owner(Encoder<Mode>& encoder, const Owner& owner) {
    if (!owner) return write_null<body, slot>(encoder);
    const Base& value = *owner;
    if (!(try_write<Pointees, slot>(encoder, owner, value) || ...))
      fail_unlisted_subclass(declared.name, typeid(value));
  }

  template <class Choice, Slot slot, class Mode, class Owner>
  KRYOPP_INLINE static bool try_write(Encoder<Mode>& encoder, const Owner& owner, const Base& value) {
    using T = typename Choice::type;
    const void* whole = &value;
    if constexpr (std::is_polymorphic_v<Base>) {
      if (typeid(value) != typeid(T)) return false;
      whole = dynamic_cast<const void*>(&value);
    }
    if constexpr (ownership == Ownership::unique) {
      ValueCodec<typename Choice::body>::template write<slot>(encoder, *static_cast<const T*>(whole));
    } else {
      Choice::template write_shared<slot>(encoder, owner, *static_cast<const T*>(whole));
    }
    return true;
  }

  template <class Choice, Slot slot, class Mode, class Pointer>
  KRYOPP_INLINE static bool try_read(Decoder<Mode>& decoder, const Registration& type, Pointer& pointer) {
    using T = typename Choice::type;
    if (sizeof...(Pointees) > 1 && !Choice::body::accepts(decoder.state(), type, false)) return false;
    if constexpr (ownership == Ownership::unique) {
      typed_state(decoder).charge(sizeof(T));
      auto object = std::make_unique<T>();
      ValueCodec<typename Choice::body>::template read<slot>(decoder, type, *object);
      pointer = std::move(object);
    } else {
      pointer = Choice::template read_shared < slot, ownership == Ownership::weak > (decoder, type);
    }
    return true;
  }
};

}  // namespace kryopp::detail
