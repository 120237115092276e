#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <kryopp/declared_type.hpp>

#include "dynamic/class_forms.hpp"
#include "plan/wire_call.hpp"

namespace kryopp::detail {

struct Body;

/// What is known of a value before it is seen. The exact view leaves out what follows from this.
struct Place {
  DeclaredType type;
  bool is_java = false;
  const SerializerChoice* serializer = nullptr;
  Kind primitive = Kind::null;  ///< If it is a number that has no class.
  const Body* fixed = nullptr;  ///< If it is anything else that has none.
  bool takes_null = true;
  const Step* step = nullptr;
  std::string_view erased = {};  ///< The class of its field or of its array's elements, if known.

  bool is_optional() const { return fixed == nullptr && primitive == Kind::null && type.is_optional(); }
};

/// The values of one class in one kind of place.
struct Body : ClassForm {
  std::vector<Place> parts = {};
  std::vector<Place> loop = {};  ///< Of one element, or of one key and value.
  bool is_abstract = false;      ///< And its serializer would try to make one all the same.

  bool is_code() const { return layout != nullptr && layout->shape == Shape::code; }
  /// The constants within an `EnumSet`, whose class is its first part.
  bool is_enum_set() const;
};

inline constexpr std::string_view string_class_name = "java.lang.String";
inline constexpr std::string_view pair_class_name = "scala.Tuple2";
inline constexpr std::string_view enumerated_class_name = "scala.Enumeration$Val";

bool is_optional_class(std::string_view class_name);
inline bool is_string_form(const Form& form) {
  return form.view == View::text && form.class_name == string_class_name;
}
/// Whether the nodes of one can stand for those of the other.
bool is_same_form(const Form& left, const Form& right);

/// Works out the places within values, alike for writing JSON and for reading it. All that it gives lasts as
/// long as it does.
class Places {
 public:
  explicit Places(Setup setup);

  const Plan& plan() const { return plan_; }
  FormStore& forms() { return forms_; }
  ClassForms& class_forms() { return class_forms_; }

  /// Of a record, or of anything else that has no holder to declare it. An empty class stands for any.
  const Place& free(std::string_view class_name, bool is_java, const SerializerChoice* serializer = nullptr);
  /// Null for a call that has no answer.
  const Place* of_call(const WireCall& call);
  const Place& of_enum_member(std::string_view enum_class, bool is_java);

  /// False only if the JVM could not keep a value of this class there. An empty `declared` stands for any.
  bool may_hold(std::string_view declared, std::string_view class_name);

  const Body& body(const Place& place, std::string_view class_name);
  /// As a row of elements, for a collection that goes field by field and that a writer can make of those.
  const Body& listed_body(const Place& place, std::string_view class_name);
  /// The fields as a Java stream has them. The descriptor must be from `class_forms()`.
  const Body& serial_body(const Place& place, const Descriptor& descriptor);

 private:
  using PlaceKey = std::tuple<DeclaredType, bool, const void*>;
  template <class T>
  using ByName = std::map<std::string, T, std::less<>>;

  Body body_of(const ClassForm& made, DeclaredType type);
  Place place_of(const Step* step, DeclaredType declared, bool is_java);
  void settle_native(Place& place);
  Place fixed_place(const Form& form, DeclaredType type, bool is_java);
  DeclaredType type_of_part(const Form& form, DeclaredType holder, std::size_t index);

  Setup setup_;
  const Plan& plan_ = Plan::of(setup_);
  FormStore forms_{setup_.limits()};
  ClassForms class_forms_{plan_, forms_};
  DeclaredTypes types_{setup_};
  DeclaredType any_ = types_.of({});
  std::deque<Body> fixed_bodies_;
  std::map<PlaceKey, ByName<Body>> bodies_;
  std::map<std::pair<bool, const void*>, ByName<Place>> free_places_;
  std::map<std::pair<WireCall::Method, Kind>, Place> call_places_;
  std::map<const Form*, Place> member_places_;
  ByName<ByName<bool>> assignments_;
};

}  // namespace kryopp::detail
