#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>
#include <typeinfo>

#include <kryopp/arena_ptr.hpp>
#include <kryopp/detail/typed/holders.hpp>

// Smart pointers: null, subclasses and, for all but unique_ptr, identity.
namespace kryopp::detail {

enum class Ownership : std::uint8_t { unique, shared, weak, arena };

/// One class that a pointer may point to.
template <class T, class Body>
struct Pointee {
  using type = T;
  using body = Body;

  /// Writes what follows the class.
  template <class Mode, class Pointer>
  KRYOPP_INLINE static void write_shared(Encoder<Mode>& encoder, Slot slot, const Registration& type,
                                         [[maybe_unused]] const Pointer& owner, const T& value) {
    WriteState& state = encoder.state();
    Identity identity = Body::singleton(state, value);
    if (identity.type == nullptr) identity = {&type, reinterpret_cast<std::uintptr_t>(&value)};
    if constexpr (is_stepwise<Mode>) {
      if (encoder.try_write_identity(identity)) return;
    }
    if (!encoder.begin_shared_body(slot, traits_in<Mode>(state, type), identity)) return;
    const bool could_loop = Body::max_unchecked_bytes == unbounded && !encoder.references();
    if (could_loop) state.enter_untracked(identity, type.name);
    if constexpr (is_stepwise<Mode>) {
      if constexpr (std::is_convertible_v<Pointer, std::shared_ptr<const void>>) {
        if (state.references && !state.auto_reset) state.kept_alive.push_back(owner);
      }
      write_body<Body, T>(encoder, type, &value);
    } else {
      Body::write(encoder, type, value);
    }
    if (could_loop) state.leave_untracked(identity);
  }

  /// Reads what follows the class.
  template <Ownership ownership, class Mode, class Pointer>
  KRYOPP_INLINE static void read_shared(Decoder<Mode>& decoder, Slot slot, const Registration& type,
                                        Pointer& pointer) {
    constexpr bool is_weak = ownership == Ownership::weak;
    constexpr bool is_in_arena = ownership == Ownership::arena;
    const std::type_info& held_as = is_in_arena ? typeid(ArenaPtr<T>) : typeid(T);
    TypedReadState& state = typed_state(decoder);
    const BodyTraits traits = traits_in<Mode>(state, type);
    const std::uint32_t mark = decoder.begin_shared_body(slot, traits, type);
    const bool is_new = mark == Decoder<Mode>::new_object;
    const bool is_numbered = decoder.references() && traits.tracked;
    if (is_weak && !is_numbered) fail_unowned(type);
    const std::uint32_t number = is_new ? decoder.object_count() - 1 : mark;
    SharedObject* entry = is_numbered ? &state.shared(number, held_as) : nullptr;
    if (entry != nullptr && entry->object) {
      // New and yet known: it lies inside a value that is being read again, and ends ahead if it is whole.
      if (is_new) {
        if (entry->end.offset - decoder.position() > decoder.available()) state.fail_cycle(number);
        decoder.jump(entry->end.offset, entry->end.objects);
      }
      if constexpr (is_in_arena) {
        pointer = static_cast<T*>(entry->object.get());
      } else {
        pointer = std::static_pointer_cast<T>(entry->object);
      }
      return;
    }
    auto object = make<is_in_arena>(state);
    if (entry != nullptr) entry->hold(object, held_as, clear, is_weak);
    Bookmark end;
    if (is_new) {
      if constexpr (is_stepwise<Mode>) {
        read_body<Body, T>(decoder, type, std::to_address(object));
      } else {
        Body::read(decoder, type, *object);
      }
      end = {decoder.position(), decoder.object_count()};
    } else {
      Decoder<AnySettings> general(decoder);
      end = replay(general, number, read_body<Body, T>, std::to_address(object));
      decoder.resume(general);
    }
    if (is_numbered) state.held(number).end = end;
    // One Nil or None stands for every empty container or option, so each owner gets its own.
    if constexpr (!Body::is_one_class && !is_weak) {
      if (is_numbered && Body::singleton(state, *object).type != nullptr) state.held(number) = {};
    }
    pointer = std::move(object);
  }

 private:
  template <class Mode>
  KRYOPP_INLINE static BodyTraits traits_in([[maybe_unused]] const CodecState& state,
                                            [[maybe_unused]] const Registration& type) {
    if constexpr (is_stepwise<Mode>) {
      return traits_of<Body>(state, type);
    } else {
      constexpr BodyTraits traits = Body::traits(Mode{});
      return traits;
    }
  }

  template <bool is_in_arena>
  KRYOPP_INLINE static auto make(TypedReadState& state) {
    if constexpr (is_in_arena) {
      return state.make_in_arena<T>();
    } else {
      state.charge(sizeof(T));
      return std::make_shared<T>();
    }
  }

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
  static constexpr std::size_t max_unchecked_bytes = unbounded;
  static constexpr bool is_nullable = true;

  static void set_null(auto& pointer) { pointer = {}; }

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool exactly) {
    return (Pointees::body::accepts(state, type, exactly) || ...);
  }

