#include "typed/java_tokens.hpp"

#include <algorithm>

#include <kryopp/detail/model/primitives.hpp>

#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

template <class T>
std::string big_endian(T number) {
  std::string bytes(sizeof number, '\0');
  for (std::size_t i = 0; i < sizeof number; ++i)
    bytes[sizeof number - 1 - i] = static_cast<char>(static_cast<std::uint64_t>(number) >> 8 * i);
  return bytes;
}

std::string with_short_length(std::string_view text) {
  const std::string units = modified_utf8(text);
  if (units.size() > UINT16_MAX)
    throw Error(ErrorKind::bad_value, concat("the name '", excerpt(text), "' is too long"));
  return big_endian(static_cast<std::uint16_t>(units.size())) + units;
}

/// 0 unless it is the letter of a primitive.
std::size_t width_of_letter(char letter) {
  const auto* primitive = std::ranges::find(jvm_primitives, letter, &Primitive::letter);
  if (primitive == jvm_primitives.end()) return 0;
  return with_primitive_type(primitive->kind, [](auto zero) { return sizeof zero; });
}

/// Tells a description, a class or a constant from any other.
std::string content_of(const JavaToken& token) {
  std::string text(1, static_cast<char>(token.code));
  const auto add_bytes = [&](const JavaToken* part) {
    if (part == nullptr) return;
    for (const JavaToken::Item& item : part->items) text += item.bytes;
  };
  add_bytes(token.code == Code::descriptor ? &token : token.type);
  if (token.code == Code::constant) add_bytes(token.items.front().token);
  return text;
}

bool is_extra(Code code) {
  return code == Code::block || code == Code::long_block || code == Code::end_of_extras;
}

}  // namespace

void JavaToken::add(std::string_view bytes) {
  if (items.empty() || items.back().token != nullptr) items.emplace_back();
  items.back().bytes += bytes;
}

void JavaToken::add(Code mark) { add(std::string(1, static_cast<char>(mark))); }

void JavaToken::add(const JavaToken* token) {
  if (token == nullptr) return add(Code::null);
  add(std::string_view());
  items.back().token = token;
}

JavaToken& JavaTokens::add(Code code) {
  JavaToken& token = tokens_.emplace_front();
  token.code = code;
  return token;
}

const JavaToken& JavaTokens::add_string(std::string_view text) {
  JavaToken& token = add(Code::string);
  token.add(with_short_length(text));
  return token;
}

JavaToken& JavaTokens::add_description(std::string_view name, std::int64_t version, std::uint8_t flags,
                                       std::size_t field_count, const JavaToken* super) {
  JavaToken& token = add(Code::descriptor);
  token.type = super;
  token.add(with_short_length(name) + big_endian(version) + big_endian(flags) +
            big_endian(static_cast<std::uint16_t>(field_count)));
  return token;
}

void JavaTokens::add_field(JavaToken& description, char letter, std::string_view name) {
  description.add(letter + with_short_length(name));
}

bool take_java_string(const JavaToken* token, std::string& text) {
  text.clear();
  return token != nullptr && token->code == Code::string &&
         append_units(text, std::string_view(token->items.front().bytes).substr(sizeof(std::uint16_t)));
}

const JavaToken& JavaTokenReader::read(JavaReadCursor& cursor) {
  in_ = &cursor;
  if (!has_begun_)
    require(std::ranges::equal(in_->read_bytes(stream_header.size()), stream_header), "has no header");
  has_begun_ = true;
  const JavaToken* token = read_token();
  require(token != nullptr, "has null in place of its object");
  return *token;
}

const JavaToken* JavaTokenReader::read_token() {
  state_.check_stack();
  spend(sizeof(JavaToken::Item));
  const Code code{in_->read_byte()};
  if (code == Code::null) return nullptr;
  if (code == Code::reference) return &read_reference();
  if (code == Code::descriptor) return &read_new_description();
  if (code == Code::string || code == Code::long_string) return &read_string(code);
  require(code == Code::object || code == Code::array || code == Code::constant || code == Code::class_object,
          "has something other than an object");
  const JavaToken* type = read_description();
  require(type != nullptr, "has an object without a class");
  JavaToken& token = begin(code, type);
  if (code == Code::object) read_level(token, *type);
  if (code == Code::array) read_elements(token);
  if (code == Code::constant) token.add(read_token());
  return &token;
}

const JavaToken* JavaTokenReader::read_description() {
  if (Code{in_->peek_byte()} == Code::proxy_descriptor) {
    fail_at(in_->position(), ErrorKind::unsupported,
            "this is a java.lang.reflect.Proxy, which only a JVM can rebuild",
            "Write a plain class in its place.");
  }
  const JavaToken* description = read_token();
  require(description == nullptr || description->levels > 0, "has something other than a class description");
  return description;
}

const JavaToken& JavaTokenReader::read_reference() {
  const std::uint32_t index = static_cast<std::uint32_t>(in_->read_number<std::int32_t>()) - first_handle;
  require(index < handles_.size(), "refers to none of its objects");
  return *handles_[index];
}

