#include "javaser/java_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "javaser/from_java.hpp"
#include "javaser/java_pager.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"
#include "wire/short_copy.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* damaged_stream =
    "Java serialization has no settings to get wrong. The input is damaged, unless a writeObject "
    "leaves its fields out: then give that class's jar (--classpath).";

[[noreturn]] void rethrow_without_kryo_advice() {
  try {
    throw;
  } catch (const Error& error) {
    if (error.advice().find(check_the_setup) == std::string::npos) throw;
    throw Error(error.kind(), error.problem(), damaged_stream, error.where());
  }
}

bool begins_block(std::uint8_t byte) { return Code{byte} == Code::block || Code{byte} == Code::long_block; }
bool is_extra_only(std::uint8_t byte) { return begins_block(byte) || Code{byte} == Code::end_of_extras; }

[[noreturn]] void fail_aborted(std::uint64_t position, std::string_view exception) {
  fail_at(position, ErrorKind::unsupported,
          concat("the writer failed here, and wrote its exception", exception),
          "The records before this one are whole. Mend the cause, and write the stream again.");
}

// As `Throwable.toString()`, or empty if the object is no exception.
std::string exception_text(Value token) {
  const SerialObject* object = serial_object(token);
  if (object == nullptr || object->descriptor->levels.front()->name != "java.lang.Throwable") return {};
  const Value message = find_field(*object, "detailMessage").value_or(Value());
  constexpr std::size_t longest_message = 300;
  return concat(object->descriptor->name,
                message.kind() == Kind::string ? ": " + message.as_string().substr(0, longest_message) : "");
}

}  // namespace

bool begins_java_stream(Input& input) {
  if (input.at_end()) return false;
  JavaReadCursor cursor(input);
  // Each of the first two continues a varint, so Kryo would wait for the next byte too.
  return cursor.skip_if(stream_header[0]) && cursor.skip_if(stream_header[1]) &&
         cursor.skip_if(stream_header[2]);
}

JavaDecoder::JavaDecoder(StreamClasses& classes, bool is_within_kryo)
    : classes_(classes),
      maker_(classes.plan(), classes.forms()),
      string_form_(classes.forms().of_text("java.lang.String")),
      bytes_form_(classes.forms().of_array("[B")),
      deepest_(classes.plan().recipe().limits.depth),
      is_within_kryo_(is_within_kryo) {}

void JavaDecoder::read_header(JavaReadCursor& cursor, Reporter& report) {
  if (!std::ranges::equal(cursor.read_bytes(stream_header.size()), stream_header)) {
    fail_at(cursor.position() - stream_header.size(), ErrorKind::damaged,
            "expected the header of Java serialization, ac ed 00 05", check_the_setup);
  }
  report.took(ByteKind::framing, cursor, {{}, "the header of Java serialization"});
  reset();
}

bool JavaDecoder::skip_to_object(Input& input, Reporter& report) {
  while (!input.at_end()) {
    JavaReadCursor cursor(input);
    report.start_at(cursor.position());
    if (cursor.peek_byte() == stream_header[0]) {
      read_header(cursor, report);
    } else if (cursor.skip_if(static_cast<std::uint8_t>(Code::reset))) {
      report.took(ByteKind::framing, cursor, {{}, "reset"});
      reset();
    } else {
      return true;
    }
    cursor.commit();
  }
  return false;
}

Value JavaDecoder::read(JavaReadCursor& cursor, Arena& arena, ErrorPath& error_path, Reporter& report) {
  const std::size_t earlier_handles = handles_.size();
  if (handles_.empty()) first_position_ = cursor.position();
  in_ = cursor;
  report_ = &report;
  maker_.begin_record(arena);
  frames_.clear();
  tokens_.clear();
  abort_.reset();
  try {
    read_root();
    while (!frames_.empty()) advance(frames_.top());
    check_growth(arena);
  } catch (...) {
    handles_.truncate(earlier_handles);
    for (const Frame& frame : std::views::reverse(frames_))
      frame.place.add_to(error_path, *frame.object->descriptor);
    cursor = *in_;
    rethrow_without_kryo_advice();
  }
  cursor = *in_;
  return tokens_.top();
}

