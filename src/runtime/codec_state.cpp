#include <kryopp/detail/runtime/codec_state.hpp>

#include <utility>

#include "model/class_names.hpp"
#include "plan/field_layout.hpp"
#include "plan/linker.hpp"
#include "plan/plan.hpp"
#include "runtime/mirrored_serializer.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

void check_serializer(const Plan& plan, const Registration& type, std::string_view mirrored) {
  if (type.serializer.custom) return plan.leave_rolled(type, object_traits);
  if (mirrored.empty() && !type.serializer.options) return;
  if (mirrored == "RecordSerializer") require_records(plan.dialect(), type.name);
  const bool has_fields = mirrored == any_field_serializer;
  const bool is_library_class = type.name.starts_with("scala.") || type.name.starts_with("java.");
  const SerializerChoice choice =
      expected_serializer(plan, type, has_fields || is_library_class ? "FieldSerializer" : mirrored);
  const std::string actual = concat(choice.name, choice.options ? " as a setup file describes it" : "");
  if (has_fields && actual == "FieldSerializer") return;
  if (has_fields) {
    if (const auto layout = layout_of_fields(plan, type, choice, {}))
      return plan.leave_rolled(type, layout->traits);
  }
  for (std::string_view words = mirrored; !words.empty();) {
    const std::string_view name = take_until(words, ' ');
    if (actual == name || actual == concat(plan.dialect().catalogue_prefix, name)) return;
  }
  std::string advice = "Give its registration a custom layout, or use the dynamic API.";
  if (mirrored.starts_with("chill.")) {
    advice =
        plan.recipe().framework.knows_scala
            ? "A job that registers it does so before chill can. Take it out of the job's registrations, "
              "or use the dynamic API."
            : "Scala's classes need a setup from kryopp::spark().";
  }
  throw Error(ErrorKind::unsupported,
              concat("the C++ type stands for ", type.name, " as ", mirrored,
                     " writes it, but this setup uses ", actual),
              advice);
}

namespace {

ShortHead short_head_of(const ClassKey& key, const Registration& type) {
  if (!type.has_one_byte_id() || !type.is_unrolled) return {};
  return {&key, static_cast<std::uint16_t>(type.wire_class | new_object_mark << 8)};
}

}  // namespace

CodecState::CodecState(Setup shared_setup)
    : setup(std::move(shared_setup)),
      plan(Plan::of(setup)),
      limits(setup.limits()),
      references(setup.references()),
      auto_reset(setup.auto_reset()),
      tracks_enums(plan.dialect().tracks_enums),
      has_kryo5_containers(plan.dialect().reads_generics),
      has_scala_2_12(plan.recipe().framework.scala_version == "2.12"),
      string_class(plan.registration("java.lang.String")) {}

const Registration& CodecState::bind_slowly(const ClassKey& key) {
  Binding* free = nullptr;
  for (std::size_t probe = 0; probe < bindings_.size() && free == nullptr; ++probe) {
    Binding& binding = bindings_[(key.cache_index + probe) % bindings_.size()];
    if (binding.key == &key) return *binding.registration;
    if (binding.key == nullptr) free = &binding;
  }
  const bool renamed = !key.old_scala_name.empty() && has_scala_2_12;
  const Registration& type = plan.registration(checked_class_name(renamed ? key.old_scala_name : key.name));
  check_serializer(plan, type, key.serializer);
  // A full cache forgets a class, which is then looked up again.
  Binding& taken = free != nullptr ? *free : bindings_[key.cache_index];
  taken = {&key, &type, short_head_of(key, type)};
  return type;
}

void CodecState::fail_refused(const Registration& type) const {
  if (type.wire_class != named_class) {
    const auto id = static_cast<std::int32_t>(type.wire_class - first_class_id);
    throw Error(ErrorKind::bad_setup,
                concat(type.name, " has lost its id ", id, " to ", plan.find_by_id(id)->name,
                       ", so its bytes would be read as that class"),
                "Give the later registration an id that is free.");
  }
  throw Error(
      ErrorKind::not_registered, concat("class is not registered: ", type.name),
      plan.recipe().framework.spark_release.empty()
          ? "Register it, on the JVM and here alike, or turn registration_required off."
          : concat(
                "Add ", type.name,
                " to spark.kryo.classesToRegister or to the registrator, on the JVM and here alike, or turn "
                "registrationRequired off."));
}

void CodecState::fail_too_deep() const {
  throw Error(ErrorKind::limit,
              concat("objects are nested too deep for ", limits.stack_bytes, " bytes of call stack"),
              "Raise Limits::stack_bytes on a thread that has the room, or use the dynamic API.");
}

}  // namespace kryopp::detail
