#include "javaser/java_encoder.hpp"

#include <ranges>

#include "model/class_names.hpp"
#include "model/page.hpp"
#include "views/enumerated.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

// What a key stands for. An enum's constants and an Enumeration's values come after these.
enum KeyUse : std::uint8_t { as_descriptor, as_string, as_class, as_instance };

}  // namespace

bool is_cached_box(Value number) {
  const Kind kind = ValueAccess::tag(number);
  if (kind == Kind::boolean) return true;
  if (kind == Kind::float32 || kind == Kind::float64) return false;
  return number.as_integer() >= INT8_MIN && number.as_integer() <= INT8_MAX;
}

void JavaEncoder::keep_forms(const std::shared_ptr<const void>& forms) {
  if (forms == source_forms_) return;
  own_descriptors_.clear();
  source_forms_ = forms;
}

void JavaEncoder::forget() {
  handles_.clear();
  keys_.clear();
  handle_count_ = 0;
}

void JavaEncoder::write_header(JavaWriteCursor& cursor) {
  cursor.write_bytes(stream_header);
  forget();
}

void JavaEncoder::write_reset(JavaWriteCursor& cursor) {
  cursor.write_byte(static_cast<std::uint8_t>(Code::reset));
  forget();
}

void JavaEncoder::write(JavaWriteCursor& cursor, Value token, ErrorPath& error_path) {
  const std::size_t limit = plan_.recipe().limits.record_bytes;
  const std::uint64_t start = cursor.position();
  out_ = cursor;
  frames_.clear();
  forms_.begin_record();
  try {
    is_block(token) ? write_block(bytes_of(node_of(token)->text())) : write_token(token);
    while (!frames_.empty()) {
      out_->settle();
      if (out_->position() - start > limit)
        throw Error(ErrorKind::limit, concat("the record would take over ", limit, " bytes"),
                    raise_record_limit);
      advance(frames_.back());
    }
  } catch (...) {
    for (const Frame& frame : std::views::reverse(frames_)) frame.place.add_to(error_path, *frame.descriptor);
    throw;
  }
  cursor = *out_;
}

// Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
void JavaEncoder::advance(Frame& frame) {
  if (frame.next == frame.tokens.size()) return frames_.pop_back();
  const Value token = frame.tokens[frame.next++];
  if (is_array(frame.descriptor->name)) {
    ++frame.place.items;
    return write_token(token);
  }
  const Descriptor* owner = frame.descriptor->levels[frame.place.level];
  while (frame.place.field == owner->fields.size() && !owner->has_extras()) {
    frame.place.next_level();
    owner = frame.descriptor->levels[frame.place.level];
  }
  if (node_of(token) == &omitted_fields) {
    frame.place.field = owner->fields.size();
  } else if (frame.place.field == owner->fields.size()) {
    write_extra(frame, token);
  } else {
    owner->fields[frame.place.field++].primitive == Kind::null ? write_token(token) : write_number(token);
  }
}

void JavaEncoder::write_extra(Frame& frame, Value token) {
  if (node_of(token) == &end_of_extras) {
    frame.place.next_level();
    return put(Code::end_of_extras);
  }
  if (is_block(token)) return write_block(bytes_of(node_of(token)->text()));
  ++frame.place.items;
  write_token(token);
}

void JavaEncoder::write_block(Bytes bytes) {
  if (bytes.size() <= UINT8_MAX) {
    put(Code::block);
    out_->write_byte(static_cast<std::uint8_t>(bytes.size()));
  } else {
    put(Code::long_block);
    out_->write_size(bytes.size(), IntegerForm::fixed);
  }
  out_->write_bytes(bytes);
}

void JavaEncoder::write_token(Value token) {
  const Node* node = node_of(token);
  if (node == nullptr) return token.is_null() ? put(Code::null) : write_box(token);
  if (node->origin == Origin::page) fail_paged();
  const std::optional<Identity> identity = identity_of(*node);
  if (node->origin == Origin::borrowed) handles_[*identity] = static_cast<std::uint32_t>(node->serial);
  if (refers_back(identity)) return;
  if (const SerialObject* read = serial_object(token)) {
    SerialObject object = *read;
    object.descriptor = &own(*read->descriptor);
    return write_object(object, identity);
  }
  if (node->form->view != View::text || node->form->class_name != "java.lang.String")
    return write_object(forms_.to_java(*node), identity);
  write_string(node->text());
  give_handle(identity);
}

void JavaEncoder::write_box(Value number) {
  const Kind kind = ValueAccess::tag(number);
  std::optional<Identity> identity;
  if (is_cached_box(number)) identity = {&primitive_of(kind), ValueAccess::number<std::uint8_t>(number)};
  if (refers_back(identity)) return;
  put(Code::object);
  write_descriptor(&forms_.box(kind));
  give_handle(identity);
  write_number(number);
}

