#include "typed/java_streams.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "typed/held_value.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// The fields of a Locale's serial form follow its hash code, in the order of their names.
constexpr std::array locale_fields{&Locale::country, &Locale::extensions, &Locale::language, &Locale::script,
                                   &Locale::variant};

}  // namespace

// A stream cannot go back, so an object that is read again comes from a table.
const JavaToken& read_java(Decoder<AnySettings>& decoder, const void* serializer) {
  TypedReadState& state = typed_state(decoder);
  HeldObjects& held = state.held_objects();
  const std::uint64_t start = decoder.position();
  if (const auto known = held.java_objects.find(start); known != held.java_objects.end()) {
    decoder.read_bytes(known->second.size);
    return *known->second.token;
  }
  JavaReadCursor cursor(decoder);
  const JavaToken& token =
      held.java_streams.try_emplace(serializer, state, held.record->tokens).first->second.read(cursor);
  static_cast<ReadCursor<RuntimeFormat>&>(decoder).resume(cursor);
  held.java_objects.emplace(start, HeldObjects::JavaObject{&token, decoder.position() - start});
  return token;
}

std::optional<Locale> locale_of(const JavaToken& token) {
  if (token.code != Code::object || token.type->name != "java.util.Locale" ||
      token.items.size() != locale_fields.size() + 1)
    return std::nullopt;
  Locale locale;
  for (std::size_t i = 0; i < locale_fields.size(); ++i) {
    if (!take_java_string(token.items[i].token, locale.*locale_fields[i])) return std::nullopt;
  }
  return locale;
}

// The writer owns it, and drops it with its other identities.
JavaOutput& JavaOutput::of(WriteState& state) {
  std::weak_ptr<JavaOutput>& known = StepwiseWriter::of(state).java;
  if (known.expired()) {
    const auto made = std::make_shared<JavaOutput>();
    state.kept_alive.push_back(made);
    state.is_dirty = true;
    known = made;
  }
  return *known.lock();
}

void JavaOutput::write(Encoder<Stepwise>& encoder, const void* serializer, const JavaToken& token,
                       std::shared_ptr<const void> owner) {
  if (owner) owners_.push_back(std::move(owner));
  pieces_of(encoder).write_bytes(bytes_of(streams_[serializer].write(encoder.state(), token)));
  encoder.flush();
}

const JavaToken& JavaOutput::locale(const CodecState& state, const Locale& value) {
  if (const auto known = locales_.find(value); known != locales_.end()) return *known->second;
  JavaToken& object = new_object(state, "java.util.Locale");
  object.add("\xff\xff\xff\xff");
  for (const auto field : locale_fields) object.add(&interned(value.*field));
  object.add(Code::end_of_extras);
  return *locales_.emplace(value, &object).first->second;
}

const JavaToken& JavaOutput::empty_enum_map(const CodecState& state, std::string_view enum_class) {
  const JavaToken* description = nullptr;
  for (const std::string_view name : {std::string_view("java.lang.Enum"), enum_class}) {
    JavaToken& level =
        tokens_.add_description(name, 0, serial_flag::serializable | serial_flag::is_enum, 0, description);
    level.add(Code::end_of_extras);
    description = &level;
  }
  JavaToken& key_type = tokens_.add(Code::class_object);
  key_type.type = description;
  JavaToken& object = new_object(state, "java.util.EnumMap");
  object.add(&key_type);
  object.add(Code::block);
  object.add(std::string_view("\4\0\0\0\0", 5));
  object.add(Code::end_of_extras);
  return object;
}

const JavaToken& JavaOutput::parse(const CodecState& state, std::string_view stream) {
  Input input(bytes_of(stream), java_format);
  JavaReadCursor cursor(input);
  return JavaTokenReader(state, tokens_).read(cursor);
}

const JavaToken& JavaOutput::interned(const std::string& text) {
  if (const auto known = strings_.find(text); known != strings_.end()) return *known->second;
  return *strings_.emplace(text, &tokens_.add_string(text)).first->second;
}

// Of a class of the JDK that has a writeObject method, and no serializable superclass.
JavaToken& JavaOutput::new_object(const CodecState& state, std::string_view class_name) {
  const ClassInfo& info = state.plan.classes().require(class_name);
  const std::vector<FieldInfo>& fields =
      info.serial.persistent_fields ? *info.serial.persistent_fields : info.fields;
  JavaToken& description = tokens_.add_description(class_name, info.serial.version.value_or(0),
                                                   serial_flag::serializable | serial_flag::has_write_object,
                                                   fields.size(), nullptr);
  for (const FieldInfo& field : fields) {
    std::string signature = array_of(field.type, 1).substr(1);
    std::ranges::replace(signature, '.', '/');
    JavaTokens::add_field(description, signature.front(), field.name);
    if (!is_primitive_name(field.type)) description.add(&interned(signature));
  }
  description.add(Code::end_of_extras);
  JavaToken& object = tokens_.add(Code::object);
  object.type = &description;
  return object;
}

}  // namespace kryopp::detail
