#include "doctor/log_findings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <kryopp/classpath.hpp>

#include "analysis/figures.hpp"
#include "doctor/class_walk.hpp"
#include "doctor/log_advice.hpp"
#include "doctor/settings_rules.hpp"
#include "doctor/wording.hpp"
#include "model/class_names.hpp"
#include "spark/byte_size.hpp"
#include "spark/setting_values.hpp"
#include "wire/message.hpp"
#include "wire/split.hpp"

namespace kryopp::detail::doctor {
namespace {

std::string detail_of(const Failure& failure, std::size_t index) {
  return index < failure.details.size() ? failure.details[index] : "";
}

std::string field_text(const TracedField& field) { return concat(field.owner, '.', field.name); }

// In one pass, since a detail may itself hold braces.
std::string filled(std::string_view text, const Advice& advice, const Failure& failure) {
  std::string result(take_until(text, '{'));
  while (!text.empty()) {
    const std::string_view name = take_until(text, '}');
    if (name == "1") result += detail_of(failure, 0).empty() ? advice.no_detail : failure.details.front();
    if (name == "2") result += detail_of(failure, 1);
    if (name == "cause") result += failure.cause;
    if (name == "field")
      result += failure.path.empty() ? "the field that holds it" : field_text(failure.field);
    if (name == "outer field")
      result += failure.path.empty() ? "its largest part" : field_text(failure.outer_field);
    result += take_until(text, '{');
  }
  return result;
}

bool is_other_kryo(const Failure& failure, const Job& job) {
  const bool is_plain = job.plan != nullptr && job.plan->recipe().framework.spark_release.empty();
  return failure.owner == KryoOwner::other || (failure.owner == KryoOwner::unknown && is_plain);
}

/// A finding in the making. The methods adapt one rule's advice to what is known of the job.
struct Explanation {
  const Failure& failure;
  const Job& job;
  Finding finding;
  bool is_spark;
  bool is_ruled_out = false;

  void overflow() {
    if (!is_spark) return;
    if (failure.value) return measured_overflow(*failure.value);
    const bool streams_results = !job.settings.release.empty() && !is_before(job.settings.release, 3, 5);
    if (failure.rule == "log.overflow" && failure.owner == KryoOwner::unknown && !streams_results)
      finding.message +=
          " Before Spark 3.5 it may be a task's whole result instead, which more partitions do shrink.";
    finding.message +=
        concat(" The add-on ", insight_registrator, " would name the value and the size that fits.");
    if (job.settings.size(key::buffer_max, mebibyte) != 2047 * mebibyte) return;
    finding.fix.erase(finding.fix.find("Or raise"));
    finding.fix += "The limit is at 2047m already, and cannot be raised.";
    finding.paste.clear();
  }

  void measured_overflow(const MeasuredValue& value) {
    finding.class_name = binary_name(value.class_name);
    finding.message = concat(failure.rule == "log.overflow" ? "One " : "A task's result of class ",
                             value.class_name, " takes ", value.path.empty() ? "over " : "",
                             size_text(value.bytes), ", which is past ", key::buffer_max, '.');
    if (value.path.empty()) return;
    finding.message +=
        concat(" Its heaviest path is ", value.path, ", with ", size_text(value.path_bytes), '.');
    finding.fix.erase(finding.fix.find("Or raise"));
    replace_all(finding.fix, "its largest part", value.path);
    finding.paste.clear();
    if (value.fitting_mebibytes == 0) {
      finding.fix += "No limit is large enough for it.";
      return;
    }
    finding.fix +=
        "Or raise the limit before the SparkContext exists. It reserves nothing, and values that the job has "
        "not reached may need more, up to 2047m. This fits those in the log:";
    finding.paste = {conf_option(key::buffer_max, concat(value.fitting_mebibytes, 'm'))};
  }

  void buffer_too_big() {
    finding.paste = {conf_option(key::buffer_max, "2047m")};
    if (detail_of(failure, 0) == key::buffer) finding.paste.push_back(conf_option(key::buffer, "64k"));
  }

  void result_too_big() {
    const std::string amount = detail_of(failure, 0);
    const std::string whole = concat(amount.substr(0, amount.find('.')), detail_of(failure, 1).substr(0, 1));
    const std::uint64_t limit = parse_byte_size(whole, 1).value_or(1024 * mebibyte) / mebibyte;
    finding.paste = {
        conf_option("spark.driver.maxResultSize", concat(std::max<std::uint64_t>(1024, 4 * limit), 'm'))};
  }

  void ship(std::string_view jar) {
    std::vector<std::string> jars = job.settings.list("spark.jars");
    jars.emplace_back(jar);
    finding.fix = "The name is right. Ship its jar, after any that --jars has already:";
    finding.paste = {"--jars " + shell_word(joined(jars, ","))};
  }