void JavaDecoder::read_root() {
  if (is_within_kryo_ || !begins_block(in_->peek_byte())) {
    read_token();
    return;
  }
  report_value(&bytes_form_, bytes_form_.class_name);
  read_block(read_code());
  report_->end_value();
}

Value JavaDecoder::record_of(Value token) {
  if (!is_block(token)) return meaning_of(token);
  const Form& form = classes_.forms().get("", "block", [](Form& made) { made.parts = {{added_data_key}}; });
  const Value data = maker_.array("[Ljava.lang.Object;", {&token, 1});
  return ValueAccess::of_node(maker_.node<Value>(form, {&data, 1}));
}

// ObjectOutputStream.writeFatalException forgets its objects, and then writes the exception.
void JavaDecoder::fail_if_aborted(Input& input, Arena& arena, ErrorPath& error_path) {
  if (!abort_) return;
  std::string exception;
  try {
    JavaReadCursor cursor(input);
    cursor.read_bytes(abort_->position + 1 - cursor.position());
    ErrorPath ignored;
    Reporter silent;
    exception = exception_text(JavaDecoder(classes_).read(cursor, arena, ignored, silent));
  } catch (const Error&) {
    return;
  }
  if (exception.empty()) return;
  if (abort_->writer != nullptr) {
    error_path = {};
    error_path.add_class(abort_->writer->name);
  }
  fail_aborted(abort_->position, concat(", ", exception));
}

// The arena lasts until a reset, and many small records can each copy one large array that they share.
void JavaDecoder::check_growth(const Arena& arena) const {
  constexpr std::uint64_t most_per_byte = 256;
  const std::size_t limit = classes_.plan().recipe().limits.record_bytes;
  if (arena.used() <= limit || arena.used() - limit <= most_per_byte * (in_->position() - first_position_))
    return;
  throw Error(ErrorKind::limit,
              concat("records that share their elements take over ", limit, " bytes of memory"),
              raise_record_limit);
}

KRYOPP_INLINE void JavaDecoder::push(Value token) {
  if (tokens_.is_full()) [[unlikely]] {
    maker_.check_memory(tokens_.size() * 2 * sizeof(Value));
  }
  tokens_.push(token);
}

KRYOPP_INLINE void JavaDecoder::report_value(const void* type, std::string_view class_name) {
  if (report_->is_on())
    report_->begin_value(type, is_within_kryo_ && frames_.empty() ? std::string_view() : class_name);
}

// This and the functions that call it return whether they have pushed a frame, which moves the others.
KRYOPP_INLINE bool JavaDecoder::read_token() {
  const Code code = read_code();
  if (code == Code::object) return read_object();
  if (code == Code::string) {
    read_string_object(code);
  } else if (code == Code::null) {
    report_->took_null(*in_);
    push({});
  } else {
    return read_other_token(code);
  }
  return false;
}

// Reads the innermost object up to its end, or up to another object that it holds.
void JavaDecoder::advance(Frame& frame) {
  if (frame.object->code == Code::array) {
    while (frame.place.items < frame.length) {
      report_->begin_item({0, {}, frame.place.items++});
      if (pager_ != nullptr) pager_->before_element();
      if (read_token()) return;
    }
    return finish();
  }
  const std::vector<const Descriptor*>& levels = frame.object->descriptor->levels;
  for (; frame.place.level < levels.size(); frame.place.next_level()) {
    const Descriptor& owner = *levels[frame.place.level];
    if (read_fields(frame, owner) || (owner.has_extras() && read_extras(frame))) return;
  }
  finish();
}

KRYOPP_INLINE bool JavaDecoder::read_fields(Frame& frame, const Descriptor& owner) {
  for (const std::size_t count = owner.fields.size(); frame.place.field < count;) {
    if (owner.has_extras() && lacks_fields(frame, owner)) break;
    if (report_->is_on()) report_->begin_item(frame.meaning->items[frame.fields]);
    ++frame.fields;
    const Kind primitive = owner.fields[frame.place.field++].primitive;
    if (primitive == Kind::null) {
      if (read_token()) return true;
      continue;
    }
    with_primitive_type(primitive, [&]<class T>(T /*zero*/)
                                       KRYOPP_INLINE_LAMBDA { push(number_value(in_->read_number<T>())); });
    if (report_->is_on()) report_->took(ByteKind::data, *in_, {tokens_.top()});
  }
  return false;
}

