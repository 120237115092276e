#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

// What the `writeObject` methods and the proxies of library classes write. A rule holds for subclasses too.
namespace kryopp::detail {

class FromJava;
class ToJava;

/// From a class's Java form to what it means, which is the form that a Kryo serializer would give.
struct FromJavaRule {
  std::function<void(FromJava&)> apply;
  /// Its `writeObject` does not write its fields.
  bool omits_fields = false;
  /// A field that leads to the next cell of a chain. That cell is converted only if something else points to
  /// it, or a chain would take quadratic time.
  std::string_view link = {};
  /// It does not look into the values of its fields, so those may have pages.
  bool only_wraps = false;
};

/// From what a value means to its Java form.
struct ToJavaRule {
  std::function<void(ToJava&)> apply;
  /// It needs a sequence or a map, and so does not apply if Kryo wrote the class's fields.
  bool is_for_collection = false;
};

template <class Rule>
using RulesByClass = std::map<std::string, Rule, std::less<>>;

struct JavaRules {
  /// By the class that the stream names.
  RulesByClass<FromJavaRule> from_java;
  /// By the class of the value.
  RulesByClass<ToJavaRule> to_java;
  RulesByClass<ToJavaRule> lower_scala_2_12;
  RulesByClass<ToJavaRule> lower_scala_2_13;

  static const JavaRules& get();
};

void add_jdk_value_rules(JavaRules& rules);
void add_jdk_collection_rules(JavaRules& rules);
void add_external_rules(JavaRules& rules);
void add_scala_value_rules(JavaRules& rules);
void add_scala_2_12_rules(JavaRules& rules);
void add_scala_2_13_rules(JavaRules& rules);

}  // namespace kryopp::detail
