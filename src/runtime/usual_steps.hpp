#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "runtime/walk_state.hpp"

namespace kryopp::detail {

/// An object whose class and mark have been read, and whose body is left to the walker.
struct PendingBody {
  const Registration* type = nullptr;
  const GenericType* generic = nullptr;
};

/// The inner loop of a `RecordWalker`, after upb's table-driven parser. It jumps on each step's `Handler`,
/// keeps its place in registers, and checks for the end of the buffer once a step. It takes what nearly all
/// bytes are, at any depth: numbers, ASCII strings, enums, nulls, and new objects of classes that it has met.
/// At anything else it stops before the step, which the walker then takes.
///
/// An observer that only counts is given each value's bytes in one go, at the site that it has for them.
template <class Sink, class Observer>
class UsualSteps {
  using Walk = WalkState<Sink, Observer>;
  using Body = UsualForm::Body;
  static constexpr bool counts = ByteReporter<Observer>::only_counts;

 public:
  /// Runs the open frames as far as it can.
  static void run(Walk& walk, PendingBody& pending) { run_from(walk, pending, false, nullptr, nullptr); }
  /// The same from the start of a record. Returns false, with nothing read, if that start is not usual. With
  /// `more_records`, an observer that counts is taken on to later records, and those that have ended are
  /// added there.
  static bool run_record(Walk& walk, PendingBody& pending, const Registration* root,
                         std::uint64_t* more_records) {
    return run_from(walk, pending, true, root, more_records);
  }

 private:
  enum class Outcome : std::uint8_t { done, pushed, pending, unusual };

  // The most that one step looks at: a class, a mark and a string. Class names are checked by themselves.
  static constexpr std::size_t longest_step = 8 + sizeof(TextRoom::small);

  KRYOPP_NOINLINE static bool run_from(Walk& walk, PendingBody& pending, bool is_at_root,
                                       const Registration* root, std::uint64_t* more_records) {
    if (walk.decoder.available() <= longest_step || !walk.has_plain_strings ||
        walk.state.are_references_suspended)
      return false;
    // Chunks have lengths to count, and under Kryo 4's unsafe streams other numbers than the handlers are
    // for.
    if ((counts && walk.report.is_in_chunks()) ||
        walk.decoder.format().fixed_width_integers != walk.state.input.format().fixed_width_integers)
      return false;
    UsualSteps steps(walk, pending);
    bool has_begun = true;
    try {
      do {
        Outcome outcome = Outcome::pushed;
        if (is_at_root)
          outcome =
              steps.read_object(steps.root_site(), root != nullptr ? Slot::sure : Slot::any, root, nullptr);
        has_begun = outcome != Outcome::unusual;
        while (outcome == Outcome::pushed && !walk.frames.empty())
          outcome = steps.run_frame(walk.frames.top());
        if (outcome > Outcome::pushed) break;
      } while (more_records != nullptr && root == nullptr && steps.begin_next_record(*more_records));
    } catch (...) {
      steps.hand_back();
      throw;
    }
    steps.hand_back();
    return has_begun;
  }

  KRYOPP_INLINE bool begin_next_record(std::uint64_t& records) {
    if constexpr (counts) {
      if (at_ > last_start_) return false;
      walk_.report.pass_to(position_of(at_));
      tally().begin_next_record();
      walk_.decoder.seek(position_of(at_));
      walk_.decoder.end_record();
      ++records;
      if (walk_.state.is_dirty) walk_.state.reset();
      next_object_ = walk_.state.first_new_object;
    }
    return counts;
  }

  KRYOPP_INLINE UsualSteps(Walk& walk, PendingBody& pending)
      : walk_(walk),
        pending_(pending),
        at_(walk.decoder.ahead().data()),
        last_start_(at_ + walk.decoder.available() - longest_step),
        origin_(reinterpret_cast<std::uintptr_t>(at_) - walk.decoder.position()),
        next_object_(walk.state.objects.data() + walk.decoder.object_count()) {}

  KRYOPP_INLINE void hand_back() const {
    walk_.decoder.jump(position_of(at_), object_count());
    if constexpr (counts) walk_.report.pass_to(position_of(at_));
  }

