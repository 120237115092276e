#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/constant_pool.hpp"
#include "interp/budget.hpp"
#include "interp/objects.hpp"
#include "plan/class_library.hpp"

namespace kryopp::detail::interp {

/// What a call names. Types are spelled as `Class.getName()` does.
struct MethodRef {
  Class* owner = nullptr;
  std::string name;
  std::string descriptor;
  std::vector<std::string> parameters = {};
  std::string result = {};
  std::string shape = {};  ///< The name and a letter for each parameter, as in `add(IL)`. Any object is `L`.
};

/// Throws if the descriptor is malformed.
MethodRef method_ref(Class& owner, std::string name, std::string descriptor);

/// How many words a value of this type takes on the stack.
std::size_t width_of(std::string_view type);

struct Handler {
  std::uint16_t start, end, target;
  std::uint16_t type;  ///< In the constant pool; 0 for any.
};

struct Method {
  MethodRef ref;
  std::uint16_t modifiers = 0;
  std::uint16_t max_locals = 0;
  Bytes code = {};  ///< Empty if it is abstract or native.
  std::vector<Handler> handlers = {};
  bool is_lost = false;  ///< It may have run without being followed.

  bool is_static() const { return (modifiers & modifier::is_static) != 0; }
};

struct Field {
  Class* owner = nullptr;
  std::string name;
  bool is_declared = false;  ///< False for one of a class that has no code here.
  bool is_final = false;
  // The rest is of a static one.
  std::uint16_t constant = 0;  ///< Its `ConstantValue`.
  std::optional<Word> value = {};
  bool is_from_initialiser = false;
  Object* read_by_lost_code = nullptr;
  Object* set_by_lost_code = nullptr;
};

struct Bootstrap {
  std::uint16_t handle;
  std::vector<std::uint16_t> arguments;
};

struct Class {
  enum class State : std::uint8_t { fresh, initialising, initialised };

  std::string name;
  std::string model_name;           ///< Under which the table of models has it.
  bool is_library = false;          ///< Only models stand for it, even if the classpath has its code.
  const ClassInfo* info = nullptr;  ///< Null if it is missing, an array or a primitive.
  State state = State::fresh;
  Object* mirror = nullptr;
  std::map<std::string, Field, std::less<>> fields = {};
  // The rest is empty unless it has code.
  std::vector<std::uint8_t> bytes = {};
  std::optional<ConstantPool> pool = {};
  std::map<std::string, Method, std::less<>> methods = {};  ///< By name and descriptor.
  std::vector<Bootstrap> bootstraps = {};
  std::map<std::uint16_t, MethodRef> method_refs = {};

  bool has_code() const { return pool.has_value(); }
  Method* find_method(std::string_view name_and_descriptor);
};

/// The classes of one run, with their static fields. It is the only way from a run to the classpath.
class Classes {
 public:
  Classes(const ClassLibrary& library, const ClassSource* source, Budget& budget)
      : library_(library), source_(source), budget_(budget) {}

  /// Any valid name has one, whether the class exists or not.
  Class& named(std::string_view name);
  /// The class and its superclasses, up to `Object` or to the first that is missing.
  std::vector<Class*> lineage(Class& type);
  /// Those, and then all their interfaces.
  std::vector<Class*> supertypes(Class& type);
  /// Nothing if that depends on a class that is missing.
  std::optional<bool> is_subtype(Class& type, Class& supertype);

  // What the constant at `index` in the pool of `user` refers to.
  Class& class_at(Class& user, std::uint16_t index) { return named(user.pool->class_name(index)); }
  const MethodRef& method_at(Class& user, std::uint16_t index);
  struct FieldRef {
    Field& field;
    std::string type;
  };
  FieldRef field_at(Class& user, std::uint16_t index);

  Field& field(Class& owner, const std::string& name);

  /// If set, it may change whether models or code stand for a class, before that is loaded.
  void (*adjust)(Class&) = nullptr;

 private:
  const ClassLibrary& library_;
  const ClassSource* source_;
  Budget& budget_;
  std::map<std::string, Class, std::less<>> classes_;
};

}  // namespace kryopp::detail::interp
