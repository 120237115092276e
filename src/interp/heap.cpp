#include "interp/heap.hpp"

#include <algorithm>

#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

bool is_lazy_flag(const Field& field) { return field.name.starts_with("bitmap$"); }

// A compiler makes these, and no code changes them.
bool is_enum_table(const Field& field) {
  const std::string& name = field.name;
  return name.ends_with("$VALUES") || name.starts_with("$SwitchMap$") ||
         name.starts_with("$EnumSwitchMapping$");
}

bool has_identity_only(Object& object, Classes& classes) {
  if (object.nature == Nature::mirror || object.nature == Nature::array) return true;
  if (object.nature != Nature::instance) return false;
  return object.type->name.ends_with('$') ||
         std::ranges::all_of(classes.lineage(*object.type), [](Class* type) {
           return type->has_code() ? type->find_method("equals(Ljava/lang/Object;)Z") == nullptr
                                   : type->name == "java.lang.Object" || type->name == "java.lang.Enum";
         });
}

}  // namespace

Object* Heap::make(Nature nature, Class& type, Words items, Access access) {
  budget_.allocate(sizeof(Object) + items.size() * sizeof(Word));
  if (is_in_record() && record_size_ == record_objects_.size()) record_objects_.emplace_back();
  Object& made = is_in_record() ? record_objects_[record_size_++] : objects_.emplace_back();
  made = {.nature = nature, .access = access, .type = &type, .items = std::move(items)};
  if (!is_in_record()) made.number = static_cast<std::uint32_t>(objects_.size());
  return &made;
}

void Heap::begin_record() {
  if (deferred_ == nullptr) {
    deferred_ = opaque("it looks deep into an object that Kryo has read");
    undo_.stale = opaque("it keeps something of one record for the next");
  }
  is_in_record_ = true;
}

void Heap::end_record() {
  undo_.undo();
  for (; record_size_ > 0; --record_size_) {
    Object& object = record_objects_[record_size_ - 1];
    object.node = nullptr;
    Words().swap(object.items);
    object.nature = Nature::opaque;
  }
  if (!indexes_.empty()) indexes_ = {};
  parts.clear();
  is_in_record_ = false;
}

Object* Heap::lasting(Object* reason) {
  if (!reason->is_new()) return reason;
  begin_lasting();
  Object* copy = opaque(reason->text);
  end_lasting();
  return copy;
}

void Heap::load(Object& object) {
  if (object.lost == deferred_ && object.node != nullptr) {
    object.lost = nullptr;
    parts[object.tag].is_used = true;
    loader(object);
  }
  if (object.nature != Nature::array || object.lost != nullptr) return;
  const auto length = static_cast<std::size_t>(length_of(object));
  if (length <= object.items.size()) return;
  budget_.allocate((length - object.items.size()) * sizeof(Word));
  object.items.resize(length);
}

Object* Heap::opaque(std::string reason) {
  Object* made = make(Nature::opaque, "java.lang.Object", {}, Access::immutable);
  budget_.allocate(reason.size());
  made->text = std::move(reason);
  return made;
}

Object* Heap::string(std::string text) {
  Object* made = make(Nature::string, "java.lang.String", {}, Access::immutable);
  budget_.allocate(text.size());
  made->text = std::move(text);
  return made;
}

Object* Heap::interned(const std::string& text) {
  budget_.spend(text.size() / 8);
  Object*& known = interned_[text];
  begin_lasting();
  if (known == nullptr) known = string(text);
  end_lasting();
  return known;
}

Object* Heap::mirror(Class& type) {
  if (type.mirror == nullptr) {
    begin_lasting();
    type.mirror = make(Nature::mirror, "java.lang.Class", {}, Access::immutable);
    end_lasting();
    type.mirror->denoted = &type;
  }
  return type.mirror;
}

Word Heap::boxed(Word value, std::string_view type) {
  if (value.is_opaque() || primitive_named(type) == nullptr) return value;
  return Word::of(make(Nature::box, boxed_name(type), {value}, Access::immutable));
}

Object* Heap::array(Class& type, std::int32_t length) {
  constexpr std::int32_t longest = 256;
  Object* made = make(Nature::array, type, Words(static_cast<std::size_t>(length > longest ? 0 : length)));
  made->state = length;
  return made;
}

bool is_enum_constant(const Object& object) {
  return object.type->info != nullptr && (object.type->info->modifiers & modifier::is_enum) != 0 &&
         object.items.size() == 2;
}

std::int64_t length_of(const Object& array) {
  const auto* length = std::any_cast<std::int32_t>(&array.state);
  return length != nullptr ? *length : std::ssize(array.items);
}

