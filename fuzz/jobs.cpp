#include "jobs.hpp"

#include <array>
#include <optional>

#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "support.hpp"

namespace kryopp::fuzz {
namespace {

// Each begins with the calls that some streams of tests/data were written with.
void register_classes(SetupBuilder& builder, int choice, bool is_kryo5) {
  const auto add = [&](std::initializer_list<const char*> names, Serializer serializer) {
    for (const char* name : names) builder.add(std::string("com.example.") + name, serializer);
  };
  const auto add_compatible = [&](Serializer serializer) {
    add({"shop.Customer"}, serializer);
    builder.add("com.example.shop.Point", serializer, 40);
    add({"shop.Node", "shop.Drawing", "shop.Lists", "shop.Maps", "events.Click", "events.Session"},
        serializer);
  };
  switch (choice) {
    case 1: return add({"events.Click", "events.Session", "shop.Point", "shop.Node"}, Serializer::field);
    case 2: return add_compatible(Serializer::compatible);
    case 3: return add_compatible(is_kryo5 ? Serializer::compatible_chunked : Serializer::version);
    case 4: return add({"shop.TaggedUser"}, Serializer::tagged);
    case 5: return add({"shop.VersionedUser"}, Serializer::version);
    case 6: return add({"shop.Customer", "shop.Point", "shop.Node", "events.Click"}, Serializer::java);
    case 7:
      return add({"events.UserSession", "events.Event", "events.UserProfile", "events.RiskFeature"},
                 Serializer::compatible);
    default: return;
  }
}

using BuiltSetups = std::array<std::optional<Setup>, 256>;

const Setup& built(BuiltSetups& setups, Job job, const Limits& limits) {
  if (!setups[job.bits]) setups[job.bits] = job.builder().limits(limits).build();
  return *setups[job.bits];
}

}  // namespace

std::shared_ptr<const ClassSource> test_classes(std::string_view release) {
  const auto with_java = [](const char* name) {
    return classpath((test_data() / name).string() + ':' + (test_data() / "app-java.jar").string() + ':' +
                     (test_data() / "spark/app.jar").string());
  };
  static const auto older = with_java("app-2.12.jar"), newer = with_java("app-2.13.jar");
  return release == "3.5" ? older : newer;
}

SetupBuilder Job::builder() const {
  const int system = bits % 4;
  const std::string_view release = system == spark35 ? "3.5" : "4.1";
  SetupBuilder made = system == kryo4 ? kryopp::kryo4() : system == kryo5 ? kryopp::kryo5() : spark(release);
  register_classes(made, bits >> registrations_shift, system == kryo5);
  return made.classes(test_classes(release))
      .registration_required(false)
      .unsafe((bits & unsafe) != 0)
      .references((bits & references) != 0)
      .auto_reset((bits & never_reset) == 0);
}

const Setup& Job::tight() const {
  static BuiltSetups setups;
  return built(setups, *this, tight_limits);
}

const Setup& Job::roomy() const {
  static BuiltSetups setups;
  return built(setups, *this, roomy_limits);
}

}  // namespace kryopp::fuzz