  void missing_class() {
    const std::string& name = failure.details.front();
    if (name == insight_registrator) {
      finding.message = concat(name, ", which is kryopp's add-on, cannot be loaded on that JVM.");
      return ship("kryopp-spark.jar");
    }
    std::string right = respelt_class(name);
    if (right == name) right = job.plan != nullptr ? nested_spelling(*job.plan, name) : "";
    if (!right.empty()) {
      finding.fix = concat("Write ", right, ", as Class.getName() does.");
      finding.paste.clear();
      return;
    }
    if (job.class_path.empty() || is_array(name)) return;
    for (std::string_view rest = job.class_path; !rest.empty();) {
      const std::string_view entry = take_until(rest, ':');
      if (!classpath(entry)->find(name)) continue;
      if (!is_spark || !entry.ends_with(".jar")) {
        finding.message += concat(" It is in ", entry, '.');
        return;
      }
      return ship(entry);
    }
    finding.message += " It is not on the given classpath either.";
  }

  void unknown_id() {
    if (failure.ids.size() > 1) {
      const std::vector<std::string> ids(failure.ids.begin(), failure.ids.end());
      finding.message += concat(" Among the ids are ", listed(ids), '.');
    }
    const std::string& digits = failure.details.front();
    std::int32_t id = -1;
    std::from_chars(digits.data(), digits.data() + digits.size(), id);
    const Registration* type = job.knows_ids ? job.plan->find_by_id(id) : nullptr;
    if (type != nullptr) {
      finding.message += concat(" In the given setup, id ", id, " stands for ", type->name,
                                ": if that is the writer's setup, the reader lacks this registration.");
      if (finding.class_name.empty()) finding.class_name = type->name;
    } else if (job.knows_ids) {
      finding.message += concat(" The given setup has no such id either; its highest is ",
                                job.plan->by_id().rbegin()->first, '.');
    }
    if (type == nullptr && (id == '{' - 2 || id == '"' - 2)) {
      finding.message += concat(" This id is how Kryo reads the character ", static_cast<char>(id + 2),
                                ", so the bytes may be JSON from another codec.");
    }
  }

  void record() { finding.paste = {register_call(failure.details.front(), java_serializer_call)}; }

  void closed_module() {
    if (is_spark)
      finding.paste =
          job.settings.java_options(concat("--add-opens=", joined(failure.details, "/"), "=ALL-UNNAMED"));
  }

  void null_after_reading() {
    const std::string& field = failure.details.back();
    finding.class_name = failure.details.front();
    finding.field = field;
    is_ruled_out = job.has_all_settings && job.settings.uses_java();
    if (!field.empty()) finding.message += concat(" What was null is ", field, '.');
    if (finding.class_name.empty()) {
      finding.fix.back() = '.';
      return;
    }
    finding.paste = {register_call(finding.class_name, java_serializer_call)};
    const ClassInfo* info = job.plan != nullptr ? job.plan->classes().find(finding.class_name) : nullptr;
    if (info == nullptr) return;
    const auto found = std::ranges::find(info->fields, field, &FieldInfo::name);
    if (found == info->fields.end()) return;
    is_ruled_out |= (found->modifiers & modifier::is_transient) == 0;
    finding.message += " That field is transient.";
  }

  void recursion() {
    const std::optional<bool> tracks = job.settings.flag(key::references);
    if (!is_spark || (!tracks && !job.has_all_settings)) return;
    if (tracks.value_or(true)) {
      finding.message += " Reference tracking is on, so it is no cycle.";
      finding.fix = "Flatten the chain, or give threads a larger stack:";
      finding.paste = job.settings.java_options("-Xss16m");
    } else {
      finding.fix =
          "Reference tracking is off, so turn it on. If that fails too, flatten the chain or raise -Xss:";
    }
  }