Word Heap::get_field(Object& object, const Field& field) {
  load(object);
  const auto found = object.fields.find(&field);
  const bool is_set = found != object.fields.end();
  if (!is_set && !field.is_declared) {
    // It may be a way to change the object.
    lose(Word::of(&object),
         opaque(concat("the field ", field.name, " of ", field.owner->name, " is not known")));
  }
  if (object.lost != nullptr && !(is_set && field.is_final)) return Word::of(object.lost);
  if (is_set) return found->second;
  if (!object.is_global || is_lazy_flag(field)) return {};
  return Word::of(opaque(concat("only the running job can have set ", field.owner->name, '.', field.name)));
}

void Heap::set_field(Object& object, const Field& field, Word value) {
  constexpr std::size_t entry_size = 64;
  load(object);
  if (!field.is_declared) get_field(object, field);
  if (is_in_record() && !object.is_new()) undo_.note(object, field);
  if (PartUse& part = parts.exactly(value); part.field == nullptr) part.field = &field;
  object.is_changed = true;
  if (object.fields.insert_or_assign(&field, value).second) budget_.allocate(entry_size);
  if (object.lost != nullptr) lose(value, object.lost);
}

void Heap::set_static(Field& field, Word value) {
  if (is_in_record()) undo_.note(field);
  field.value = value;
  field.is_from_initialiser = field.owner->state == Class::State::initialising;
  check_static(field);
}

void Heap::add_view(Object& source, Object& view) {
  if (is_in_record() && !source.is_new()) undo_.note_views(source);
  view.source = &source;
  source.views.push_back(&view);
}

void Heap::will_change(Object& object, std::size_t added) {
  if (is_in_record() && !object.is_new()) budget_.spend(undo_.note_items(object) / 8);
  if (added == 0 && !indexes_.empty()) indexes_.erase(&object);
  object.is_changed = true;
  budget_.allocate(2 * added * sizeof(Word));
  if (object.views.empty()) return;
  Object* reason = opaque(concat("a ", object.type->name, " was changed after a view of it was made"));
  std::vector<Object*> stale = std::exchange(object.views, {});
  while (!stale.empty()) {
    Object* view = stale.back();
    stale.pop_back();
    forget(*view, reason);
    stale.insert(stale.end(), view->views.begin(), view->views.end());
    view->views.clear();
  }
}

void Heap::lose(Word value, Object* reason) {
  if (value.object != nullptr && is_lost(*value.object) && value.object->lost != reason)
    value.object->is_lost_again = true;
  pending_objects_.push_back(value);
  drain(reason);
}

void Heap::lose(Method& method, Object* reason) {
  pending_methods_.push_back(&method);
  drain(reason);
}

void Heap::lose(Class& user, const Instruction& instruction, Object* reason) {
  note(user, instruction, reason);
  drain(reason);
}

Object* Heap::check_static(Field& field) {
  if (is_enum_table(field)) return nullptr;
  if (field.read_by_lost_code == nullptr && field.set_by_lost_code == nullptr &&
      all_statics_lost_ == nullptr) {
    if (field.value && field.value->object != nullptr && std::ranges::count(known_statics_, &field) == 0)
      known_statics_.push_back(&field);
    budget_.spend(known_statics_.size() / 16);
    return nullptr;
  }
  Object* reader = field.read_by_lost_code != nullptr ? field.read_by_lost_code : all_statics_lost_;
  if (reader != nullptr && field.value) lose(*field.value, reader);
  if (field.is_final) return nullptr;
  return field.set_by_lost_code != nullptr ? field.set_by_lost_code : all_statics_lost_;
}

void Heap::note(Class& user, const Instruction& instruction, Object* reason) {
  if (instruction.op == opcode::getstatic || instruction.op == opcode::putstatic) {
    Field& field = classes_.field_at(user, instruction.index).field;
    if (is_enum_table(field)) return;
    Object*& known = instruction.op == opcode::getstatic ? field.read_by_lost_code : field.set_by_lost_code;
    if (known == nullptr) known = lasting(reason);
    if (field.value && instruction.op == opcode::getstatic) pending_objects_.push_back(*field.value);
    if (field.owner->state == Class::State::fresh)
      pending_methods_.push_back(field.owner->find_method("<clinit>()V"));
  } else if (instruction.op == opcode::new_object) {
    note_methods_of(classes_.class_at(user, instruction.index));
  } else if (instruction.op == opcode::invokedynamic) {
    if (const std::optional<Handle> body = lambda_body(classes_, user, instruction.index))
      note_call(*body->method);
  } else if (instruction.is_call()) {
    note_call(classes_.method_at(user, instruction.index));
  }
}