const JavaToken& JavaTokenReader::read_new_description() {
  constexpr std::size_t longest_lineage = 256;
  JavaToken& token = begin(Code::descriptor, nullptr);
  copy(token, copy_number<char16_t>(token));
  token.name = token.items.front().bytes.substr(sizeof(char16_t));
  copy_number<std::int64_t>(token);
  token.flags = static_cast<std::uint8_t>(copy_number<std::int8_t>(token));
  for (std::size_t left = copy_number<char16_t>(token); left > 0; --left) {
    const auto letter = static_cast<char>(copy_number<std::int8_t>(token));
    token.field_letters += letter;
    copy(token, copy_number<char16_t>(token));
    if (width_of_letter(letter) == 0) token.add(read_token());
  }
  read_extras(token);
  token.type = read_description();
  token.levels = 1 + (token.type != nullptr ? token.type->levels : 0);
  require(token.levels <= longest_lineage, "has a class with over 256 superclasses");
  return token;
}

const JavaToken& JavaTokenReader::read_string(Code code) {
  JavaToken& token = begin(code, nullptr);
  const std::int64_t size =
      code == Code::string ? copy_number<char16_t>(token) : copy_number<std::int64_t>(token);
  require(size >= 0 && size <= INT32_MAX, "has a string whose length is negative or too large");
  copy(token, static_cast<std::size_t>(size));
  return token;
}

void JavaTokenReader::read_elements(JavaToken& array) {
  const std::string& name = array.type->name;
  const auto length = copy_number<std::int32_t>(array);
  require(name.size() > 1 && name[0] == '[' && length >= 0, "has a malformed array");
  if (const std::size_t width = width_of_letter(name[1]))
    return copy(array, width * static_cast<std::size_t>(length));
  for (std::int32_t i = 0; i < length; ++i) array.add(read_token());
}

// Superclasses come first.
void JavaTokenReader::read_level(JavaToken& object, const JavaToken& level) {
  state_.check_stack();
  if ((level.flags & serial_flag::externalizable) != 0) {
    require((level.flags & serial_flag::in_blocks) != 0, "has an Externalizable whose end is not marked");
    return read_extras(object);
  }
  if (level.type != nullptr) read_level(object, *level.type);
  const bool has_extras = (level.flags & serial_flag::has_write_object) != 0;
  for (const char letter : level.field_letters) {
    if (const std::size_t width = width_of_letter(letter)) {
      copy(object, width);
    } else if (has_extras && is_extra(Code{in_->peek_byte()})) {
      break;  // Its writeObject has left the fields out.
    } else {
      object.add(read_token());
    }
  }
  if (has_extras) read_extras(object);
}

void JavaTokenReader::read_extras(JavaToken& object) {
  while (true) {
    const Code code{in_->peek_byte()};
    if (!is_extra(code)) {
      object.add(read_token());
      continue;
    }
    copy(object, 1);
    if (code == Code::end_of_extras) return;
    const std::int32_t size = code == Code::block
                                  ? static_cast<std::uint8_t>(copy_number<std::int8_t>(object))
                                  : copy_number<std::int32_t>(object);
    require(size >= 0, "has a block whose length is negative");
    copy(object, static_cast<std::size_t>(size));
  }
}

JavaToken& JavaTokenReader::begin(Code code, const JavaToken* type) {
  spend(sizeof(JavaToken));
  JavaToken& token = tokens_.add(code);
  token.type = type;
  handles_.push_back(&token);
  return token;
}

void JavaTokenReader::copy(JavaToken& to, std::size_t size) {
  spend(size);
  to.add(text_of(in_->read_bytes(size).data(), size));
}

template <class T>
T JavaTokenReader::copy_number(JavaToken& to) {
  const T number = in_->read_number<T>();
  to.add(big_endian(number));
  return number;
}

void JavaTokenReader::spend(std::size_t memory) {
  tokens_.memory += memory;
  if (tokens_.memory <= state_.limits.record_bytes) return;
  throw Error(
      ErrorKind::limit,
      concat("the record's Java serialization takes over ", state_.limits.record_bytes, " bytes of memory"),
      raise_record_limit);
}

void JavaTokenReader::require(bool condition, std::string_view problem) const {
  if (!condition) in_->fail(ErrorKind::damaged, concat("the Java stream before this byte ", problem));
}

std::string_view JavaTokenWriter::write(const CodecState& state, const JavaToken& token) {
  bytes_.clear();
  if (handles_.empty()) bytes_.assign(stream_header.begin(), stream_header.end());
  write_token(state, &token);
  return bytes_;
}

void JavaTokenWriter::write_token(const CodecState& state, const JavaToken* token) {
  state.check_stack();
  const auto put = [this](Code code) { bytes_ += static_cast<char>(code); };
  if (token == nullptr) return put(Code::null);
  const bool is_description = token->code == Code::descriptor;
  const bool is_unique = is_description || token->code == Code::class_object || token->code == Code::constant;
  if (is_unique && !handles_.contains(token))
    token = unique_.try_emplace(content_of(*token), token).first->second;
  if (const auto found = handles_.find(token); found != handles_.end()) {
    put(Code::reference);
    bytes_ += big_endian(first_handle + found->second);
    return;
  }
  put(token->code);
  if (!is_description && token->type != nullptr) write_token(state, token->type);
  handles_.emplace(token, static_cast<std::uint32_t>(handles_.size()));
  for (const JavaToken::Item& item : token->items) {
    bytes_ += item.bytes;
    if (item.token != nullptr) write_token(state, item.token);
  }
  if (is_description) write_token(state, token->type);
}

}  // namespace kryopp::detail
