#include "plan/field_layout.hpp"

#include <algorithm>
#include <charconv>

#include "plan/field_steps.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

/// A member of one of Kryo's annotations; 0 if it is left at its default, nothing without the annotation.
std::optional<std::int32_t> annotated_number(const FieldInfo& field, std::string_view annotation,
                                             std::string_view member) {
  const Annotation* found = find_kryo_annotation(field.annotations, annotation);
  if (found == nullptr) return std::nullopt;
  std::int32_t number = 0;
  if (const auto text = found->members.find(member); text != found->members.end()) {
    std::from_chars(text->second.data(), text->second.data() + text->second.size(), number);
  }
  return number;
}

Step constant(std::int32_t number) { return {.op = Op::constant, .number = number}; }

std::vector<Step> in_chunks(Step step) {
  return {{.op = Op::open_chunks}, std::move(step), {.op = Op::close_chunks}};
}

// Kryo 5 gives every field its class, so that a reader can pass over one that it does not know.
Step with_class(Step step) {
  step.op = step.op == Op::number ? Op::boxed : Op::object;
  step.slot = Slot::any;
  step.may_narrow = false;
  return step;
}

class FieldLayoutMaker {
 public:
  FieldLayoutMaker(const Plan& plan, const Registration& type, FieldOptions options)
      : dialect_(plan.dialect()), type_(type) {
    const std::vector<const ClassInfo*> lineage = plan.classes().lineage(type.name);
    if (lineage.front()->superclass == "java.lang.Record") require_records(dialect_, type.name);
    fields_ = serialized_fields(plan, lineage, options);
    layout_.is_by_field = true;
    if (options.with_generics) layout_.parameters = type_parameters_of(lineage);
  }

  Layout plain() {
    for (SerializedField& field : fields_) layout_.head.push_back(std::move(field.step));
    return std::move(layout_);
  }

  Layout compatible(bool is_chunked) {
    layout_.scheme = FieldScheme::by_name;
    layout_.head = {{.op = Op::field_names}};
    const auto row_of = [&](Step step) {
      if (dialect_.compatible_fields_have_classes) step = with_class(std::move(step));
      return is_chunked ? in_chunks(std::move(step)) : std::vector{std::move(step)};
    };
    for (SerializedField& field : fields_)
      add({.name = field.info->name, .row = row_of(std::move(field.step))}, true);
    layout_.unknown_field = row_of({.op = Op::object});
    if (is_chunked)
      layout_.unknown_field[1] = {
          .op = Op::skip_chunks, .count = static_cast<std::uint8_t>(dialect_.compatible_fields_have_classes)};
    return std::move(layout_);
  }

  Layout tagged() {
    const auto tag_of = [](const SerializedField& field) {
      return annotated_number(*field.info, "Tag", "value");
    };
    const auto is_current = [](const SerializedField& field) {
      return std::ranges::count(field.info->annotations, "java.lang.Deprecated", &Annotation::type) == 0;
    };
    std::erase_if(fields_, [&](const SerializedField& field) { return !tag_of(field); });
    if (dialect_.orders_fields_by_tag) std::ranges::stable_sort(fields_, {}, tag_of);
    begin_counted(FieldScheme::by_tag, static_cast<std::int32_t>(std::ranges::count_if(fields_, is_current)));
    for (SerializedField& field : fields_) {
      const std::int32_t tag = *tag_of(field);
      if (std::ranges::count(layout_.fields, tag, &EvolvingField::number) > 0) {
        throw Error(ErrorKind::bad_setup, concat("two fields of ", type_.name, " have the tag ", tag),
                    "Give each its own.");
      }
      if (is_current(field)) layout_.head.push_back(constant(tag));
      const bool is_annexed = annotated_number(*field.info, "Tag", "annexed") == 1;
      add({field.info->name, tag, is_annexed ? in_chunks(field.step) : std::vector{field.step}},
          is_current(field));
    }
    return std::move(layout_);
  }

  Layout versioned() {
    const auto since = [](const SerializedField& field) {
      return annotated_number(*field.info, "Since", "value").value_or(0);
    };
    std::int32_t version = 0;
    for (const SerializedField& field : fields_) version = std::max(version, since(field));
    begin_counted(FieldScheme::by_version, version);
    for (SerializedField& field : fields_) add({field.info->name, since(field), {field.step}}, true);
    return std::move(layout_);
  }

 private:
  // Kryo 5 adds one to the number that these two begin with, to keep 0 for null.
  void begin_counted(FieldScheme scheme, std::int32_t number) {
    layout_.scheme = scheme;
    if (dialect_.field_serializers_say_null) layout_.traits.null_form = NullForm::zero;
    layout_.head = {constant(number)};
    layout_.head.back().count = dialect_.field_serializers_say_null ? 1 : 0;
  }

  void add(EvolvingField field, bool is_current) {
    field.part = is_current ? part_count_++ : EvolvingField::removed;
    if (is_current) layout_.head.insert(layout_.head.end(), field.row.begin(), field.row.end());
    layout_.fields.push_back(std::move(field));
  }

  const Dialect& dialect_;
  const Registration& type_;
  std::vector<SerializedField> fields_;
  Layout layout_;
  std::size_t part_count_ = 0;
};

}  // namespace

std::optional<Layout> field_layout(const Plan& plan, const Registration& type, std::string_view serializer) {
  const Dialect& dialect = plan.dialect();
  const auto maker = [&](bool with_synthetic = false) {
    return FieldLayoutMaker(plan, type, {with_synthetic, dialect.reads_generics});
  };
  if (serializer == "FieldSerializer")
    return maker(plan.recipe().framework.knows_scala && !type.serializer.is_explicit).plain();
  if (serializer == "RecordSerializer") return FieldLayoutMaker(plan, type, {}).plain();
  if (serializer == "CompatibleFieldSerializer")
    return maker().compatible(!dialect.compatible_fields_have_classes);
  if (serializer == "CompatibleFieldSerializer with chunks") return maker().compatible(true);
  if (serializer == "TaggedFieldSerializer") return maker().tagged();
  if (serializer == "VersionFieldSerializer") return maker().versioned();
  return std::nullopt;
}

}  // namespace kryopp::detail