void Heap::note_methods_of(Class& type) {
  for (Class* each : classes_.supertypes(type)) {
    budget_.spend(each->methods.size());
    for (auto& [key, method] : each->methods) {
      if (!method.is_static() && method.ref.name != "<init>") pending_methods_.push_back(&method);
    }
  }
}

// An override is reached through its object, which is either lost or made by lost code.
void Heap::note_call(const MethodRef& callee) {
  if (callee.owner->is_library) return;
  if (callee.name == "<init>") note_methods_of(*callee.owner);
  if (callee.owner->state == Class::State::fresh)
    pending_methods_.push_back(callee.owner->find_method("<clinit>()V"));
  for (Class* each : classes_.supertypes(*callee.owner))
    pending_methods_.push_back(each->find_method(callee.name + callee.descriptor));
}

void Heap::lose_object(Object& object, Object* reason) {
  // Otherwise one record would decide whether the next can use the constant.
  if (is_in_record_ && is_enum_constant(object)) return;
  forget(object, reason);
  budget_.spend(1 + object.items.size() + object.fields.size());
  pending_objects_.insert(pending_objects_.end(), object.items.begin(), object.items.end());
  for (const auto& [field, value] : object.fields) pending_objects_.push_back(value);
  pending_objects_.push_back(Word::of(object.source));
  for (Object* view : object.views) pending_objects_.push_back(Word::of(view));
  if (const auto* lambda = std::any_cast<Lambda>(&object.state)) note_call(*lambda->body.method);
  if (object.type->has_code() && all_statics_lost_ == nullptr) note_methods_of(*object.type);
}

void Heap::drain(Object* reason) {
  constexpr std::size_t most_scanned = 3000;
  while (!pending_objects_.empty() || !pending_methods_.empty()) {
    if (!pending_objects_.empty()) {
      const Word value = pending_objects_.back();
      pending_objects_.pop_back();
      parts.lose(value, reason);
      if (value.object != nullptr && !is_lost(*value.object)) lose_object(*value.object, reason);
      continue;
    }
    Method* method = pending_methods_.back();
    pending_methods_.pop_back();
    if (method == nullptr || all_statics_lost_ != nullptr || std::exchange(method->is_lost, true)) continue;
    if (++lost_methods_ > most_scanned) {
      all_statics_lost_ = lasting(reason);
      for (const Field* field : known_statics_) pending_objects_.push_back(field->value.value_or(Word()));
    }
    for (std::size_t pc = 0; pc < method->code.size();) {
      const Instruction instruction = decode(*method, pc, budget_);
      note(*method->ref.owner, instruction, reason);
      pc = instruction.next;
    }
  }
}

bool are_equal(Word left, Word right, Classes& classes) {
  for (const Word value : {left, right}) {
    if (value.is_opaque()) throw Unknown{"compares a value", value.object};
  }
  if (left.object == right.object || left.object == nullptr || right.object == nullptr)
    return left.object == right.object;
  Object& first = *left.object;
  Object& second = *right.object;
  if (first.nature == Nature::string) return second.nature == Nature::string && first.text == second.text;
  // Scala's == finds an Integer equal to a Long, and Java's equals does not.
  if (first.nature == Nature::box && (second.nature != Nature::box || first.type == second.type))
    return second.nature == Nature::box && first.items[0].bits == second.items[0].bits;
  if (has_identity_only(first, classes) || first.type->name == "scala.None$") return false;
  if (first.type->name == "scala.collection.immutable.Nil$" && second.access == Access::immutable &&
      !second.items.empty())
    return false;
  throw Unknown{concat("calls equals on a ", first.type->name)};
}

std::optional<std::string> text_of(Word value, std::string_view type) {
  if (value.is_opaque() || type == "float" || type == "double") return std::nullopt;
  if (type == "boolean") return value.bits != 0 ? "true" : "false";
  if (type == "char") {
    const bool is_ascii = value.bits >= 0 && value.bits < 0x80;
    return is_ascii ? std::optional(std::string(1, static_cast<char>(value.bits))) : std::nullopt;
  }
  if (primitive_named(type) != nullptr) return std::to_string(value.bits);
  if (value.object == nullptr) return "null";
  const Object& object = *value.object;
  if (object.nature == Nature::box) return text_of(object.items[0], unboxed_name(object.type->name));
  const bool is_builder = object.type->name == "java.lang.StringBuilder" && object.lost == nullptr;
  return object.nature == Nature::string || is_builder ? std::optional(object.text) : std::nullopt;
}

}  // namespace kryopp::detail::interp