// Nothing in the bytes says that a writeObject method has left the fields out. Its class may, and so does
// a block where an object belongs, unless primitives have been misread by then.
bool JavaDecoder::lacks_fields(Frame& frame, const Descriptor& owner) {
  const bool begins_with_object = owner.fields.front().primitive == Kind::null;
  if (!classes_.meaning(owner).omits_fields && (!begins_with_object || !is_extra_only(in_->peek_byte()))) {
    if (frame.place.field == 0 && !begins_with_object) note_possible_abort(owner);
    return false;
  }
  push(ValueAccess::of_node(omitted_fields));
  std::rotate(tokens_.end() - 1 - frame.place.field, tokens_.end() - 1, tokens_.end());
  frame.fields += owner.fields.size() - std::exchange(frame.place.field, owner.fields.size());
  return true;
}

// If a writeObject throws before it writes its fields, the exception looks like their values. Reading on
// then fails, as nothing ends the object.
void JavaDecoder::note_possible_abort(const Descriptor& owner) {
  constexpr std::array start{static_cast<std::uint8_t>(Code::exception),
                             static_cast<std::uint8_t>(Code::object),
                             static_cast<std::uint8_t>(Code::descriptor)};
  const std::uint64_t position = in_->position();
  if (!abort_ && std::ranges::all_of(start, [&](std::uint8_t byte) { return in_->skip_if(byte); }))
    abort_ = {position, &owner};
  in_->seek(position);
}

bool JavaDecoder::read_extras(Frame& frame) {
  while (true) {
    if (!is_extra_only(in_->peek_byte())) {
      report_->begin_item({0, {}, frame.place.items++});
      if (pager_ != nullptr) pager_->before_element();
      if (read_token()) return true;
      continue;
    }
    report_->end_item();
    const Code code = read_code();
    if (code == Code::end_of_extras) break;
    read_block(code);
  }
  report_->took(ByteKind::framing, *in_, {{}, "the end of what writeObject wrote"});
  push(ValueAccess::of_node(end_of_extras));
  return false;
}

void JavaDecoder::read_block(Code code) {
  const std::size_t size = code == Code::block ? in_->read_byte() : read_length();
  report_->took_length(size, *in_);
  Node& block = maker_.node(bytes_form_, in_->read_bytes(size));
  report_->took(ByteKind::data, *in_);
  block.origin = Origin::java_block;
  push(ValueAccess::of_node(block));
}

void JavaDecoder::finish() {
  SerialObject& object = *frames_.top().object;
  const std::size_t first = frames_.top().first_token;
  const FromJavaRule* rule = frames_.top().meaning->rule;
  frames_.pop();
  report_->end_value();
  const std::span<Value> tokens = {tokens_.begin() + first, tokens_.end()};
  auto* kept = maker_.allocate<Value>(tokens.size());
  object.tokens = {kept, tokens.size()};
  for (const Value& token : tokens) ValueAccess::copy(*kept++, token);
  tokens_.truncate(first);
  if (object.code == Code::object && rule != nullptr && !rule->link.empty() && !frames_.empty()) {
    const Frame& parent = frames_.top();
    const Descriptor& type = *object.descriptor;
    object.is_deferred = parent.object->descriptor == &type && type.levels[parent.place.level] == &type &&
                         parent.place.field > 0 && type.fields[parent.place.field - 1].is_named(rule->link) &&
                         !object.is_shared;
  }
  pager_ == nullptr ? give_meaning(object) : pager_->finish(object, [&] { give_meaning(object); });
}

KRYOPP_INLINE void JavaDecoder::give_meaning(SerialObject& object) {
  if (object.code == Code::object) {
    if (!object.is_deferred) classes_.from_java(maker_, object, handle_count());
    return;
  }
  auto* elements = maker_.allocate<Value>(object.tokens.size());
  object.form = &classes_.forms().of_array(object.descriptor->name);
  object.data = elements;
  object.size = static_cast<std::uint32_t>(object.tokens.size());
  for (const Value token : object.tokens) std::construct_at(elements++, meaning_of(token));
}