  KRYOPP_INLINE std::uint64_t position_of(const std::uint8_t* at) const {
    return reinterpret_cast<std::uintptr_t>(at) - origin_;
  }
  KRYOPP_INLINE std::uint32_t object_count() const {
    return static_cast<std::uint32_t>(next_object_ - walk_.state.objects.data());
  }

  // `pushed` also stands for a frame that has ended.
  KRYOPP_INLINE Outcome run_frame(WalkFrame& frame) {
    const auto sites = item_sites(*frame.layout);
    for (const Step* step = frame.next;; ++step) {
      if (step == frame.stop) {
        if (frame.loop.count == 0) {
          if (frame.layout->scheme != FieldScheme::fixed) return Outcome::unusual;
          walk_.end_steps();
          return Outcome::pushed;
        }
        if (frame.loop_start == position_of(at_) || WatchesTurns<Sink>) return Outcome::unusual;
        frame.loop_start = position_of(at_);
        --frame.loop.count;
        frame.follow(frame.layout->loop);
        step = frame.next;
      }
      if (at_ > last_start_) [[unlikely]] {
        return Outcome::unusual;
      }
      if constexpr (Sink::keeps_nothing) {
        if (step->run != 0) {
          if (!pass_run(frame, step, sites)) return Outcome::unusual;
          continue;
        }
      }
      frame.next = step + 1;
      ++frame.items;
      const Outcome outcome = take_step(frame, *step, site_at(sites, *step));
      if (outcome == Outcome::done) continue;
      if (outcome == Outcome::unusual) {
        frame.next = step;
        --frame.items;
      }
      return outcome;
    }
  }

  // Leaves `step` at the last of them.
  KRYOPP_INLINE bool pass_run(WalkFrame& frame, const Step*& step, auto sites) {
    const Step* const first = step;
    std::size_t left = first->run;
    for (; left > 0; --left, ++step) {
      const auto site = site_at(sites, *step);
      if (!site) break;
      count(site, {.data = step->width});
      at_ += step->width;
    }
    frame.items += first->run - left;
    frame.next = step;
    if (left > 0) return false;
    --step;
    return true;
  }

  KRYOPP_INLINE Outcome take_step(WalkFrame& frame, const Step& step, auto site) {
    Placement place;
    switch (step.handler) {
      case Handler::general: return Outcome::unusual;
      case Handler::boolean: return *at_ > 1 ? Outcome::unusual : read_field<bool>(site, step);
      case Handler::int8: return read_field<std::int8_t>(site, step);
      case Handler::int16: return read_field<std::int16_t>(site, step);
      case Handler::int32: return read_field<std::int32_t>(site, step);
      case Handler::int64: return read_field<std::int64_t>(site, step);
      case Handler::char16: return read_field<char16_t>(site, step);
      case Handler::float32: return read_field<float>(site, step);
      case Handler::float64: return read_field<double>(site, step);
      case Handler::varint32: return read_field<std::int32_t, true>(site, step);
      case Handler::varint64: return read_field<std::int64_t, true>(site, step);
      case Handler::numbered_string: return read_string_field<true>(site, *step.type);
      case Handler::bare_string: return read_string_field<false>(site, *step.type);
      case Handler::size: return read_size(frame, step);
      case Handler::flush: --frame.items; return Outcome::done;
      case Handler::object: place = GenericScope::place_as_declared(step); break;
      case Handler::element:
        if (frame.loop.elements.is_all_null()) return Outcome::unusual;
        place = GenericScope::place_framed(frame.generic, step, frame.loop.elements);
        break;
      case Handler::key_or_mapped: place = walk_.generics.place_element(frame.generic, step); break;
      default: __builtin_unreachable();
    }
    return read_object(site, place.slot, place.type, place.generic);
  }

  template <class T, bool is_varint>
  KRYOPP_INLINE T take_number(const std::uint8_t*& at, IntegerForm form) const {
    if constexpr (is_varint) {
      return from_varint<T>(take_varint<BitsOf<T>>(at), form);
    } else {
      return from_full_width<T>(std::exchange(at, at + sizeof(T)), walk_.decoder.format());
    }
  }

  template <class T, bool is_varint = false>
  KRYOPP_INLINE Outcome read_field(auto site, const Step& step) {
    if (!site) return Outcome::unusual;
    const std::uint8_t* start = at_;
    const T number = take_number<T, is_varint>(at_, step.form);
    count(site, {.data = at_ - start});
    walk_.sink.number(number);
    return Outcome::done;
  }

