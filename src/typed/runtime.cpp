#include <kryopp/detail/typed/runtime.hpp>

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include <kryopp/detail/typed/path_guard.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string name_of(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : type.name();
}

const CustomLayout& custom_layout(const CodecState& state, const Registration& type,
                                  const std::type_info& cpp_type) {
  state.check_stack();
  const CustomLayout& custom = *type.serializer.custom;
  if (*custom.type == cpp_type) return custom;
  throw Error(ErrorKind::bad_setup,
              concat("the custom layout of ", type.name, " is for ", name_of(*custom.type), ", not for ",
                     name_of(cpp_type)),
              "Use one C++ type for the class, or a setup for each.");
}

}  // namespace

bool is_one_of(CodecState& state, const Registration& type, std::span<const ClassKey> classes) {
  return std::ranges::any_of(classes, [&](const ClassKey& key) { return &type == &state.bind(key); });
}

const Registration& class_of_constant(const CodecState& state, const Registration& enum_class,
                                      std::string_view body_class) {
  return state.plan.class_of_constant(enum_class, body_class);
}

void write_custom(Encoder<AnySettings>& encoder, const Registration& type, const std::type_info& cpp_type,
                  const void* value) {
  const CustomLayout& custom = custom_layout(encoder.state(), type, cpp_type);
  Encoder<Stepwise> stepwise(encoder);
  custom.write(stepwise, value);
  encoder.resume(stepwise);
  encoder.settle();
}

void read_custom(Decoder<AnySettings>& decoder, const Registration& type, const std::type_info& cpp_type,
                 void* value) {
  Decoder<Stepwise> stepwise(decoder);
  custom_layout(decoder.state(), type, cpp_type).read(stepwise, value);
  decoder.resume(stepwise);
}

// Without the memory for its path, an error goes on without it. NOLINTBEGIN(bugprone-empty-catch)
void note_failed_part(CodecState& state, const PartName& part) noexcept try {
  state.error_path.add_field(part.name, part.owner);
} catch (const std::bad_alloc&) {
}

void note_failed_element(CodecState& state, std::size_t index) noexcept try {
  state.error_path.add_element(index);
} catch (const std::bad_alloc&) {
}
// NOLINTEND(bugprone-empty-catch)

void fail_other_class(std::uint64_t offset, const Registration* found, std::string_view expected) {
  const std::string wanted = expected.empty() ? "one of its variant's classes" : concat("a ", expected);
  if (found == nullptr) {
    fail_at(offset, ErrorKind::mismatch, concat("found null where the C++ type needs ", wanted),
            "Make it a std::optional or a smart pointer, or give a variant a std::monostate.");
  }
  fail_at(offset, ErrorKind::mismatch,
          concat("found a ", excerpt(found->name), " where the C++ type needs ", wanted),
          concat("If the class can vary, use a std::variant or jvm::Subclasses. If it is final on the JVM, "
                 "describe it "
                 "with final_object. ",
                 check_the_setup));
}

void fail_not_null(std::uint64_t offset) {
  fail_at(offset, ErrorKind::mismatch, "found an object where the member is a std::monostate, which is null",
          "Give the member a type for it, or make it a kryopp::Opaque.");
}

void fail_repeated_key(std::uint64_t offset) {
  fail_at(offset, ErrorKind::mismatch, "two elements are one key to the C++ container, which would drop one",
          "Read them into a std::vector.");
}

void fail_malformed_tuple(std::uint64_t offset) {
  fail_at(offset, ErrorKind::damaged, "the generic field of a specialised tuple is not null",
          check_the_setup);
}

void fail_unlisted_constant(std::string_view enum_class, std::int64_t value) {
  throw Error(ErrorKind::bad_value,
              concat("the enum value ", value, " is not among the constants of ", enum_class),
              "List it in the enum's description.");
}

void fail_unlisted_id(std::uint64_t offset, std::string_view enumeration, std::int32_t id) {
  fail_at(offset, ErrorKind::mismatch, concat("the id ", id, " is not among the values of ", enumeration),
          "List it in kryopp::scala_enumeration.");
}

void fail_unlisted_subclass(std::string_view base_class, const std::type_info& actual) {
  throw Error(ErrorKind::bad_value, concat("a pointer to ", base_class, " points to a ", name_of(actual)),
              "List that class in the field's jvm::Subclasses<...>.");
}

void fail_unowned(const Registration& type) {
  throw Error(ErrorKind::mismatch,
              concat("only weak_ptrs point to a ", type.name, " of this record, so it would be lost"),
              "Hold it by a shared_ptr somewhere in the record, with reference tracking on.");
}

void fail_null_object(std::string_view class_name) {
  throw Error(ErrorKind::bad_value, concat("found no value where a ", class_name, " must be written"),
              "writeObject cannot write null: use a form with a class, or writeObjectOrNull.");
}

}  // namespace kryopp::detail