bool JavaDecoder::read_object() {
  const Descriptor& type = read_descriptor();
  if (!classes_.meaning(type).has_ordinary_objects)
    fail(concat("an ordinary object cannot be a ", excerpt(type.name)), 1);
  open(begin(Code::object, type));
  return true;
}

bool JavaDecoder::read_other_token(Code code) {
  switch (code) {
    case Code::reference: read_reference(); return false;
    case Code::long_string: read_string_object(code); return false;
    case Code::array: return read_array();
    case Code::constant: read_constant(); return false;
    case Code::class_object: {
      const Descriptor& type = read_descriptor();
      report_->end_value();
      maker_.fill(begin(code, type), classes_.forms().of_text("java.lang.Class"),
                  std::span<const char>(type.name));
      return false;
    }
    case Code::exception: abort_ = {in_->position() - 1, nullptr}; fail_aborted(abort_->position, "");
    case Code::descriptor: fail_description(1);
    default: fail_code(code, "an object");
  }
}

void JavaDecoder::read_reference() {
  const Handle& handle = read_handle();
  Node* node = handle.node;
  if (node == nullptr) fail_description(5);
  if (report_->is_on()) {
    const SerialObject* earlier = serial_object(ValueAccess::of_node(*node));
    earlier != nullptr ? report_value(earlier->descriptor, earlier->descriptor->name)
                       : report_value(&string_form_, string_form_.class_name);
    report_->took_reference(static_cast<std::uint32_t>(&handle - handles_.begin()), Referent::in_java, *in_);
    report_->end_value();
  }
  node->is_shared = true;
  push(ValueAccess::of_node(*node));
  if (node->origin != Origin::java_object) return;
  auto& object = static_cast<SerialObject&>(*node);  // NOLINT(*-static-cast-downcast): the origin says so.
  if (!object.is_deferred) return;
  if (pager_ != nullptr) pager_->keep_open_runs();
  classes_.from_java(maker_, object, handle_count());
}

bool JavaDecoder::read_array() {
  const Descriptor& type = read_descriptor();
  if (!is_array(type.name)) fail(concat("an array cannot be a ", excerpt(type.name)), 1);
  SerialObject& array = begin(Code::array, type);
  const std::size_t length = read_length();
  report_->took_length(length, *in_);
  const Form& form = classes_.forms().of_array(type.name);
  if (form.view == View::elements) {
    open(array, length);
    return true;
  }
  with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
    in_->require_numbers<T>(length);
    T* numbers = maker_.allocate<T>(length);
    in_->read_numbers(numbers, length);
    array.data = numbers;
  });
  array.size = static_cast<std::uint32_t>(length);
  array.form = &form;
  report_->took(ByteKind::data, *in_);
  report_->end_value();
  return false;
}

// Only the class knows its ordinals, so each constant has a form of its own.
void JavaDecoder::read_constant() {
  const Descriptor& type = read_descriptor();
  if ((type.flags & serial_flag::is_enum) == 0) fail(concat(excerpt(type.name), " is not an enum"), 1);
  SerialObject& constant = begin(Code::constant, type);
  const std::string_view name = read_name();
  report_->took(ByteKind::data, *in_, {{}, name});
  report_->end_value();
  auto& known = constants_.get(type, [] { return std::map<std::string, const Form*, std::less<>>(); });
  if (const auto found = known.find(name); found != known.end()) {
    constant.form = found->second;
    return;
  }
  constant.form = &classes_.forms().get(type.name, concat('=', name), [&](Form& form) {
    form.view = View::constant;
    form.is_singleton = true;
    form.constants = {std::string(name)};
  });
  known.emplace(name, constant.form);
}

KRYOPP_INLINE SerialObject& JavaDecoder::begin(Code code, const Descriptor& descriptor) {
  const Node node{
      &classes_.meaning(descriptor).unfinished, nullptr, ++last_serial_, 0, false, Origin::java_object};
  SerialObject& object =
      *std::construct_at(maker_.allocate<SerialObject>(1), SerialObject{node, code, false, &descriptor});
  handles_.push({&object, nullptr});
  push(ValueAccess::of_node(object));
  return object;
}