  KRYOPP_INLINE Outcome read_size(WalkFrame& frame, const Step& step) {
    const std::uint8_t* at = at_;
    const auto number = is_fixed_width(step.form, walk_.decoder.format())
                            ? take_number<std::int32_t, false>(at, step.form)
                            : take_number<std::int32_t, true>(at, step.form);
    const std::size_t size = size_in(number, step.bias);
    if (size > longest_array) return Outcome::unusual;
    if constexpr (counts)
      tally().add(tally().open_site(), ByteKind::length, static_cast<std::size_t>(at - at_));
    frame.loop.count = size;
    --frame.items;
    at_ = at;
    return Outcome::done;
  }

  KRYOPP_INLINE Outcome read_null(auto site) {
    ++at_;
    count(site, {.mark = 1});
    walk_.sink.null();
    return Outcome::done;
  }

  // `read_object`, with all that is known of a `String`.
  template <bool references>
  KRYOPP_INLINE Outcome read_string_field(auto item, const Registration& type) {
    constexpr bool is_marked = has_mark(Slot::known, string_traits, references);
    if (!item) return Outcome::unusual;
    if (*at_ == null_byte(Slot::known, string_traits, references)) return read_null(item);
    const auto site = value_site(item, walk_.string_layout);
    if (!site || !take_mark(at_, is_marked, references, type)) return Outcome::unusual;
    return read_string(item, site, type, walk_.string_layout, {.mark = is_marked});
  }

  /// Of one value.
  struct Sizes {
    std::ptrdiff_t type = 0;
    std::ptrdiff_t mark = 0;
    std::ptrdiff_t data = 0;
    bool is_named = false;
  };

  KRYOPP_INLINE Outcome read_object(auto item, Slot slot, const Registration* type,
                                    const GenericType* generic) {
    if (!item) return Outcome::unusual;
    const std::uint8_t* at = at_;
    if (slot == Slot::any) {
      if (*at == null_class) return read_null(item);
      type = take_class(at);
      if (type == nullptr || at > last_start_) return Outcome::unusual;
    } else if (type->is_refused) {
      return Outcome::unusual;
    }
    const Layout* layout = type->layout.load(std::memory_order_acquire);
    if (layout == nullptr) return Outcome::unusual;
    const UsualForm& usual = layout->usual;
    if (slot == Slot::known && *at == usual.null_byte) {
      if (layout->traits.null_form >= NullForm::class_and_flag) return Outcome::unusual;
      count_use(item, *type);
      return read_null(item);
    }
    const auto site = value_site(item, *layout);
    const Sizes head{at - at_, slot == Slot::known ? usual.has_known_mark : usual.is_numbered, 0,
                     type->wire_class == named_class};
    if (!site || !take_mark(at, head.mark != 0, usual.is_numbered, *type)) return Outcome::unusual;
    at_ = at;
    count_use(slot == Slot::any ? site : item, *type);
    switch (usual.body) {
      case Body::steps:
        open(item, site, head, *layout);
        walk_.begin_steps(*layout, generic);
        return Outcome::pushed;
      case Body::string: return read_string(item, site, *type, *layout, head);
      case Body::ordinal:
        if (const std::size_t ordinal = *at_ - std::size_t{enum_ordinal.bias};
            *at_ < 0x80 && ordinal < layout->form.constants.size()) {
          ++at_;
          count_value(site, {head.type, head.mark, 1, head.is_named});
          walk_.sink.constant(layout->form, ordinal);
          return Outcome::done;
        }
        break;
      case Body::int32: return read_box<std::int32_t>(site, head);
      case Body::int64: return read_box<std::int64_t>(site, head);
      case Body::varint32: return read_box<std::int32_t, true>(site, head);
      case Body::varint64: return read_box<std::int64_t, true>(site, head);
      case Body::float64: return read_box<double>(site, head);
      case Body::other: break;
    }
    open(item, site, head, *layout);
    pending_ = {type, generic};
    return Outcome::pending;
  }

