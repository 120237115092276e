#include "typed/described_layouts.hpp"

#include <string>
#include <vector>

#include "plan/field_layout.hpp"
#include "plan/linker.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// The field as a class file would have it, so that one maker of layouts serves both codecs.
FieldInfo annotated(const DescribedField& field) {
  const FieldMarks& marks = field.marks;
  FieldInfo info;
  info.name = field.path.name;
  info.annotations.push_back({"kryo.Since", {{"value", concat(marks.since)}}});
  if (marks.tag) {
    info.annotations.push_back(
        {"kryo.Tag", {{"value", concat(*marks.tag)}, {"annexed", marks.is_annexed ? "1" : "0"}}});
  }
  if (marks.is_deprecated) info.annotations.push_back({"java.lang.Deprecated", {}});
  return info;
}

}  // namespace

const Layout& DescribedLayouts::of(const Registration& type, const DescribedClass& described) {
  const std::pair key(&type, &described);
  auto found = layouts_.find(key);
  if (found == layouts_.end()) found = layouts_.emplace(key, make(type, described)).first;
  return found->second;
}

Layout DescribedLayouts::make(const Registration& type, const DescribedClass& described) const {
  std::vector<FieldInfo> infos;
  infos.reserve(described.fields.size());
  std::vector<SerializedField> fields;
  for (const DescribedField& field : described.fields) {
    const auto index = static_cast<std::uint32_t>(fields.size());
    fields.push_back({&infos.emplace_back(annotated(field)),
                      std::string(field.path.name),
                      {.op = Op::object, .slot = field.slots.under(state_), .member = index}});
  }
  const SerializerChoice serializer = expected_serializer(state_.plan, type, "FieldSerializer");
  Layout layout = layout_of_fields(state_.plan, type, serializer, fields).value();
  if (layout.scheme == FieldScheme::by_tag && layout.fields.empty() && !fields.empty()) {
    throw Error(ErrorKind::bad_setup,
                concat(type.name, " has the tagged serializer, but its description gives no field a tag"),
                "Repeat each @Tag of the class, as in field<\"id\", &User::id>.tag(1).");
  }
  return layout;
}

}  // namespace kryopp::detail
