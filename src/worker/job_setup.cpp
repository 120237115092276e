#include "worker/job_setup.hpp"

#include <algorithm>

#include <kryopp/spark.hpp>

#include "classfile/class_file.hpp"
#include "plan/class_table.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "worker/messages.hpp"
#include "worker/type_survey.hpp"

namespace kryopp::detail::worker {
namespace {

/// The classes that the task's own loader gives. Those of the JDK and Scala come from the built-in tables.
class ExecutorClasses final : public ClassSource {
 public:
  ExecutorClasses(Channel& channel, std::string_view scala_classes)
      : channel_(channel), scala_classes_(scala_classes) {}

  std::optional<ClassInfo> find(std::string_view name) const override {
    if (name.starts_with("java.") || find_in_class_table(scala_classes_, name)) return std::nullopt;
    FrameBuffer buffer;
    const Bytes file = channel_.ask(Frame::class_file, bytes_of(name), buffer);
    if (file.empty()) return std::nullopt;
    ClassInfo info = parse_class_file(file);
    if (info.name != name) fail_protocol(concat("it sent ", excerpt(info.name), " for ", excerpt(name)));
    return info;
  }

 private:
  Channel& channel_;
  std::string_view scala_classes_;
};

Hello hello_of(const Offer& offer) {
  TypeSurvey survey;
  for (const Operation& operation : offer.operations) {
    for (const TypeOutline& type : operation.types) survey.add(type);
  }
  for (const auto& slot : offer.broadcasts) survey.add(slot->type);
  // What a layout's steps hold is not in the outlines.
  Hello hello{survey.needs_references() || !offer.layouts.empty(), survey.classes()};
  for (const RegisterCall& layout : offer.layouts) hello.classes.insert(layout.class_name);
  return hello;
}

void apply_layouts(const Offer& offer, std::vector<RegisterCall>& registrations) {
  for (const RegisterCall& layout : offer.layouts) {
    const auto found = std::ranges::find(registrations, layout.class_name, &RegisterCall::class_name);
    if (found != registrations.end()) found->serializer = layout.serializer;
  }
}

}  // namespace

Setup agree_on_setup(const Offer& offer, Channel& channel) {
  FrameBuffer buffer;
  JobTable table = parse_job_table(channel.ask(Frame::hello, format_hello(hello_of(offer)), buffer));
  apply_layouts(offer, table.registrations);
  // The ids are the job's, so a release only has to bring the right Scala.
  SetupBuilder builder = spark(table.scala_version.starts_with("2.12") ? "3.5" : spark_releases().back());
  Recipe& recipe = BuilderAccess::recipe(builder);
  recipe.framework.calls_before.clear();
  recipe.framework.calls_after.clear();
  recipe.calls = std::move(table.registrations);
  return builder.classes(std::make_shared<ExecutorClasses>(channel, recipe.framework.class_tables.back()))
      .unsafe(table.unsafe)
      .references(table.references)
      .buffer({.max = largest_frame})
      .build();
}

void check_types(const Setup& setup, const std::vector<TypeOutline>& types) {
  TypeSurvey survey;
  for (const TypeOutline& type : types) survey.add(type);
  std::string listed;
  for (const std::string& line : differences(setup, survey.roots()))
    listed += concat(listed.empty() ? "" : " | ", line);
  if (listed.empty()) return;
  throw Error(ErrorKind::mismatch, concat("its types do not match the job's classes: ", listed),
              "Mend the descriptions, or let kryopp gen write them from the job's jar. A class with a "
              "hand-written serializer needs Worker::layout.");
}

}  // namespace kryopp::detail::worker
