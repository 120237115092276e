#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "javaser/java_decoder.hpp"
#include "model/page.hpp"

namespace kryopp::detail {

/// Keeps a very large Java object in little more memory than its bytes. While the decoder reads a long array
/// or collection, this drops the nodes of each run of its elements and puts a `Page` in their place. A run
/// that a later object points into is decoded again and kept, unless that is to a string.
class JavaPager {
 public:
  /// The input must keep the object's bytes, and the arena its nodes, for as long as this lives.
  JavaPager(JavaDecoder& decoder, Input& input, Arena& arena, const Paging& paging);
  JavaPager(const JavaPager&) = delete;
  JavaPager& operator=(const JavaPager&) = delete;
  ~JavaPager();

  /// Those that a sample has left out.
  std::uint64_t omitted_bytes() const { return omitted_bytes_; }

  // The decoder calls these.
  /// Before an element or an extra object of the innermost frame.
  void before_element();
  /// For the string that takes the next handle.
  void note_string(std::uint64_t start);
  /// Gives a dropped handle its node again.
  void revive(std::size_t handle);
  /// Before an object that has been read earlier gets its meaning, in memory that must then last.
  void keep_open_runs();
  /// In place of `give_meaning`, once the innermost frame is gone.
  void finish(SerialObject& object, const std::function<void()>& give_meaning);

 private:
  /// The nodes of a run that has been decoded again.
  struct Piece {
    Arena arena;
    std::vector<Value> tokens;
    std::vector<JavaDecoder::Handle> handles;
  };

  struct Run final : Page {
    std::shared_ptr<const Node> load() const override;

    JavaPager* pager = nullptr;
    std::uint64_t start = 0;
    std::size_t first_handle = 0;
    std::size_t tokens = 0;
    const Form* form = nullptr;
    bool makes_tuples = false;
    bool is_sampled = false;
    std::shared_ptr<Piece> pinned;
  };

  struct OpenRun {
    std::uint64_t start;
    std::size_t first_token;
    std::size_t first_handle;
    std::size_t earlier_runs;
    Arena::Mark mark;
    bool must_stay = false;
  };

  struct Container {
    bool may_have_runs;
    bool has_pages = false;
    std::optional<OpenRun> run = {};
  };

  bool may_have_runs() const;
  bool drop(const OpenRun& open);
  std::shared_ptr<Piece> decode(const Run& run);
  const Piece& pin(Run& run);
  Node& string_at(std::size_t handle);
  bool take_pages(SerialObject& object);
  void take_sample(SerialObject& object);
  void expand_tokens(SerialObject& object, bool only_sampled = false);
  void share_strings(const Run& run, const Piece& piece) const;
  void check_memory(std::size_t more);
  static Run* run_of(Value token);

  JavaDecoder& decoder_;
  Input& input_;
  Arena& arena_;
  Paging paging_;
  std::uint64_t start_;
  std::uint64_t first_serial_ = take_serial_range() + (std::uint64_t{1} << 32);
  std::vector<std::optional<Container>> open_;  // By depth.
  std::deque<Run> runs_;                        // In the order of the bytes. None is within another.
  std::deque<std::uint32_t> string_offsets_;    // By handle, and 0 for anything else.
  std::vector<bool> is_revived_;
  std::vector<std::shared_ptr<const Node>> sampled_;
  Arena strings_;
  std::size_t kept_bytes_ = 0;
  std::uint64_t runs_met_ = 0;
  std::uint64_t omitted_bytes_ = 0;
};

}  // namespace kryopp::detail