  void changed_while_written() {
    const auto is_loader = [](const TracedField& field) { return contains(field.owner, "ClassLoader"); };
    if (std::ranges::none_of(failure.path, is_loader)) return;
    finding.message =
        "A field reaches a class loader, through some live client or configuration, and Kryo tried "
        "to write that while it was loading classes.";
    finding.fix = concat("Mark ", field_text(failure.field), " transient, and rebuild it where it is used.");
  }
};

using Adaptation = std::pair<std::string_view, void (Explanation::*)()>;

constexpr auto adaptations = std::to_array<Adaptation>({
    {"log.overflow", &Explanation::overflow},
    {"log.overflow-result", &Explanation::overflow},
    {"log.buffer-too-big", &Explanation::buffer_too_big},
    {"log.result-too-big", &Explanation::result_too_big},
    {"log.registrator-missing", &Explanation::missing_class},
    {"log.class-not-found", &Explanation::missing_class},
    {"log.unknown-id", &Explanation::unknown_id},
    {"log.record", &Explanation::record},
    {"log.closed-module", &Explanation::closed_module},
    {"log.null-after-reading", &Explanation::null_after_reading},
    {"log.recursion", &Explanation::recursion},
    {"log.changed-while-written", &Explanation::changed_while_written},
});

Finding plain_finding(const Failure& failure, bool is_spark) {
  const Advice& advice = advice_for(failure.rule);
  const bool has_other_fix = !is_spark && !advice.other_fix.empty();
  Finding finding{.rule = failure.rule,
                  .severity = advice.severity,
                  .message = filled(advice.cause, advice, failure),
                  .fix = filled(has_other_fix ? advice.other_fix : advice.fix, advice, failure),
                  .place = failure.place,
                  .class_name = failure.field.owner,
                  .field = failure.field.name,
                  .count = failure.count(),
                  .reports = failure.reports};
  if (!advice.other_code.empty() && (has_other_fix || advice.other_fix.empty())) {
    finding.paste = {filled(advice.other_code, advice, failure)};
  } else if (!advice.setting.empty() && !has_other_fix) {
    finding.paste = {concat("--conf ", advice.setting)};
  }
  if (advice.subject == Subject::named_class && !failure.details.empty()) {
    finding.class_name = binary_name(failure.details.front());
    finding.field.clear();
  }
  return finding;
}

void add_whereabouts(const Failure& failure, bool is_spark, std::string& message) {
  if (!message.ends_with('.')) message += '.';
  if (!failure.path.empty()) {
    const std::string outer = field_text(failure.outer_field);
    message += " The trace leads";
    if (outer != field_text(failure.field)) message += concat(" through ", outer);
    message += concat(" to ", field_text(failure.field));
    if (failure.path.front().owner != failure.field.owner)
      message += concat(", and within it to ", field_text(failure.path.front()));
    if (is_library_class(failure.field.owner)) message += ", and names no class of the application";
    message += '.';
  }
  if (!failure.frame.empty()) message += concat(" The application's nearest frame is ", failure.frame, '.');
  if (!is_spark && failure.owner == KryoOwner::other && !advice_for(failure.rule).other_fix.empty())
    message += " This Kryo is not Spark's own, so no spark.kryo setting reaches it.";
  if (failure.is_remainder) message += " The count includes further failures of this kind, too many to list.";
}

void explain(const Failure& failure, const Job& job, Findings& findings) {
  const bool is_spark = !is_other_kryo(failure, job);
  Explanation explanation{failure, job, plain_finding(failure, is_spark), is_spark};
  const auto* adaptation = std::ranges::find(adaptations, failure.rule, &Adaptation::first);
  if (adaptation != adaptations.end()) (explanation.*adaptation->second)();
  add_whereabouts(failure, is_spark, explanation.finding.message);
  if (!explanation.is_ruled_out) findings.push_back(std::move(explanation.finding));
}

void explain_unregistered(const std::vector<Failure>& failures, std::string_view rule, bool is_spark,
                          const Job& job, Findings& findings) {
  std::optional<Failure> all;
  std::vector<std::string> names;
  std::vector<std::string> mentions;
  for (const Failure& failure : failures) {
    if (failure.rule != rule || is_other_kryo(failure, job) == is_spark) continue;
    all ? all->add_counts(failure) : void(all = failure);
    all->is_remainder |= failure.is_remainder;
    names.push_back(binary_name(failure.details.front()));
    mentions.push_back(failure.details.front());
    if (!failure.path.empty()) mentions.back() += concat(" (in ", field_text(failure.field), ')');
  }
  if (!all) return;
  all->details = {listed(mentions)};
  all->path.clear();
  Finding& finding = findings.emplace_back(plain_finding(*all, is_spark));
  finding.class_name = names.front();
  if (std::ranges::any_of(names, is_array))
    finding.message += " An array is a class apart from its elements.";
  if (job.plan != nullptr) {
    std::vector<std::string> roots = names;
    for (const RegisterCall& call : job.plan->recipe().calls) roots.push_back(call.class_name);
    const std::vector<MetClass> classes = classes_met(*job.plan, roots);
    std::vector<std::string> next;
    for (const MetClass* met : unregistered_among(*job.plan, classes)) {
      if (!met->holder.empty()) next.push_back(met->name);
    }
    if (!next.empty()) finding.message += concat(" Fields will need ", listed(next), " next.");
    names.insert(names.end(), next.begin(), next.end());
  }
  add_whereabouts(*all, is_spark, finding.message);
  paste_registrations(job, is_spark, names, finding);
}

}  // namespace

void explain_failures(const std::vector<Failure>& failures, const Job& job, Findings& findings) {
  for (const std::string_view rule : registration_rules) {
    for (const bool is_spark : {true, false}) explain_unregistered(failures, rule, is_spark, job, findings);
  }
  for (const Failure& failure : failures) {
    if (std::ranges::count(registration_rules, failure.rule) == 0) explain(failure, job, findings);
  }
}

std::vector<std::string> unregistered_classes(const std::vector<Failure>& failures) {
  std::vector<std::string> names;
  for (const Failure& failure : failures) {
    if (failure.rule == "log.not-registered") names.push_back(binary_name(failure.details.front()));
  }
  return names;
}

}  // namespace kryopp::detail::doctor
