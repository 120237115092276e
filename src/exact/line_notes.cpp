#include "exact/line_notes.hpp"

#include <algorithm>
#include <array>

#include "exact/scalars.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// In the order of `Loss::Cause`.
constexpr auto cause_names = std::to_array<std::string_view>(
    {"unknown_field", "unwritten_field", "constructed_field", "write_object", "outside_objects"});

void write_array(JsonText& json, const auto& items, auto write_item) {
  json.raw('[');
  for (bool is_first = true; const auto& item : items) {
    if (!std::exchange(is_first, false)) json.raw(',');
    write_item(item);
  }
  json.raw(']');
}

void write_texts(JsonText& json, const std::vector<std::string>& texts) {
  write_array(json, texts, [&](const std::string& text) { write_exact_text(json, text); });
}

JsonValue member_of(JsonValue object, std::string_view key) {
  const JsonValue found = object.expect(JsonValue::Type::object).find(key);
  if (!found) throw Error(ErrorKind::mismatch, concat("\"", key, "\" is missing"));
  return found;
}

JsonValue first_in(JsonValue array) {
  return array ? array.expect(JsonValue::Type::array).first() : JsonValue();
}

std::vector<std::string> read_texts(JsonValue array) {
  std::vector<std::string> texts;
  for (JsonValue text = first_in(array); text; text = text.next()) texts.push_back(read_json_text(text));
  return texts;
}

SerialField read_serial_field(JsonValue json) {
  const std::vector<std::string> both = read_texts(json);
  if (both.size() != 2 || both[1].empty())
    throw Error(ErrorKind::mismatch, "expected a field's name and its type");
  const auto* primitive = std::ranges::find(jvm_primitives, both[1].front(), &Primitive::letter);
  return primitive != jvm_primitives.end() ? SerialField{both[0], primitive->kind}
                                           : SerialField{both[0], Kind::null, both[1]};
}

Loss read_loss(JsonValue json) {
  const auto* cause = std::ranges::find(cause_names, member_of(json, "cause").text());
  if (cause == cause_names.end()) throw Error(ErrorKind::mismatch, "that is not a cause of loss");
  return {static_cast<Loss::Cause>(cause - cause_names.begin()), read_json_text(member_of(json, "class")),
          read_texts(member_of(json, "fields"))};
}

}  // namespace

bool is_line_key(std::string_view key) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"@version", "@format", "@follows", "@key", "@strings", "@orders", "@classes", "@lost"});
  return std::ranges::count(keys, key) > 0;
}

std::string key_of_level(std::string_view key, const Descriptor& type, std::string_view owner) {
  return std::ranges::count_if(type.levels, &Descriptor::has_extras) > 1 ? concat(key, ':', owner)
                                                                         : std::string(key);
}

void LineNotes::write_class(JsonText& json, const Descriptor& descriptor) const {
  const auto found = std::ranges::find(classes, &descriptor);
  found == classes.end() ? json.string(descriptor.name) : json.number(std::int64_t{found - classes.begin()});
}

const Descriptor& LineNotes::read_class(JsonValue json, LocalClasses& local) const {
  if (json.is(JsonValue::Type::string)) return local.descriptor(checked_class_name(json.text()));
  const auto index = static_cast<std::size_t>(read_json_integer(json));
  if (index >= classes.size())
    throw Error(ErrorKind::mismatch, concat("\"@classes\" has no class ", json.text()));
  return *classes[index];
}

void LineNotes::write(JsonText& json) const {
  const auto write_note = [&](std::string_view key, const auto& items, auto write_item) {
    if (items.empty()) return;
    json.raw(concat(",\"", key, "\":"));
    write_array(json, items, write_item);
  };
  write_note("@strings", strings, [&](const auto& entry) {
    std::span<const std::int64_t> objects = entry.second.objects;
    while (objects.size() > 1 && objects.back() == objects[objects.size() - 2])
      objects = objects.first(objects.size() - 1);
    json.raw('[');
    write_exact_text(json, entry.first);
    for (const std::int64_t object : objects) json.raw(concat(',', object));
    json.raw(']');
  });
  write_note("@orders", orders, [&](const auto& entry) { write_texts(json, entry.second); });
  write_note("@classes", classes, [&](const Descriptor* type) {
    json.raw("{\"name\":");
    json.string(type->name);
    json.raw(
        concat(R"(,"serialVersionUID":")", type->version, R"(","flags":)", int{type->flags}, ",\"fields\":"));
    write_array(json, type->fields, [&](const SerialField& field) {
      write_texts(json,
                  {field.name, field.primitive == Kind::null ? field.signature
                                                             : concat(primitive_of(field.primitive).letter)});
    });
    if (type->super != nullptr) json.raw(",\"super\":");
    if (type->super != nullptr) write_class(json, *type->super);
    json.raw('}');
  });
  write_note("@lost", losses, [&](const Loss& loss) {
    json.raw(concat(R"({"cause":")", cause_names[static_cast<std::size_t>(loss.cause)], R"(","class":)"));
    json.string(loss.class_name);
    json.raw(",\"fields\":");
    write_texts(json, loss.fields);
    json.raw('}');
  });
}

void LineNotes::read(JsonValue line, DescriptorStore& store, LocalClasses& local, JsonValue& at) {
  const auto for_each = [&](std::string_view key, auto use) {
    const JsonValue note = line.find(key);
    if (note) at = note;
    for (JsonValue item = first_in(note); item; item = item.next()) use(at = item);
  };
  for_each("@strings", [&](JsonValue note) {
    if (note.expect(JsonValue::Type::array).size() < 2)
      throw Error(ErrorKind::mismatch, "expected a text and numbers");
    std::vector<std::int64_t>& objects = strings[read_json_text(note.first())].objects;
    for (JsonValue object = note.first().next(); object; object = object.next())
      objects.push_back(read_json_integer(object));
  });
  for_each("@orders", [&](JsonValue note) {
    Keys sorted = read_texts(note);
    std::ranges::sort(sorted);
    orders.emplace(std::move(sorted), read_texts(note));
  });
  for_each("@classes", [&](JsonValue note) {
    constexpr int longest_lineage = 256;
    Descriptor type{std::string(checked_class_name(read_json_text(member_of(note, "name")))),
                    read_json_integer(member_of(note, "serialVersionUID"), Kind::int64),
                    static_cast<std::uint8_t>(read_json_integer(member_of(note, "flags"), Kind::int16))};
    for (JsonValue field = first_in(member_of(note, "fields")); field; field = field.next())
      type.fields.push_back(read_serial_field(field));
    if (const JsonValue super = note.find("super")) type.super = &read_class(super, local);
    int depth = 0;
    for (const Descriptor* each = type.super; each != nullptr; each = each->super) ++depth;
    if (depth >= longest_lineage) throw Error(ErrorKind::limit, "a class has over 256 superclasses");
    classes.push_back(&store.intern(std::move(type)));
  });
  for_each("@lost", [&](JsonValue note) { losses.push_back(read_loss(note)); });
}

}  // namespace kryopp::detail