  // Null if it is not usual. The walker can then read the same bytes again.
  KRYOPP_INLINE const Registration* take_class(const std::uint8_t*& at) const {
    ReadState& state = walk_.state;
    const auto wire_class = take_varint<std::uint32_t>(at);
    if (wire_class != named_class)
      return wire_class < state.common_classes.size() ? state.common_classes[wire_class] : nullptr;
    const auto number = take_varint<std::uint32_t>(at);
    if (const Registration* type = state.repeated_name(number, position_of(at))) return type;
    const Registration* type = state.expected_name(number, position_of(at), {at, last_start_ + longest_step});
    if (type != nullptr) at += type->encoded_name.size();
    return type;
  }

  KRYOPP_INLINE bool take_mark(const std::uint8_t*& at, bool is_marked, bool is_numbered,
                               const Registration& type) {
    if (!is_marked) return true;
    if (*at != new_object_mark || next_object_ == std::to_address(walk_.state.objects.end())) return false;
    ++at;
    if (is_numbered) {
      *next_object_++ = {position_of(at), &type};
      walk_.sink.number_next_object();
    }
    return true;
  }

  KRYOPP_INLINE Outcome read_string(auto item, auto site, const Registration& type, const Layout& layout,
                                    Sizes sizes) {
    TextRoom& room = walk_.text_room;
    const std::size_t size =
        Sink::keeps_nothing ? TextRoom::marked_ascii_size(at_) : room.take_marked_ascii(at_);
    if (size == 0) [[unlikely]] {
      open(item, site, sizes, layout);
      pending_ = {&type};
      return Outcome::pending;
    }
    at_ += size;
    sizes.data = static_cast<std::ptrdiff_t>(size);
    count_value(site, sizes);
    walk_.sink.text(layout.form, {room.small.data(), size});
    return Outcome::done;
  }

  template <class T, bool is_varint = false>
  KRYOPP_INLINE Outcome read_box(auto site, Sizes sizes) {
    const std::uint8_t* start = at_;
    const T number = take_number<T, is_varint>(at_, IntegerForm::any_sign);
    sizes.data = at_ - start;
    count_value(site, sizes);
    walk_.sink.number(number);
    return Outcome::done;
  }

  // What follows is for an observer that counts. A site is null if it has not been met yet, and without such
  // an observer it is just true.
  KRYOPP_INLINE Observer& tally() const { return walk_.report.observer(); }
  KRYOPP_INLINE auto root_site() const {
    if constexpr (counts) {
      return &tally().current_site();
    } else {
      return true;
    }
  }
  KRYOPP_INLINE auto item_sites(const Layout& layout) const {
    if constexpr (counts) {
      return tally().item_sites(layout.usual.item_count);
    } else {
      return true;
    }
  }
  KRYOPP_INLINE static auto site_at(auto sites, const Step& step) {
    if constexpr (counts) {
      return sites[step.item];
    } else {
      return true;
    }
  }
  KRYOPP_INLINE static auto value_site(auto item, const Layout& layout) {
    if constexpr (counts) {
      return item->known_value(&layout);
    } else {
      return true;
    }
  }
  KRYOPP_INLINE void count(auto site, Sizes sizes) const {
    if constexpr (counts) {
      tally().add(*site, sizes.is_named ? ByteKind::class_name : ByteKind::class_id,
                  static_cast<std::size_t>(sizes.type), static_cast<std::size_t>(sizes.mark),
                  static_cast<std::size_t>(sizes.data));
    }
  }
  KRYOPP_INLINE void count_value(auto site, Sizes sizes) const {
    if constexpr (counts) ++site->objects;
    count(site, sizes);
  }
  KRYOPP_INLINE void count_use(auto site, const Registration& type) const {
    if constexpr (counts) {
      if (type.wire_class == named_class) tally().count_use(*site, type);
    }
  }
  KRYOPP_INLINE void open(auto item, auto site, Sizes head, const Layout& layout) const {
    count(site, head);
    if constexpr (counts) {
      tally().open(*item, *site);
      if (layout.usual.is_numbered) tally().numbered(object_count() - 1);
    }
  }

  Walk& walk_;
  PendingBody& pending_;
  const std::uint8_t* at_;
  const std::uint8_t* last_start_;
  std::uintptr_t origin_;
  SeenObject* next_object_;
};

}  // namespace kryopp::detail
