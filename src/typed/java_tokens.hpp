#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kryopp/detail/runtime/codec_state.hpp>

#include "model/java_codes.hpp"

// Java serialization by its grammar alone, so that an object can be moved from one stream to another. What
// the objects mean is the business of src/javaser.
namespace kryopp::detail {

/// Anything that takes a handle: an object, a string, an array, a class, a constant or a class description.
struct JavaToken {
  /// Bytes that hold no handle, and then perhaps a token.
  struct Item {
    std::string bytes;
    const JavaToken* token = nullptr;
  };

  void add(std::string_view bytes);
  void add(Code mark);
  /// A null pointer is null.
  void add(const JavaToken* token);

  Code code = Code::object;
  /// The description of its class, which comes before its items. A description has its superclass's after
  /// them.
  const JavaToken* type = nullptr;
  std::vector<Item> items;
  // Of a description:
  std::string name;
  std::string field_letters;
  std::uint8_t flags = 0;
  std::size_t levels = 0;  ///< Its classes. It is 0 until the description is whole.
};

/// Owns tokens, which may point to each other in any way.
class JavaTokens {
 public:
  JavaToken& add(Code code);

  const JavaToken& add_string(std::string_view text);
  /// `super` may be null. The fields are in the order of the stream, and their signatures are tokens.
  JavaToken& add_description(std::string_view name, std::int64_t version, std::uint8_t flags,
                             std::size_t field_count, const JavaToken* super);
  static void add_field(JavaToken& description, char letter, std::string_view name);

  std::size_t memory = 0;  ///< Of those that were read.

 private:
  std::forward_list<JavaToken> tokens_;
};

/// Whether it is a string, and valid.
bool take_java_string(const JavaToken* token, std::string& text);

/// One stream. Its header comes with the first object.
class JavaTokenReader {
 public:
  JavaTokenReader(const CodecState& state, JavaTokens& tokens) : state_(state), tokens_(tokens) {}

  /// Null is an error.
  const JavaToken& read(JavaReadCursor& cursor);

 private:
  const JavaToken* read_token();
  const JavaToken* read_description();
  const JavaToken& read_reference();
  const JavaToken& read_new_description();
  const JavaToken& read_string(Code code);
  void read_elements(JavaToken& array);
  void read_level(JavaToken& object, const JavaToken& level);
  void read_extras(JavaToken& object);
  JavaToken& begin(Code code, const JavaToken* type);
  void copy(JavaToken& to, std::size_t size);
  template <class T>
  T copy_number(JavaToken& to);
  void spend(std::size_t memory);
  void require(bool condition, std::string_view problem) const;

  const CodecState& state_;
  JavaTokens& tokens_;
  JavaReadCursor* in_ = nullptr;
  std::vector<const JavaToken*> handles_;
  bool has_begun_ = false;
};

/// The inverse. The tokens that it is given must last as long as it does.
class JavaTokenWriter {
 public:
  /// The bytes last until the next call.
  std::string_view write(const CodecState& state, const JavaToken& token);

 private:
  void write_token(const CodecState& state, const JavaToken* token);

  std::string bytes_;
  std::unordered_map<const JavaToken*, std::uint32_t> handles_;
  // What the JVM has only one of is written once, also if its tokens come from several streams.
  std::map<std::string, const JavaToken*> unique_;
};

}  // namespace kryopp::detail
