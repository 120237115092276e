#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <kryopp/detail/runtime/error_path.hpp>

#include "javaser/meanings.hpp"
#include "model/pointer_map.hpp"
#include "model/stack.hpp"
#include "runtime/byte_reporter.hpp"

namespace kryopp::detail {

class JavaPager;

/// Whether a stream begins as Java serialization. No class id of Kryo's has these bytes.
bool begins_java_stream(Input& input);

/// `ObjectInputStream`, with its own stack. It runs no code: a class is only what the stream says of it.
class JavaDecoder {
 public:
  using Reporter = ByteReporter<ByteObserver>;

  /// Within Kryo, an observer has been told of a top-level object's class already.
  explicit JavaDecoder(StreamClasses& classes, bool is_within_kryo = false);

  /// Consumes what stands between objects: resets, and the header of a stream that follows another.
  /// Returns false at the end.
  bool skip_to_object(Input& input, Reporter& report);
  void read_header(JavaReadCursor& cursor, Reporter& report);
  /// Whether later objects may point to earlier ones, whose arena must then be kept.
  bool has_handles() const { return !handles_.empty(); }
  void reset() { handles_.clear(); }

  /// `readObject`. Gives a token; see `meaning_of`. Outside Kryo, that may be a block of other data.
  Value read(JavaReadCursor& cursor, Arena& arena, ErrorPath& error_path, Reporter& report);
  /// What the token that has just been read means as a record.
  Value record_of(Value token);
  /// After `read` has failed: throws if that is because the writer failed, and put its exception in the
  /// stream.
  void fail_if_aborted(Input& input, Arena& arena, ErrorPath& error_path);

 private:
  friend class JavaPager;

  struct Handle {
    Node* node;
    const Descriptor* descriptor;
  };

  struct Frame {
    SerialObject* object;
    const ClassMeaning* meaning;
    std::size_t first_token;
    std::size_t length = 0;  // Of an array.
    TokenPlace place = {};
    std::size_t fields = 0;  // That have begun, in all levels.
  };

  struct Abort {
    std::uint64_t position;
    const Descriptor* writer;  // The class whose fields should be there, if they may yet be.
  };

  void check_growth(const Arena& arena) const;
  void advance(Frame& frame);
  bool read_fields(Frame& frame, const Descriptor& owner);
  bool lacks_fields(Frame& frame, const Descriptor& owner);
  bool read_extras(Frame& frame);
  void note_possible_abort(const Descriptor& owner);
  void read_block(Code code);
  void read_root();
  void finish();
  void give_meaning(SerialObject& object);
  std::size_t handle_count() const { return earlier_handles_.size() + handles_.size(); }
  bool read_token();
  bool read_other_token(Code code);
  bool read_object();
  void read_reference();
  bool read_array();
  void read_constant();
  SerialObject& begin(Code code, const Descriptor& descriptor);
  void open(SerialObject& object, std::size_t length = 0);
  void read_string_object(Code code);
  std::size_t read_string_size(Code code);
  Node& read_string(std::size_t size);
  std::string_view read_name();
  std::string_view read_text(std::size_t size);
  std::string read_utf();
  std::size_t read_length();
  KRYOPP_INLINE Code read_code() { return Code{in_->read_byte()}; }
  const Handle& read_handle();
  const Descriptor& read_earlier_descriptor();
  const Descriptor& read_descriptor();
  const Descriptor* read_descriptor_or_null(std::size_t depth);
  SerialField read_field_description();
  void report_value(const void* type, std::string_view class_name);
  void push(Value token);
  [[noreturn]] void fail(std::string problem, std::size_t back) const;
  [[noreturn]] void fail_description(std::size_t back) const;
  [[noreturn]] void fail_code(Code code, std::string_view expected) const;

  StreamClasses& classes_;
  NodeMaker maker_;
  const Form& string_form_;
  const Form& bytes_form_;
  std::size_t deepest_;
  PointerMap<Descriptor, std::map<std::string, const Form*, std::less<>>> constants_;
  bool is_within_kryo_;
  std::optional<JavaReadCursor> in_;
  Reporter* report_ = nullptr;
  std::uint64_t last_serial_ = take_serial_range();
  std::uint64_t first_position_ = 0;  // Of the first object since the last reset.
  std::optional<Abort> abort_;
  JavaPager* pager_ = nullptr;
  std::span<const Handle> earlier_handles_;  // Those before `handles_`, when a page is decoded.
  Stack<Handle> handles_;
  Stack<Frame> frames_;
  Stack<Value> tokens_;
  std::string text_;
};

}  // namespace kryopp::detail
