#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <kryopp/detail/typed/stepwise.hpp>
#include <kryopp/library_types.hpp>

#include "typed/java_tokens.hpp"

// Kryo's JavaSerializer, for typed code. Each of its instances, which `serializer` stands for, has one Java
// stream for a whole record.
namespace kryopp::detail {

/// The token belongs to the reader's `HeldRecord`.
const JavaToken& read_java(Decoder<AnySettings>& decoder, const void* serializer);
/// Nothing unless the token is a `Locale`.
std::optional<Locale> locale_of(const JavaToken& token);

/// The streams of the record that is being written, and the tokens that have been made for it.
class JavaOutput {
 public:
  static JavaOutput& of(WriteState& state);

  /// `owner` keeps the token alive, unless this object has made it.
  void write(Encoder<Stepwise>& encoder, const void* serializer, const JavaToken& token,
             std::shared_ptr<const void> owner = nullptr);

  const JavaToken& locale(const CodecState& state, const Locale& value);
  const JavaToken& empty_enum_map(const CodecState& state, std::string_view enum_class);
  /// The one object of a stream.
  const JavaToken& parse(const CodecState& state, std::string_view stream);

 private:
  const JavaToken& interned(const std::string& text);
  JavaToken& new_object(const CodecState& state, std::string_view class_name);

  JavaTokens tokens_;
  std::map<const void*, JavaTokenWriter> streams_;
  std::map<std::string, const JavaToken*> strings_;
  std::map<Locale, const JavaToken*> locales_;
  std::vector<std::shared_ptr<const void>> owners_;
};

}  // namespace kryopp::detail
