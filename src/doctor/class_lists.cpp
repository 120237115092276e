#include "doctor/class_lists.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <kryopp/spark.hpp>

#include "doctor/remedies.hpp"
#include "doctor/settings_rules.hpp"
#include "doctor/wording.hpp"
#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

// One for each Scala, since a log may name the classes of either.
const std::array<Setup, 2>& plain_sparks() {
  static const std::array setups{spark(spark_releases().back()).build(),
                                 spark(current_spark_releases().front()).build()};
  return setups;
}

const Setup& setup_for(const Job& job) {
  return job.setup != nullptr && system_of(*job.plan) == System::spark ? *job.setup : plain_sparks().front();
}

std::string lost_serializer(const std::string& name) {
  for (const Setup& setup : plain_sparks()) {
    if (const std::string_view lost = serializer_lost_by_listing(setup, name); !lost.empty())
      return std::string(lost);
  }
  return {};
}

std::vector<std::string> own_classes(const Job& job) {
  std::vector<std::string> names = job.settings.list(key::classes);
  std::ranges::transform(names, names.begin(), respelt_class);
  return names;
}

}  // namespace

RegistrationList safe_list(const Job& job, const std::vector<std::string>& classes) {
  std::vector<std::string> valid = classes;
  std::erase_if(valid, [](const std::string& name) { return !is_valid_class_name(name); });
  RegistrationList list = registration_list(setup_for(job), valid);
  std::vector<std::string> added(list.listed.begin() + static_cast<std::ptrdiff_t>(list.own_count),
                                 list.listed.end());
  list.listed.resize(list.own_count);
  if (job.settings.find(key::classes) != nullptr) list.listed = own_classes(job);
  list.own_count = list.listed.size();
  // The setup may be of another release than the job's, which registers fewer classes by itself.
  const Plan& plan = Plan::of(setup_for(job));
  for (const std::string& name : valid) {
    if (!job.knows_ids && plan.find_registered(name) != nullptr) added.push_back(name);
  }
  ClassNames seen(list.listed.begin(), list.listed.end());
  for (std::string& name : added) {
    if (!seen.insert(name).second) continue;
    // The setting would come before the default serializers and the ids of a registrator.
    if (std::string lost = lost_serializer(name); !lost.empty() || job.has_unknown_registrator) {
      list.in_registrator.push_back({std::move(name), std::move(lost)});
    } else {
      list.listed.push_back(std::move(name));
    }
  }
  while (std::ranges::count(job.settings.registrators(), list.registrator_name) > 0)
    list.registrator_name += '2';
  return list;
}

std::vector<std::string> missing_arrays(const Job& job, const std::string& record_class) {
  if (!is_valid_class_name(record_class)) return {};
  std::vector<std::string> names = array_classes(setup_for(job), record_class);
  std::erase_if(names, [&](const std::string& name) {
    return Plan::of(setup_for(job)).find_registered(name) != nullptr;
  });
  return names;
}

void check_listed_classes(const Job& job, Findings& findings) {
  if (job.has_unknown_registrator) return;  // It may give the serializers back.
  std::vector<std::string> names = own_classes(job);
  std::erase_if(names, [](const std::string& name) {
    return !is_valid_class_name(name) || !name.starts_with("scala.");
  });
  if (names.empty()) return;
  SetupBuilder builder = spark(spark_releases().back());
  for (const std::string& name : names) builder.add(name);
  const std::vector<std::string> harmed =
      registration_list(job.setup != nullptr ? setup_for(job) : builder.build(), {}).harmed;
  if (harmed.empty()) return;
  Finding& finding = findings.emplace_back(
      Finding{.rule = "settings.loses-serializer",
              .severity = Severity::warning,
              .message = concat(key::classes, " takes chill's serializer from ", listed(harmed),
                                ". A copy then no longer equals its original, so a comparison or a match can "
                                "fail with no error."),
              .fix = "Give the serializer back.",
              .place = job.settings.place_of(key::classes),
              .class_name = harmed.front()});
  RegistrationList list;
  for (const std::string& name : harmed) list.in_registrator.push_back({name, lost_serializer(name)});
  Remedies(job, {.owner = System::spark}).add_registrator(list, finding);
}

}  // namespace kryopp::detail::doctor