KRYOPP_INLINE void JavaDecoder::open(SerialObject& object, std::size_t length) {
  if (frames_.size() >= deepest_) fail_nested_over(deepest_);
  frames_.push({&object, &classes_.meaning(*object.descriptor), tokens_.size(), length});
}

void JavaDecoder::read_string_object(Code code) {
  if (pager_ != nullptr) pager_->note_string(in_->position() - 1);
  report_value(&string_form_, string_form_.class_name);
  report_->took(ByteKind::class_id, *in_, {{}, string_form_.class_name});
  const std::size_t size = read_string_size(code);
  report_->took_length(size, *in_);
  const Node& node = read_string(size);
  report_->took(ByteKind::data, *in_, {{}, node.text()});
  report_->end_value();
  push(ValueAccess::of_node(node));
}

KRYOPP_INLINE std::size_t JavaDecoder::read_string_size(Code code) {
  if (code == Code::string) return in_->read_number<char16_t>();
  const auto size = static_cast<std::size_t>(in_->read_number<std::int64_t>());
  if (size > 3 * std::size_t{longest_array}) fail("a string's length is negative or too large", 8);
  return size;
}

KRYOPP_INLINE Node& JavaDecoder::read_string(std::size_t size) {
  const std::string_view text = read_text(size);
  Node& node = maker_.text_node(string_form_, text, ++last_serial_);
  handles_.push({&node, nullptr});
  return node;
}

// A field's type or a constant's name.
std::string_view JavaDecoder::read_name() {
  const Code code = read_code();
  if (code == Code::string || code == Code::long_string) {
    Node& name = read_string(read_string_size(code));
    name.origin = Origin::interned;
    return name.text();
  }
  if (code != Code::reference) fail_code(code, "a name");
  const Node* node = read_handle().node;
  if (node == nullptr || node->form != &string_form_) fail("a reference that must be to a string is not", 4);
  return node->text();
}

// The view lasts until the next read.
KRYOPP_INLINE std::string_view JavaDecoder::read_text(std::size_t size) {
  const std::string_view units = text_of(in_->read_bytes(size).data(), size);
  if (ShortText::fits(size) ? ShortText(units).is_ascii() : ascii_prefix(units) == size) return units;
  text_.clear();
  if (!append_units(text_, units)) fail("a string is not modified UTF-8", size);
  return text_;
}

std::string JavaDecoder::read_utf() { return std::string(read_text(in_->read_number<char16_t>())); }

std::size_t JavaDecoder::read_length() {
  const auto length = in_->read_number<std::int32_t>();
  if (length < 0) fail("a length is negative", 4);
  return static_cast<std::size_t>(length);
}

KRYOPP_INLINE const JavaDecoder::Handle& JavaDecoder::read_handle() {
  const std::uint32_t index = static_cast<std::uint32_t>(in_->read_number<std::int32_t>()) - first_handle;
  if (index >= handle_count())
    fail(concat("a reference is to none of the ", handle_count(), " objects so far"), 4);
  if (index < earlier_handles_.size()) return earlier_handles_[index];
  const Handle& handle = handles_[index - earlier_handles_.size()];
  if (pager_ != nullptr && handle.node == nullptr && handle.descriptor == nullptr) pager_->revive(index);
  return handle;
}

KRYOPP_INLINE const Descriptor& JavaDecoder::read_earlier_descriptor() {
  const Descriptor* earlier = read_handle().descriptor;
  if (earlier == nullptr) fail("a reference that must be to a class description is not", 4);
  return *earlier;
}

// It begins an object.
KRYOPP_INLINE const Descriptor& JavaDecoder::read_descriptor() {
  const bool is_new = Code{in_->peek_byte()} == Code::descriptor;
  const Descriptor* descriptor = in_->skip_if(static_cast<std::uint8_t>(Code::reference))
                                     ? &read_earlier_descriptor()
                                     : read_descriptor_or_null(0);
  if (descriptor == nullptr) fail("found null where a class is needed", 1);
  report_value(descriptor, descriptor->name);
  report_->took(is_new ? ByteKind::class_name : ByteKind::class_id, *in_, {{}, descriptor->name});
  return *descriptor;
}

