#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interp/bytecode.hpp"

namespace kryopp::detail::interp {

/// The `state` of a lambda.
struct Lambda {
  const MethodRef* site;  ///< The name of its interface's method, and the types of what it captures.
  Handle body;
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
  /// The items of a long one are not kept, and so not known.
  Object* array(Class& type, std::int32_t length);

  Word get_field(Object& object, const Field& field);
  void set_field(Object& object, const Field& field, Word value);
  /// To be called before its items change, by `added` more.
  void will_change(Object& object, std::size_t added = 0);

  /// Code that is not followed may have this value, and so all that it reaches.
  void lose(Word value, Object* reason);
  /// This may have run without being followed. All static fields that it can reach are lost.
  void lose(Method& method, Object* reason);
  void lose(Class& user, const Instruction& instruction, Object* reason);
  /// Why a static field may have been changed unseen. Whatever it holds is lost if that may have been read.
  Object* check_static(Field& field);

 private:
  void note(Class& user, const Instruction& instruction, Object* reason);
  void note_methods_of(Class& type);
  void note_call(const MethodRef& callee);
  void drain(Object* reason);
  void lose_object(Object& object, Object* reason);

  Classes& classes_;
  Budget& budget_;
  std::deque<Object> objects_;
  std::map<std::string, Object*, std::less<>> interned_;
  std::vector<Object*> pending_objects_;
  std::vector<Method*> pending_methods_;
  std::vector<Field*> known_statics_;
  std::size_t lost_methods_ = 0;
  Object* all_statics_lost_ = nullptr;
};

/// `equals`, for the values whose classes have a model of it. Throws `Unknown` for others.
bool are_equal(Word left, Word right, Classes& classes);

/// `String.valueOf` of a value of this type. Nothing if it is not known.
std::optional<std::string> text_of(Word value, std::string_view type);

}  // namespace kryopp::detail::interp
