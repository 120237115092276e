#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "interp/bytecode.hpp"
#include "interp/parts.hpp"
#include "interp/undo_log.hpp"

namespace kryopp::detail::interp {

/// The `state` of a lambda.
struct Lambda {
  const MethodRef* site;  ///< The name of its interface's method, and the types of what it captures.
  Handle body;
};

/// Where a large set or map has its strings and boxes, by their hashes.
struct KeyIndex {
  std::unordered_multimap<std::size_t, std::size_t> places;
  std::size_t indexed = 0;
  bool has_opaque_key = false;
};

/// The objects of one run, and what is still known of them.
class Heap {
 public:
  Heap(Classes& classes, Budget& budget) : classes_(classes), budget_(budget) {}

  Object* make(Nature nature, Class& type, Words items = {}, Access access = Access::writable);
  Object* make(Nature nature, std::string_view type, Words items = {}, Access access = Access::writable) {
    return make(nature, classes_.named(type), std::move(items), access);
  }
  Object* opaque(std::string reason);
  Object* string(std::string text);
  /// The one instance of a literal.
  Object* interned(const std::string& text);
  Object* mirror(Class& type);
  /// A word of another type than a primitive is returned as it is.
  Word boxed(Word value, std::string_view type);
  /// A long one has items only as far as they have been set, until it is loaded.
  Object* array(Class& type, std::int32_t length);
  /// Null if there is none of this `Object::number`.
  Object* numbered(std::uint32_t number) {
    return number - 1 < objects_.size() ? &objects_[number - 1] : nullptr;
  }

  /// What is made between these two is gone afterwards, and what has changed in older objects is undone.
  void begin_record();
  void end_record();
  bool has_changes() const { return !undo_.is_empty(); }
  bool is_in_record() const { return is_in_record_ && lasting_ == 0; }
  /// Brackets the making of what outlasts a record, such as static fields.
  void begin_lasting() { ++lasting_; }
  void end_lasting() { --lasting_; }

  /// An object that Kryo has read gets its content when code looks into it. Until then it passes for lost.
  void defer(Object& object) { object.lost = deferred_; }
  bool is_lost(const Object& object) const { return object.lost != nullptr && object.lost != deferred_; }
  void load(Object& object);
  std::function<void(Object&)> loader;

  Word get_field(Object& object, const Field& field);
  void set_field(Object& object, const Field& field, Word value);
  void set_static(Field& field, Word value);
  /// To be called before its items change. `added` is how many, if they are only appended.
  void will_change(Object& object, std::size_t added = 0);
  void add_view(Object& source, Object& view);
  KeyIndex& index_of(const Object& collection) { return indexes_[&collection]; }

  /// Code that is not followed may have this value, and so all that it reaches.
  void lose(Word value, Object* reason);
  /// This may have run without being followed. All static fields that it can reach are lost.
  void lose(Method& method, Object* reason);
  void lose(Class& user, const Instruction& instruction, Object* reason);
  /// Why a static field may have been changed unseen. Whatever it holds is lost if that may have been read.
  Object* check_static(Field& field);
  /// Only this object is no longer known, and not what it holds.
  void forget(Object& object, Object* reason) { object.lost = object.is_new() ? reason : lasting(reason); }

  Parts parts;

 private:
  Object* lasting(Object* reason);
  void note(Class& user, const Instruction& instruction, Object* reason);
  void note_methods_of(Class& type);
  void note_call(const MethodRef& callee);
  void drain(Object* reason);
  void lose_object(Object& object, Object* reason);

  Classes& classes_;
  Budget& budget_;
  std::deque<Object> objects_;
  std::map<std::string, Object*, std::less<>> interned_;
  // Its slots are used again and never freed, so that no pointer which code has kept can dangle.
  std::deque<Object> record_objects_;
  std::size_t record_size_ = 0;
  bool is_in_record_ = false;
  int lasting_ = 0;
  Object* deferred_ = nullptr;
  UndoLog undo_;
  std::unordered_map<const Object*, KeyIndex> indexes_;
  Words pending_objects_;
  std::vector<Method*> pending_methods_;
  std::vector<Field*> known_statics_;
  std::size_t lost_methods_ = 0;
  Object* all_statics_lost_ = nullptr;
};

std::int64_t length_of(const Object& array);
/// Its items are its name and its ordinal.
bool is_enum_constant(const Object& object);

/// `equals`, for the values whose classes have a model of it. Throws `Unknown` for others.
bool are_equal(Word left, Word right, Classes& classes);

/// `String.valueOf` of a value of this type. Nothing if it is not known.
std::optional<std::string> text_of(Word value, std::string_view type);

}  // namespace kryopp::detail::interp
