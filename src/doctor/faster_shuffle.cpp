#include "doctor/faster_shuffle.hpp"

#include <set>

#include "doctor/pattern.hpp"
#include "doctor/secrets.hpp"
#include "doctor/wording.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr std::string_view manager_key = "spark.shuffle.manager";
constexpr std::string_view add_on_serializer = "kryopp.spark.KryoSerializer";
constexpr std::uint64_t many_records = 1'000'000;
// Stored. In larger records the time goes into copying bytes.
constexpr std::uint64_t small_record = 512;
// A stage that takes longer for each record spends its time in the job's own code.
constexpr std::uint64_t slowest_micros_for_record = 50;

// Another manager, such as a remote shuffle service's, or a job's own serializer must stay.
bool can_take_add_on(const JobSettings& settings) {
  const std::string manager = lower_case(settings.text(manager_key));
  const std::string_view serializer = settings.text(key::serializer);
  return !settings.release.empty() && !is_before(settings.release, 3, 5) &&
         is_before(settings.release, 4, 4) &&
         (manager.empty() || manager == "sort" || manager == "tungsten-sort") &&
         (settings.uses_java() || serializer == spark_kryo_serializer || serializer == add_on_serializer) &&
         settings.flag("spark.kryo.pool") != false;
}

// A setting replaces the job's own, so it is given only where that can be repeated in full.
void add_class_path(const JobSettings& settings, std::string_view key, std::string_view jar,
                    Finding& finding) {
  const std::string_view own = settings.text(key);
  if (contains(own, "kryopp-spark")) return;
  if (settings.is_hidden(key) || has_secret(own)) {
    finding.fix = concat("Append ", jar, " to ", key, ". ", finding.fix);
  } else {
    finding.paste.push_back(conf_option(key, concat(own, own.empty() ? "" : ":", jar)));
    if (!own.empty() && contains(key, "driver"))
      finding.message += concat(" Take --driver-class-path out of the command, as it wins over ", key, '.');
  }
}

}  // namespace

bool combines_first(const Consumer& consumer) {
  static const Pattern operations(R"(^(?:(?:reduce|combine|aggregate|fold|count)By|distinct|tree))");
  return operations.is_in(consumer.operation);
}

std::optional<Finding> faster_shuffle(const Run& run, std::string_view add_on) {
  const JobSettings& settings = run.settings;
  if (!run.has_settings || !can_take_add_on(settings)) return std::nullopt;
  std::vector<std::string> writers;
  std::set<std::uint64_t> affected;
  std::uint64_t records = 0;
  for (const auto& [id, stage] : run.stages) {
    std::uint64_t written = 0;
    for (const Task& task : stage.tasks) written += task.records_written;
    if (stage.shuffle() != Content::objects || !stage.consumer || combines_first(*stage.consumer) ||
        written == 0 || stage.costs.shuffle_bytes / written > small_record)
      continue;
    records += written;
    writers.push_back(concat(id));
    affected.insert({id, stage.consumer->stage});
  }
  std::uint64_t time = 0;
  for (const auto& [id, stage] : run.stages) time += affected.contains(id) ? stage.costs.task_time : 0;
  if (records < many_records || time < run.total().task_time / 3 ||
      time * 1000 / records > slowest_micros_for_record)
    return std::nullopt;

  const bool is_local = settings.text("spark.master").starts_with("local");
  Finding finding{
      faster_shuffle_rule,
      Severity::info,
      concat("The shuffles of ", writers.size() == 1 ? "stage " : "stages ", listed(writers), " move ",
             count_text(records), " small records. Writing and reading them takes up to ",
             share_text(time, run.total().task_time),
             " of the task time, and the add-on's serializer and shuffle do that faster, with no change to "
             "the job."),
      concat(
          is_local ? ""
                   : "Put kryopp-spark.jar at this path on the driver and on every node, or in their image; "
                     "--jars is too late for executors. ",
          settings.uses_java() ? "This makes it a Kryo job, which kryopp run can try on its records first. "
                               : "",
          "Then set:"),
      {conf_option(key::serializer, add_on_serializer),
       conf_option(manager_key, "kryopp.spark.ShuffleManager")}};
  add_class_path(settings, "spark.driver.extraClassPath", add_on, finding);
  if (!is_local || settings.text("spark.master").starts_with("local-cluster"))
    add_class_path(settings, "spark.executor.extraClassPath", add_on, finding);
  return finding;
}

}  // namespace kryopp::detail::doctor
