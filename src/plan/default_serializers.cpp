#include "plan/default_serializers.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "model/class_names.hpp"
#include "plan/annotations.hpp"
#include "plan/class_views.hpp"
#include "plan/serializer_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using Rules = std::span<const DefaultRule>;

Rules rules_for(const Plan& plan, const Registration& type) {
  const Rules all = plan.recipe().default_rules;
  return all.first(std::min(all.size(), type.default_rules));
}

// Of a class that is missing, only its own name is known.
ClassNames known_supertypes(const Plan& plan, const std::string& name) {
  if (!is_array(name) && plan.classes().find(name) != nullptr) return plan.classes().supertypes(name);
  ClassNames names{name, "java.lang.Object"};
  if (is_array(name)) names.insert({"java.io.Serializable", "java.lang.Cloneable"});
  if (is_array(name) && name.size() > 2) names.insert("[Ljava.lang.Object;");
  return names;
}

// Kryo 4 appends a rule. Kryo 5 puts it first, or after the last that is for a subtype of its class.
std::vector<const DefaultRule*> in_order_of_precedence(const Plan& plan, Rules rules) {
  std::vector<const DefaultRule*> ordered;
  for (const DefaultRule& rule : rules) {
    if (rule.supertype.empty()) continue;
    const auto yields_to = [&](const DefaultRule* earlier) {
      return !plan.dialect().prefers_later_defaults ||
             known_supertypes(plan, earlier->supertype).contains(rule.supertype);
    };
    ordered.insert(std::ranges::find_if(ordered.rbegin(), ordered.rend(), yields_to).base(), &rule);
  }
  return ordered;
}

const SerializerChoice* added_default(const Plan& plan, Rules rules, const ClassNames& supertypes) {
  const auto applies = [&](const DefaultRule& rule) { return supertypes.contains(rule.supertype); };
  if (std::ranges::none_of(rules, applies)) return nullptr;
  const std::vector<const DefaultRule*> ordered = in_order_of_precedence(plan, rules);
  return &(*std::ranges::find_if(ordered, [&](const DefaultRule* rule) {
            return applies(*rule);
          }))->serializer;
}

const DefaultSerializer* first_match(std::span<const DefaultSerializer> rules, const ClassNames& supertypes) {
  const auto found =
      std::ranges::find_if(rules, [&](const auto& rule) { return supertypes.contains(rule.supertype); });
  return found == rules.end() ? nullptr : &*found;
}

// Kryo.newDefaultSerializer, and chill's, which has any field serializer write synthetic fields.
SerializerChoice last_resort(const Plan& plan, const Registration& type, Rules rules) {
  if (is_scala_object(plan, type.name)) return {"chill.ObjectSerializer"};
  SerializerChoice choice{"FieldSerializer"};
  for (const DefaultRule& rule : rules) {
    if (rule.supertype.empty()) choice = rule.serializer;
  }
  choice.is_explicit = false;
  return choice;
}

SerializerChoice built_in_default(const Plan& plan, const Registration& type, const ClassNames& supertypes) {
  if (is_array(type.name)) {
    const Primitive* primitive = primitive_named(component_of(type.name));
    return {concat(primitive != nullptr ? primitive->title : "Object", "ArraySerializer")};
  }
  plan.classes().require(type.name);
  // Pekko adds its defaults before any class is registered, and asks first whether a class is a Scala object.
  const Framework& framework = plan.recipe().framework;
  const bool are_early = framework.preset == "pekko";
  if (are_early && is_scala_object(plan, type.name)) return {"chill.ObjectSerializer"};
  const DefaultSerializer* rule = are_early || type.wire_class == named_class
                                      ? first_match(framework.late_defaults, supertypes)
                                      : nullptr;
  if (rule == nullptr &&
      std::ranges::any_of(supertypes, [](auto& name) { return is_kryo_class(name, "KryoSerializable"); })) {
    return {"KryoSerializableSerializer"};
  }
  if (rule == nullptr) rule = first_match(plan.dialect().own_default_serializers, supertypes);
  if (rule == nullptr) rule = first_match(common_default_serializers, supertypes);
  return {std::string(rule != nullptr ? rule->serializer : "FieldSerializer")};
}

// `usual` is what the class gets without the job's rules, or empty if that is still to be found.
SerializerChoice default_serializer(const Plan& plan, const Registration& type, const ClassNames& supertypes,
                                    std::string_view usual) {
  const Rules rules = rules_for(plan, type);
  if (const SerializerChoice* added = added_default(plan, rules, supertypes)) return *added;
  SerializerChoice choice =
      usual.empty() ? built_in_default(plan, type, supertypes) : SerializerChoice{std::string(usual)};
  return choice.name == "FieldSerializer" ? last_resort(plan, type, rules) : choice;
}

// A table's row names the default that a class gets if the job has no rules.
bool is_settled(const Plan& plan, const Registration& type) {
  return type.serializer.custom || (!type.serializer.name.empty() && rules_for(plan, type).empty());
}

// In Kryo 4 the options of the default serializer are those of the Kryo, which reach every field serializer
// that it makes.
void require_known_config(const Plan& plan, const Registration& type, const SerializerChoice& annotated) {
  const auto has_options = [](const DefaultRule& rule) {
    return rule.supertype.empty() && rule.serializer.options;
  };
  if (plan.dialect().catalogue_prefix == kryo5_dialect.catalogue_prefix || type.wire_class != named_class ||
      !is_field_serializer(annotated.name) || std::ranges::none_of(plan.recipe().default_rules, has_options))
    return;
  throw Error(ErrorKind::unsupported,
              concat(type.name,
                     " names its serializer in @DefaultSerializer, and the Kryo has changed the options of "
                     "field serializers"),
              "Register the class in the job, so that its options are known.");
}

}  // namespace

SerializerChoice chosen_serializer(const Plan& plan, const Registration& type) {
  if (is_settled(plan, type)) return type.serializer;
  if (const ClassInfo* info = is_array(type.name) ? nullptr : plan.classes().find(type.name)) {
    if (std::optional<SerializerChoice> annotated = annotated_serializer(*info)) {
      require_known_config(plan, type, *annotated);
      return std::move(*annotated);
    }
  }
  return default_serializer(plan, type, known_supertypes(plan, type.name), type.serializer.name);
}

SerializerChoice presumed_serializer(const Plan& plan, const Registration& type, std::string_view usual) {
  if (is_settled(plan, type)) return type.serializer;
  ClassNames supertypes = known_supertypes(plan, type.name);
  if (usual == "EnumSerializer") supertypes.insert("java.lang.Enum");
  if (usual == "RecordSerializer") supertypes.insert("java.lang.Record");
  return default_serializer(plan, type, supertypes, usual);
}

}  // namespace kryopp::detail