  static void write(Encoder<Stepwise>& encoder, Slot slot, const auto& pointer) {
    const auto& owner = owner_of(pointer);
    if (!owner) return write_null<body>(encoder, slot);
    visit(*owner, [&]<class Choice>(Choice /*choice*/, const auto& value) {
      using Body = typename Choice::body;
      if constexpr (ownership == Ownership::unique) {
        write_slot<ValueCodec<Body>>(encoder, slot, value);
      } else {
        Choice::write_shared(encoder, slot, begin_class<Body>(encoder, slot, value), owner, value);
      }
    });
  }

  static void read(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, auto& pointer) {
    std::ignore = (read_if_accepted<Pointees>(decoder, slot, type, pointer) || ...);
  }

  KRYOPP_INLINE static bool try_write(auto& encoder, Slot slot, const auto& pointer) {
    const auto& owner = owner_of(pointer);
    if (!owner) return try_write_null<body>(encoder, slot);
    bool is_written = false;
    visit(*owner, [&]<class Choice>(Choice /*choice*/, const auto& value) KRYOPP_INLINE_LAMBDA {
      using Body = typename Choice::body;
      if constexpr (ownership == Ownership::unique) {
        is_written = ValueCodec<Body>::try_write(encoder, slot, value);
      } else if constexpr (Body::is_compiled) {
        if (!is_plain<Body>(encoder.state(), value)) return;
        const Registration* type = nullptr;
        is_written = put_class<Body>(encoder, slot, Body::key_of(value), type);
        if (is_written) Choice::write_shared(encoder, slot, *type, owner, value);
      }
    });
    return is_written;
  }

  KRYOPP_INLINE static bool try_read(auto& decoder, Slot slot, auto& pointer) {
    // Or a null that has yet to arrive would be taken for a mark.
    if (decoder.available() == 0) [[unlikely]]
      return false;
    if (!try_read_null<body>(decoder, slot)) return (try_read_as<Pointees>(decoder, slot, pointer) || ...);
    set_null(pointer);
    return true;
  }

  static RuntimeClass runtime_class(CodecState& state, const auto& pointer) {
    RuntimeClass found;
    if (const auto& owner = owner_of(pointer)) {
      visit(*owner, [&]<class Choice>(Choice /*choice*/, const auto& value) {
        found = ValueCodec<typename Choice::body>::runtime_class(state, value);
      });
    }
    return found;
  }

 private:
  static constexpr bool is_weak = ownership == Ownership::weak;

  KRYOPP_INLINE static decltype(auto) owner_of(const auto& pointer) {
    if constexpr (is_weak) {
      return pointer.lock();
    } else {
      return pointer;
    }
  }

  /// Calls `use` with the pointee that is the value's own class, and the value as that.
  KRYOPP_INLINE static void visit(const Base& value, auto use) {
    if constexpr (std::is_polymorphic_v<Base>) {
      const void* whole = dynamic_cast<const void*>(&value);
      const bool is_listed =
          ((typeid(value) == typeid(typename Pointees::type) &&
            (use(Pointees{}, *static_cast<const typename Pointees::type*>(whole)), true)) ||
           ...);
      if (!is_listed) fail_unlisted_subclass(declared.name, typeid(value));
    } else {
      (use(Pointees{}, value), ...);
    }
  }

  template <class Choice>
  static bool read_if_accepted(Decoder<Stepwise>& decoder, Slot slot, const Registration& type,
                               auto& pointer) {
    using Body = typename Choice::body;
    if (sizeof...(Pointees) > 1 && !Body::accepts(decoder.state(), type, false)) return false;
    if constexpr (ownership == Ownership::unique) {
      ValueCodec<Body>::read(decoder, slot, type,
                             make_unique<typename Choice::type>(typed_state(decoder), pointer));
    } else {
      Choice::template read_shared<ownership>(decoder, slot, type, pointer);
    }
    return true;
  }

  template <class Choice>
  KRYOPP_INLINE static bool try_read_as([[maybe_unused]] auto& decoder, [[maybe_unused]] Slot slot,
                                        [[maybe_unused]] auto& pointer) {
    using Body = typename Choice::body;
    if constexpr (Body::is_compiled) {
      constexpr bool is_unique = ownership == Ownership::unique;
      TypedReadState& state = typed_state(decoder);
      if (!is_unique && state.may_shift_references()) return false;
      const Registration* type = nullptr;
      if (!take_head<Body, is_unique>(decoder, slot, type)) return false;
      if constexpr (is_unique) {
        Body::read(decoder, *type, make_unique<typename Choice::type>(state, pointer));
      } else {
        Choice::template read_shared<ownership>(decoder, slot, *type, pointer);
      }
    }
    return Body::is_compiled;
  }

  template <class T>
  static T& make_unique(TypedReadState& state, auto& pointer) {
    state.charge(sizeof(T));
    auto object = std::make_unique<T>();
    T& made = *object;
    pointer = std::move(object);
    return made;
  }
};

}  // namespace kryopp::detail
