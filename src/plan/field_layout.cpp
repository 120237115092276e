#include "plan/field_layout.hpp"

#include <algorithm>

#include "plan/annotations.hpp"
#include "plan/field_steps.hpp"
#include "plan/initial_fields.hpp"
#include "plan/kryo4_generics.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

Step constant(std::int32_t number) { return {.op = Op::constant, .constant = number}; }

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

/// How the compatible and tagged serializers wrap a field, so that a reader can pass over it.
struct FieldWrapping {
  bool has_class;
  bool is_chunked;

  std::vector<Step> row_of(Step step) const {
    if (has_class) step = with_class(std::move(step));
    return is_chunked ? in_chunks(std::move(step)) : std::vector{std::move(step)};
  }

  std::vector<Step> row_of_unknown() const {
    if (is_chunked) return in_chunks({.op = Op::skip_chunks, .has_class = has_class});
    return has_class ? row_of({.op = Op::object}) : std::vector<Step>();
  }
};

std::int32_t version_of(const SerializedField& field) {
  return annotated_number(*field.info, "Since", "value").value_or(0);
}

class FieldLayoutMaker {
 public:
  FieldLayoutMaker(const Plan& plan, const Registration& type, FieldOptions options,
                   const SerializerOptions& settings)
      : dialect_(plan.dialect()),
        type_(type),
        settings_(settings),
        initial_(std::in_place, plan, type.name),
        lineage_(plan.classes().lineage(type.name)) {
    if (lineage_.front()->superclass == "java.lang.Record") require_records(dialect_, type.name);
    take(serialized_fields(plan, lineage_, options, settings));
    layout_.is_by_field = true;
    if (options.with_generics) layout_.parameters = type_parameters_of(lineage_);
    const auto depends = [](const SerializedField& field) {
      return field.step.generic && has_variable(*field.step.generic);
    };
    layout_.parameters.are_kept = !dialect_.reads_generics && std::ranges::any_of(fields_, depends);
  }

  FieldLayoutMaker(const Dialect& dialect, const Registration& type, std::vector<SerializedField> fields,
                   const SerializerOptions& settings)
      : dialect_(dialect), type_(type), settings_(settings) {
    take(std::move(fields));
  }

  Layout plain() {
    for (SerializedField& field : fields_) layout_.head.push_back(std::move(field.step));
    return std::move(layout_);
  }

  Layout compatible(bool is_chunked) {
    const FieldWrapping wrapping{
        .has_class = settings_.read_unknown_data.value_or(dialect_.compatible_fields_have_classes),
        .is_chunked = settings_.chunked_encoding.value_or(is_chunked)};
    layout_.scheme = FieldScheme::by_name;
    layout_.head = {{.op = Op::field_names, .type = &type_}};
    for (SerializedField& field : fields_)
      add({.name = field.wire_name, .row = wrapping.row_of(std::move(field.step))}, *field.info, true);
    layout_.unknown_field = wrapping.row_of_unknown();
    return std::move(layout_);
  }