const Descriptor* JavaDecoder::read_descriptor_or_null(std::size_t depth) {
  constexpr std::size_t longest_lineage = 256;
  const Code code = read_code();
  if (code == Code::null) return nullptr;
  if (code == Code::reference) {
    const Descriptor* earlier = &read_earlier_descriptor();
    for (const Descriptor* each = earlier; each != nullptr; each = each->super) ++depth;
    if (depth > longest_lineage) fail("a class has over 256 superclasses", 4);
    return earlier;
  }
  if (code != Code::descriptor) fail_code(code, "a class description");
  if (depth == longest_lineage) fail("a class has over 256 superclasses", 1);

  Descriptor type{read_utf()};
  if (!is_valid_class_name(type.name) || printable(type.name) != type.name)
    fail(concat("'", excerpt(type.name), "' is not a class name"), 1);
  type.version = in_->read_number<std::int64_t>();
  const std::size_t handle = handles_.size();
  handles_.push({});
  type.flags = in_->read_byte();
  const std::size_t field_count = in_->read_number<char16_t>();
  if (type.is_externalizable() && (field_count > 0 || (type.flags & serial_flag::in_blocks) == 0)) {
    throw Error(ErrorKind::unsupported,
                concat(excerpt(type.name), " is Externalizable, and its end is not marked"),
                "Only its own code can read it. Write the stream with protocol version 2, the default.");
  }
  while (type.fields.size() < field_count) {
    type.fields.push_back(read_field_description());
    const auto last = type.fields.rbegin();
    if (type.fields.size() > 1 && last[0].primitive != Kind::null && last[1].primitive == Kind::null)
      fail("a primitive field follows one that is an object", 1);
  }
  if (read_code() != Code::end_of_extras) {
    throw Error(ErrorKind::unsupported,
                concat("the description of ", excerpt(type.name), " has an annotation"),
                "A subclass of ObjectOutputStream wrote this, as RMI does. Write it with a plain one.");
  }
  type.super = read_descriptor_or_null(depth + 1);
  const Descriptor* known = classes_.find_again(type);
  return handles_[handle].descriptor = known != nullptr ? known : &classes_.intern(std::move(type));
}

SerialField JavaDecoder::read_field_description() {
  constexpr std::size_t longest_signature = UINT16_MAX;
  const auto letter = static_cast<char>(in_->read_byte());
  const auto* primitive = std::ranges::find(jvm_primitives, letter, &Primitive::letter);
  if (primitive != jvm_primitives.end()) return {read_utf(), primitive->kind};
  if (letter != 'L' && letter != '[') fail("a field has no known type", 1);
  SerialField field{read_utf()};
  const std::string_view signature = read_name();
  if (!signature.starts_with(letter) || signature.size() > longest_signature)
    fail("a field's type is not a signature", 1);
  // A reference repeats it in five bytes, so each copy counts.
  field.signature = text_of(maker_.keep(bytes_of(signature)).data(), signature.size());
  return field;
}

void JavaDecoder::fail(std::string problem, std::size_t back) const {
  fail_at(in_->position() - back, ErrorKind::damaged, std::move(problem), damaged_stream);
}

void JavaDecoder::fail_description(std::size_t back) const {
  fail_at(in_->position() - back, ErrorKind::unsupported,
          "a class description stands where an object belongs, and kryopp does not read an ObjectStreamClass",
          "Write the Class in its place. If the writer had none, the input is damaged.");
}

void JavaDecoder::fail_code(Code code, std::string_view expected) const {
  if (code == Code::proxy_descriptor) {
    fail_at(in_->position() - 1, ErrorKind::unsupported,
            "this is a java.lang.reflect.Proxy, which only a JVM can rebuild",
            "Write a plain class in its place.");
  }
  fail(fmt::format("expected {}, found the byte {:02x}", expected, static_cast<int>(code)), 1);
}

}  // namespace kryopp::detail
