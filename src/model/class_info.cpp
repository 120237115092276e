#include "model/class_info.hpp"

#include <algorithm>

namespace kryopp::detail {

bool is_kryo_class(std::string_view class_name, std::string_view simple_name) {
  return class_name.find("kryo") != std::string_view::npos &&
         class_name.substr(class_name.find_last_of(".$") + 1) == simple_name;
}

const Annotation* find_kryo_annotation(const std::vector<Annotation>& annotations,
                                       std::string_view simple_name) {
  const auto found = std::ranges::find_if(
      annotations, [&](const Annotation& annotation) { return is_kryo_class(annotation.type, simple_name); });
  return found == annotations.end() ? nullptr : &*found;
}

bool is_deprecated(const FieldInfo& field) {
  return std::ranges::count(field.annotations, "java.lang.Deprecated", &Annotation::type) > 0;
}

}  // namespace kryopp::detail