  Layout tagged() {
    const auto tag_of = [](const SerializedField& field) {
      return annotated_number(*field.info, "Tag", "value");
    };
    const auto is_current = [](const SerializedField& field) { return !is_deprecated(*field.info); };
    const FieldWrapping wrapping{.has_class = settings_.read_unknown_data.value_or(false),
                                 .is_chunked = settings_.chunked_encoding.value_or(false)};
    constexpr FieldWrapping annexed{.has_class = false, .is_chunked = true};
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
      add({field.wire_name, tag, (is_annexed ? annexed : wrapping).row_of(field.step)}, *field.info,
          is_current(field));
    }
    layout_.unknown_field =
        (settings_.skip_unknown_tags.value_or(false) ? annexed : wrapping).row_of_unknown();
    return std::move(layout_);
  }

  Layout versioned() {
    begin_counted(FieldScheme::by_version, version_);
    for (SerializedField& field : fields_)
      add({field.wire_name, version_of(field), {field.step}}, *field.info, true);
    return std::move(layout_);
  }

 private:
  void take(std::vector<SerializedField> fields) {
    fields_ = std::move(fields);
    // Removing a field does not take the version back.
    for (const SerializedField& field : fields_) version_ = std::max(version_, version_of(field));
    std::erase_if(fields_, [](const SerializedField& field) { return field.is_removed; });
  }

  // Kryo 5 adds one to the number that these two begin with, to keep 0 for null.
  void begin_counted(FieldScheme scheme, std::int32_t number) {
    layout_.scheme = scheme;
    if (dialect_.field_serializers_say_null) layout_.traits.null_form = NullForm::zero;
    layout_.head = {constant(number)};
    layout_.head.back().bias = dialect_.field_serializers_say_null ? 1 : 0;
  }

  void add(EvolvingField field, const FieldInfo& info, bool is_current) {
    if (is_current) {
      field.part = part_count_++;
      layout_.head.insert(layout_.head.end(), field.row.begin(), field.row.end());
      if (std::optional<InitialField> initial = initial_ ? initial_->of(info, field.part) : std::nullopt)
        layout_.initial_fields.push_back(std::move(*initial));
    }
    layout_.fields.push_back(std::move(field));
  }

  const Dialect& dialect_;
  const Registration& type_;
  const SerializerOptions& settings_;
  // These two are empty for a class that C++ describes.
  std::optional<InitialFields> initial_;
  std::vector<const ClassInfo*> lineage_;
  std::vector<SerializedField> fields_;
  std::int32_t version_ = 0;
  Layout layout_;
  std::size_t part_count_ = 0;
};

// `maker()` is called only for a serializer that writes fields.
std::optional<Layout> layout_under(const Dialect& dialect, std::string_view name, auto maker) {
  if (name == "FieldSerializer") return maker().plain();
  if (name == "CompatibleFieldSerializer") return maker().compatible(!dialect.compatible_fields_have_classes);
  if (name == "CompatibleFieldSerializer with chunks") return maker().compatible(true);
  if (name == "TaggedFieldSerializer") return maker().tagged();
  if (name == "VersionFieldSerializer") return maker().versioned();
  return std::nullopt;
}

bool leaves_fields_as_they_are(const SerializerOptions& settings) {
  return settings.fields_can_be_null.value_or(true) && !settings.fixed_field_types.value_or(false) &&
         !settings.serialize_transient.value_or(false) && !settings.extended_field_names.value_or(false) &&
         settings.variable_length_encoding.value_or(true) && !settings.bare_strings.value_or(false) &&
         settings.fields.empty();
}

}  // namespace

std::optional<Layout> field_layout(const Plan& plan, const Registration& type,
                                   const SerializerChoice& serializer) {
  const Dialect& dialect = plan.dialect();
  const std::string& name = serializer.name;
  const SerializerOptions& settings = options_of(serializer);
  const FieldOptions options{
      .with_synthetic = (plan.recipe().framework.knows_scala && !serializer.is_explicit) ||
                        !settings.ignore_synthetic_fields.value_or(true),
      .with_transient = settings.serialize_transient.value_or(false) &&
                        (name == "FieldSerializer" || !dialect.writes_transient_fields_last),
      // Kryo 4's tagged serializer has a config of its own.
      .with_generics =
          plan.optimizes_generics() && (dialect.reads_generics || name != "TaggedFieldSerializer"),
      .with_variables = name == "FieldSerializer" && !serializer.options};
  if (name == "RecordSerializer")
    return FieldLayoutMaker(plan, type, {.with_annotations = false}, settings).plain();
  return layout_under(dialect, name, [&] { return FieldLayoutMaker(plan, type, options, settings); });
}

std::optional<Layout> layout_of_fields(const Plan& plan, const Registration& type,
                                       const SerializerChoice& serializer,
                                       std::vector<SerializedField> fields) {
  const SerializerOptions& settings = options_of(serializer);
  if (!leaves_fields_as_they_are(settings)) return std::nullopt;
  for (const std::string& name : settings.removed_fields) {
    const auto found = std::ranges::find(fields, name, &SerializedField::wire_name);
    if (found != fields.end()) found->is_removed = true;
  }
  std::optional<Layout> layout = layout_under(plan.dialect(), serializer.name, [&] {
    return FieldLayoutMaker(plan.dialect(), type, std::move(fields), settings);
  });
  if (layout) layout->form.class_name = type.name;
  return layout;
}

}  // namespace kryopp::detail
