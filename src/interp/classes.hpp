#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "classfile/constant_pool.hpp"
#include "classfile/opcodes.hpp"
#include "interp/budget.hpp"
#include "interp/objects.hpp"
#include "plan/class_library.hpp"

namespace kryopp::detail::interp {

class Call;
struct Action;
struct Method;

using Model = Action (*)(const Call&);

/// What a call runs. With neither, it cannot be followed.
struct Target {
  Method* code = nullptr;
  Model model = nullptr;
};

/// What a call names. Types are spelled as `Class.getName()` does.
struct MethodRef {
  Class* owner = nullptr;
  std::string name;
  std::string descriptor;
  std::vector<std::string> parameters = {};
  std::string result = {};
  std::string shape = {};  ///< The name and a letter for each parameter, as in `add(IL)`. Any object is `L`.
  /// The last few that it has had, by the receiver's class and all else that they depend on.
  struct Link {
    const Class* type;
    unsigned circumstances;
    Target target;
  };
  mutable std::vector<Link> links = {};
};

/// Throws if the descriptor is malformed.
MethodRef method_ref(Class& owner, std::string name, std::string descriptor);

/// How many words a value of this type takes on the stack.
std::size_t width_of(std::string_view type);

struct Handler {
  std::uint16_t start, end, target;
  std::uint16_t type;  ///< In the constant pool; 0 for any.
};

struct Instruction {
  std::uint8_t op = 0;      ///< After `wide`. A load or store of a numbered local has the general opcode.
  std::uint16_t index = 0;  ///< Of its local or its constant.
  std::int32_t number = 0;  ///< What it pushes or adds, or its array's type or dimensions.
  std::size_t next = 0;
  std::vector<std::size_t> targets = {};  ///< A switch's default comes first.
  std::vector<std::int32_t> keys = {};    ///< Of a switch's other targets.

  bool is_call() const { return op >= opcode::invokevirtual && op <= opcode::invokedynamic; }
  bool returns() const { return op >= opcode::ireturn && op <= opcode::return_void; }
  bool falls_through() const;
};

struct Method {
  MethodRef ref;
  std::uint16_t modifiers = 0;
  std::uint16_t max_locals = 0;
  Bytes code = {};  ///< Empty if it is abstract or native.
  std::vector<Handler> handlers = {};
  Bytes attributes = {};                  ///< Those of its code.
  std::vector<Instruction> decoded = {};  ///< By their places, once they have been run.
  bool is_lost = false;                   ///< It may have run without being followed.

  bool is_static() const { return (modifiers & modifier::is_static) != 0; }
};

/// A slot, just after something was stored in it.
struct LocalVariable {
  const Method* method = nullptr;
  std::uint16_t slot = 0;
  std::size_t pc = 0;

  /// Empty if the class has no debug data.
  std::string name() const;
};

struct Field {
  Class* owner = nullptr;
  std::string name;
  bool is_declared = false;  ///< False for one of a class that has no code here.
  bool is_final = false;
  bool is_private = false;
  // The rest is of a static one.
  std::uint16_t constant = 0;  ///< Its `ConstantValue`.
  std::optional<Word> value = {};
  bool is_from_initialiser = false;
  std::optional<bool> is_set_elsewhere = {};  ///< By a method of its class.
  Object* read_by_lost_code = nullptr;
  Object* set_by_lost_code = nullptr;
};

struct FieldRef {
  Field& field;
  std::string type;
  std::size_t width;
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
  std::vector<Class*> lineage = {};  ///< Once it has been asked for.
  // The rest is empty unless it has code.
  std::vector<std::uint8_t> bytes = {};
  std::optional<ConstantPool> pool = {};
  std::map<std::string, Method, std::less<>> methods = {};  ///< By name and descriptor.
  std::vector<Bootstrap> bootstraps = {};
  std::map<std::uint16_t, MethodRef> method_refs = {};
  std::map<std::uint16_t, FieldRef> field_refs = {};
  std::map<std::uint16_t, Class*> class_refs = {};
  std::map<std::uint16_t, Object*> literals = {};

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
  const std::vector<Class*>& lineage(Class& type);
  /// Those, and then all their interfaces.
  std::vector<Class*> supertypes(Class& type);
  /// Nothing if that depends on a class that is missing.
  std::optional<bool> is_subtype(Class& type, Class& supertype);

  // What the constant at `index` in the pool of `user` refers to.
  Class& class_at(Class& user, std::uint16_t index);
  const MethodRef& method_at(Class& user, std::uint16_t index);
  const FieldRef& field_at(Class& user, std::uint16_t index);

  Field& field(Class& owner, const std::string& name);

  /// If set, it may change whether models or code stand for a class, before that is loaded.
  void (*adjust)(Class&) = nullptr;

 private:
  const ClassLibrary& library_;
  const ClassSource* source_;
  Budget& budget_;
  std::unordered_map<std::string_view, std::unique_ptr<Class>> classes_;
};

}  // namespace kryopp::detail::interp
