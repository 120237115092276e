#pragma once

#include <string>
#include <vector>

#include "plan/plan.hpp"

namespace kryopp::detail::doctor {

struct HeldField {
  const ClassInfo* owner;  ///< The class that declares it.
  const FieldInfo* info;
  bool is_written;
};

/// A class whose objects Kryo will meet.
struct MetClass {
  std::string name;
  const ClassInfo* info = nullptr;  ///< Null for an array.
  std::string holder = {};          ///< The first field found to hold it, as `a.B.name`. Empty for a root.
  std::string serializer = {};
  /// Its instance fields, if the serializer goes field by field.
  std::vector<HeldField> fields = {};

  bool goes_by_field() const { return serializer.find("FieldSerializer") != std::string::npos; }
};

/// The roots that are on the classpath, and the concrete classes that their fields are declared to hold,
/// type arguments included, and so on. What stands behind an interface cannot be known.
std::vector<MetClass> classes_met(const Plan& plan, const std::vector<std::string>& roots);

/// Whether a field of this type holds a running thing, such as a context or a connection, and not data.
bool is_live_resource(const Plan& plan, const std::string& type);

/// Of those, the ones that have no id.
std::vector<const MetClass*> unregistered_among(const Plan& plan, const std::vector<MetClass>& classes);

}  // namespace kryopp::detail::doctor
