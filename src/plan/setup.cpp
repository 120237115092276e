#include <kryopp/setup.hpp>

#include <algorithm>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "plan/serializer_names.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using detail::concat;

std::string jvm_name_of(Serializer serializer) {
  return std::string(
      std::ranges::find(detail::serializer_names, serializer, &detail::SerializerName::serializer)->jvm_name);
}

void check(const detail::RegisterCall& call, const detail::Dialect& dialect) {
  const std::string_view name = detail::unboxed_name(detail::checked_class_name(call.class_name));
  const auto built_in =
      std::ranges::find(dialect.built_in_classes, name, &detail::DefaultSerializer::supertype);
  if (call.replaces && built_in != dialect.built_in_classes.end() &&
      built_in->serializer != call.serializer.name) {
    throw Error(ErrorKind::bad_setup,
                concat("kryopp cannot give ", name, " another serializer than Kryo's own"),
                "Register it without one.");
  }
  if (call.id && (*call.id < 0 || *call.id > detail::highest_id)) {
    throw Error(ErrorKind::bad_setup, concat("id ", *call.id, " of ", call.class_name, " is out of range"),
                "Use an id from 0 to 2147483645.");
  }
}

SetupBuilder plain_kryo(const detail::Dialect& dialect) {
  detail::Recipe recipe;
  recipe.dialect = &dialect;
  recipe.references = dialect.references_by_default;
  recipe.registration_required = dialect.requires_registration_by_default;
  return detail::builder_of(std::move(recipe));
}

}  // namespace

WireFormat Setup::format() const noexcept { return plan_->format(); }
bool Setup::references() const noexcept { return plan_->recipe().references; }
bool Setup::auto_reset() const noexcept { return plan_->recipe().auto_reset; }
bool Setup::registration_required() const noexcept { return plan_->recipe().registration_required; }
BufferSizes Setup::buffer() const noexcept { return plan_->recipe().buffer; }
bool Setup::prefers_java() const noexcept { return plan_->recipe().prefers_java; }
Limits Setup::limits() const noexcept { return plan_->recipe().limits; }

std::optional<std::int32_t> Setup::id_of(std::string_view class_name) const {
  const detail::Registration* type = plan_->find_registered(class_name);
  if (type == nullptr) return std::nullopt;
  return static_cast<std::int32_t>(type->wire_class - detail::first_class_id);
}

std::optional<std::string_view> Setup::class_with_id(std::int32_t id) const {
  const detail::Registration* type = plan_->find_by_id(id);
  if (type == nullptr) return std::nullopt;
  return type->name;
}

SetupBuilder::SetupBuilder(const Setup& setup) : recipe_(detail::Plan::of(setup).recipe()) {}

SetupBuilder& SetupBuilder::add_call(detail::RegisterCall call) {
  recipe_.calls.push_back(std::move(call));
  recipe_.missing_registrator.clear();
  return *this;
}

SetupBuilder& SetupBuilder::add(std::string_view class_name, std::optional<std::int32_t> id) {
  return add_call({.class_name = std::string(class_name), .id = id});
}

SetupBuilder& SetupBuilder::add(std::string_view class_name, Serializer serializer,
                                std::optional<std::int32_t> id) {
  return add_call({.class_name = std::string(class_name),
                   .id = id,
                   .serializer = {.name = jvm_name_of(serializer), .is_explicit = true},
                   .replaces = true});
}

SetupBuilder& SetupBuilder::unsafe(bool on) {
  recipe_.unsafe = on;
  return *this;
}

SetupBuilder& SetupBuilder::references(bool on) {
  recipe_.references = on;
  return *this;
}

SetupBuilder& SetupBuilder::auto_reset(bool on) {
  recipe_.auto_reset = on;
  return *this;
}

SetupBuilder& SetupBuilder::registration_required(bool on) {
  recipe_.registration_required = on;
  return *this;
}

SetupBuilder& SetupBuilder::buffer(BufferSizes sizes) {
  recipe_.buffer = sizes;
  return *this;
}

SetupBuilder& SetupBuilder::limits(const Limits& limits) {
  recipe_.limits = limits;
  return *this;
}

SetupBuilder& SetupBuilder::classes(std::shared_ptr<const ClassSource> source) {
  recipe_.classes = std::move(source);
  return *this;
}

Setup SetupBuilder::build() const {
  for (const detail::RegisterCall& call : recipe_.calls) check(call, *recipe_.dialect);
  if (recipe_.fast_output && recipe_.dialect != &detail::kryo4_dialect)
    throw Error(ErrorKind::bad_setup, "only Kryo 4 has a FastOutput",
                "Leave that option out, or name Kryo 4.");
  if (!recipe_.missing_registrator.empty()) {
    throw Error(
        ErrorKind::bad_setup,
        concat("the settings name the registrator ", recipe_.missing_registrator,
               ", and every later id depends on its calls"),
        "Follow it with run_registrators, or repeat its calls in order with SetupBuilder::registrator. If it "
        "registers nothing, set spark.kryo.registrator to nothing.");
  }
  return Setup(std::make_shared<const detail::Plan>(recipe_));
}

SetupBuilder kryo4() { return plain_kryo(detail::kryo4_dialect); }
SetupBuilder kryo5() { return plain_kryo(detail::kryo5_dialect); }

}  // namespace kryopp