void JavaEncoder::write_object(const SerialObject& object, std::optional<Identity> identity) {
  put(object.code);
  write_descriptor(object.descriptor);
  give_handle(identity);
  if (object.code == Code::constant) return write_name(object.form->constants[object.size]);
  if (object.code == Code::array && object.form->view == View::primitives) {
    out_->write_size(object.size, IntegerForm::fixed);
    return with_primitive_type(object.form->primitive, [&]<class T>(T /*zero*/) {
      out_->write_numbers(static_cast<const T*>(object.data), object.size);
    });
  }
  if (object.code == Code::array) out_->write_size(object.tokens.size(), IntegerForm::fixed);
  if (!object.tokens.empty()) frames_.push_back({object.descriptor, object.tokens});
}

void JavaEncoder::write_string(std::string_view text) {
  const std::string units = modified_utf8(text);
  if (units.size() <= UINT16_MAX) {
    put(Code::string);
    out_->write_number(static_cast<char16_t>(units.size()));
  } else {
    put(Code::long_string);
    out_->write_number(static_cast<std::int64_t>(units.size()));
  }
  out_->write_bytes(bytes_of(units));
}

// A later reference to this text goes to the last place that had it.
void JavaEncoder::write_name(std::string_view name) {
  write_string(name);
  give_handle(Identity{key_of(name), as_string});
}

void JavaEncoder::write_descriptor(const Descriptor* descriptor) {
  for (; descriptor != nullptr; descriptor = descriptor->super) {
    const Identity identity{descriptor, as_descriptor};
    if (refers_back(identity)) return;
    put(Code::descriptor);
    give_handle(identity);
    write_utf(descriptor->name);
    out_->write_number(descriptor->version);
    out_->write_byte(descriptor->flags);
    out_->write_number(static_cast<char16_t>(descriptor->fields.size()));
    for (const SerialField& field : descriptor->fields) {
      const bool is_object = field.primitive == Kind::null;
      out_->write_byte(
          static_cast<std::uint8_t>(is_object ? field.signature[0] : primitive_of(field.primitive).letter));
      write_utf(field.name);
      if (is_object && !refers_back(Identity{key_of(field.signature), as_string}))
        write_name(field.signature);
    }
    put(Code::end_of_extras);
  }
  put(Code::null);
}

void JavaEncoder::write_utf(std::string_view text) {
  const std::string units = modified_utf8(text);
  if (units.size() > UINT16_MAX)
    throw Error(ErrorKind::bad_value, concat("the name '", excerpt(text), "' is too long"), check_the_setup);
  out_->write_number(static_cast<char16_t>(units.size()));
  out_->write_bytes(bytes_of(units));
}

void JavaEncoder::write_number(Value number) {
  with_primitive_type(ValueAccess::tag(number),
                      [&]<class T>(T /*zero*/) { out_->write_number(ValueAccess::number<T>(number)); });
}

bool JavaEncoder::refers_back(std::optional<Identity> identity) {
  const std::uint32_t handle = identity ? handles_[*identity] : IdentityTable::absent;
  if (handle == IdentityTable::absent) return false;
  put(Code::reference);
  out_->write_number(static_cast<std::int32_t>(first_handle + handle));
  return true;
}

void JavaEncoder::give_handle(std::optional<Identity> identity) {
  if (identity) handles_[*identity] = handle_count_;
  ++handle_count_;
}

// Singletons are shared even if the source had no references to say so.
std::optional<Identity> JavaEncoder::identity_of(const Node& node) {
  const Form& form = *node.form;
  if (node.origin == Origin::java_object) return Identity{nullptr, node.serial};
  if (node.origin == Origin::interned) return Identity{key_of(node.text()), as_string};
  if (form.view == View::enumerated && node_of(node.content(0)) != nullptr &&
      node_of(node.content(0))->form->is_singleton) {
    const Enumerated value = enumerated(node);
    return Identity{key_of(value.owner),
                    as_instance + std::uint64_t{1} + static_cast<std::uint32_t>(value.id)};
  }
  if (form.is_singleton) {
    if (form.view == View::text) return Identity{key_of(node.text()), as_class};
    if (form.view != View::constant) return Identity{key_of(form.class_name), as_instance};
    return Identity{key_of(form.class_name),
                    reinterpret_cast<std::uintptr_t>(key_of(form.constants[node.size]))};
  }
  if (node.serial == Node::no_serial) return std::nullopt;
  return Identity{nullptr, node.serial};
}

const void* JavaEncoder::key_of(std::string_view text) {
  const auto found = keys_.find(text);
  return found != keys_.end() ? &*found : &*keys_.emplace(text).first;
}

const Descriptor& JavaEncoder::own(const Descriptor& descriptor) {
  if (const auto found = own_descriptors_.find(&descriptor); found != own_descriptors_.end())
    return *found->second;
  return *(own_descriptors_[&descriptor] = &descriptors_.copy_of(descriptor));
}

}  // namespace kryopp::detail
