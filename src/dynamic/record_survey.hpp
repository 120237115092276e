#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runtime/discarder.hpp"
#include "runtime/walk_state.hpp"

namespace kryopp::detail {

/// Turns of one container's loop that follow one another.
struct TurnRun {
  WalkFrame frame;  ///< As it was before them, but with their count.
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint32_t first_object = 0;
  std::uint32_t end_object = 0;
  bool is_pinned = false;  ///< Something later points into it, and not just to a string.
};

/// The sink that divides a very large record's containers into runs that can be decoded by themselves.
class RecordSurvey : public Discarder {
 public:
  /// Thrown at what depends on all the bytes before it: a Java stream, code, or a class whose fields may
  /// vary.
  struct CannotDivide {};

  RecordSurvey(const ReadState& state, std::uint64_t run_bytes);

  void begin_turn(Decoder<AnySettings>& decoder, WalkFrame& frame);

  void number_next_object() {
    is_shared.push_back(false);
    is_string.push_back(false);
    is_next_numbered_ = true;
  }
  void reference(std::uint32_t number);
  void text(const Form& form, std::string_view /*text*/) {
    if (std::exchange(is_next_numbered_, false)) is_string.back() = &form == string_form_;
  }
  void constant(const Form& /*form*/, std::size_t /*ordinal*/) { is_next_numbered_ = false; }
  template <class T>
  T* primitives(const Form& form, std::size_t count) {
    is_next_numbered_ = false;
    return Discarder::primitives<T>(form, count);
  }
  void begin_object(const Form& form);
  void end_object() { open_.pop_back(); }
  [[noreturn]] static void begin_fields(const Layout& /*layout*/) { throw CannotDivide(); }
  [[noreturn]] static void begin_code(auto&&... /*type*/) { throw CannotDivide(); }
  [[noreturn]] static void java_object(auto&&... /*place*/) { throw CannotDivide(); }

  std::map<std::uint64_t, TurnRun> runs;  ///< By their start.
  // By an object's number.
  std::vector<bool> is_shared;
  std::vector<bool> is_string;

 private:
  static constexpr std::size_t most_levels = 16;

  struct Open {
    std::size_t level;  // The containers around it that may have runs, or `most_levels` if it may have none.
    bool may_have_runs;
    std::optional<TurnRun> run = {};
  };

  const Form* string_form_;
  std::uint64_t run_bytes_;
  bool is_next_numbered_ = false;
  std::vector<Open> open_;
  std::array<std::vector<TurnRun*>, most_levels> by_level_;
};

}  // namespace kryopp::detail
