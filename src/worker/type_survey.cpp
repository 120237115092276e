#include "worker/type_survey.hpp"

namespace kryopp::detail::worker {

void TypeSurvey::add(const TypeOutline& type) {
  needs_references_ |= type.has_identity;
  has_view_ |= type.is_view;
  if (!type.class_name.empty()) classes_.emplace(type.class_name);
  for (const TypeOutline& argument : type.arguments) add(argument);
  for (const TypeOutline& choice : type.choices) add(choice);
  if (type.described == nullptr) return;
  if (open_.empty()) roots_.push_back(type.described);
  add_class(type.described);
}

void TypeSurvey::add_class(Outliner outliner) {
  needs_references_ |= open_.contains(outliner);
  if (!seen_.insert(outliner).second) return;
  open_.insert(outliner);
  const DescriptionOutline outline = outliner();
  if (outline.base != nullptr) add_class(outline.base);
  for (const FieldOutline& field : outline.fields) add(field.type);
  open_.erase(outliner);
}

}  // namespace kryopp::detail::worker
