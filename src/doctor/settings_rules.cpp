#include "doctor/settings_rules.hpp"

#include <algorithm>
#include <array>

#include "doctor/pattern.hpp"
#include "doctor/secrets.hpp"
#include "doctor/spark_keys.hpp"
#include "doctor/trace.hpp"
#include "doctor/wording.hpp"
#include "model/class_names.hpp"
#include "report/figures.hpp"
#include "spark/byte_size.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr std::uint64_t buffer_limit = 2048 * mebibyte;

struct SizeKey {
  std::string_view key;
  std::uint64_t unit;  ///< Of a bare number.
  std::string_view usual;
};

constexpr auto size_keys = std::to_array<SizeKey>({
    {key::buffer, kibibyte, "64k"},
    {key::buffer_max, mebibyte, "64m"},
    {"spark.broadcast.blockSize", kibibyte, "4m"},
    {"spark.shuffle.file.buffer", kibibyte, "32k"},
    {"spark.reducer.maxSizeInFlight", mebibyte, "48m"},
    {key::executor_overhead, mebibyte, "1g"},
    {"spark.driver.maxResultSize", 1, "1g"},
    {"spark.memory.offHeap.size", 1, "1g"},
});

constexpr auto flag_keys = std::to_array<std::string_view>(
    {key::registration_required, key::references, "spark.kryo.unsafe", "spark.kryo.pool",
     "spark.rdd.compress", "spark.shuffle.compress", "spark.broadcast.compress"});

// What someone meant by `1.5g`, `64 MiB` or `128m # note`.
std::optional<std::uint64_t> meant_size(std::string_view text, std::uint64_t unit) {
  static const Pattern loose(R"((?i)^["']?(\d{1,9})(?:[.,](\d{1,3})|()) *([kmgt]?))");
  const auto parts = loose.groups(text);
  if (!parts) return std::nullopt;
  const std::uint64_t thousandths = std::stoull(parts->at(0) + (parts->at(1) + "000").substr(0, 3));
  const std::optional<std::uint64_t> scaled = parse_byte_size(concat(thousandths, parts->at(2)), unit);
  return scaled ? std::optional(*scaled / 1000) : std::nullopt;
}

class SettingsRules {
 public:
  SettingsRules(const JobSettings& settings, SettingsScope scope, Findings& findings)
      : settings_(settings), scope_(scope), findings_(findings) {}

  void check() {
    check_keys();
    for (const SizeKey& size : size_keys) check_size(size);
    check_memory(key::executor_memory);
    check_memory("spark.driver.memory");
    for (const std::string_view key : flag_keys) check_flag(key);
    check_serializer();
    check_add_on();
    check_class_names(key::classes);
    check_class_names(key::registrator);
    check_buffers();
    check_registration();
  }

 private:
  Finding& add(std::string_view rule, Severity severity, std::string_view key, std::string message,
               std::string fix, std::vector<std::string> paste = {}) {
    return findings_.emplace_back(Finding{rule, severity, std::move(message), std::move(fix),
                                          std::move(paste), settings_.place_of(key)});
  }

  std::string quoted(std::string_view key) const { return quotation(settings_.as_given(key)); }

  // Spark fills in `${env:NAME}` and the like when it reads a value.
  bool is_literal(std::string_view key) const {
    return settings_.find(key) != nullptr && !settings_.is_hidden(key) &&
           !contains(settings_.text(key), "${");
  }

  // Under its right key a value takes effect, so it must be one that Spark accepts.
  std::vector<std::string> respelt_setting(std::string_view key, std::string_view right_key) const {
    JobSettings respelt;
    respelt.set(std::string(right_key), *settings_.find(key));
    Findings found;
    check_settings(respelt, {.is_complete = false}, found);
    const auto refusal = std::ranges::find(found, Severity::error, &Finding::severity);
    return refusal == found.end() ? std::vector{conf_option(right_key, settings_.text(key))} : refusal->paste;
  }

  void check_keys() {
    constexpr int most_searches = 200;
    static const SparkKeys keys_of_any_release("");
    const SparkKeys keys = settings_.release.empty() ? keys_of_any_release : SparkKeys(settings_.release);
    int searches = 0;
    for (const auto& [key, setting] : settings_.entries()) {
      if (keys.has(key) || is_free_key(key)) continue;
      if (keys_of_any_release.has(key)) {
        if (!scope_.is_hand_written) continue;
        add("settings.other-release", Severity::warning, key,
            concat("Spark ", major_minor(settings_.release), " has no setting ", key,
                   " and ignores it. Another release has it."),
            "Remove it, unless the same settings serve that release too.");
      } else if (++searches <= most_searches) {
        check_unknown_key(keys, key);
      } else if (searches == most_searches + 1) {
        add("settings.unknown-key", Severity::info, key,
            concat("Over ", most_searches, " keys are not Spark's, and from ", excerpt(key),
                   " on their spelling is not checked."),
            "Check Spark's own settings in a file of their own.");
      }
    }
  }

  void check_unknown_key(const SparkKeys& keys, const std::string& key) {
    const SparkKeys::Nearest nearest = keys.nearest(key);
    const std::string lower = lower_case(key);
    const bool is_about_kryo = lower.starts_with("spark.kryo") || contains(lower, "kyro") ||
                               lower.starts_with("spark.serializer") || lower.starts_with("kryo") ||
                               lower == "spark.closure.serializer";
    const bool is_sure = nearest.is_slip || is_about_kryo;
    if (!is_sure && !(scope_.is_hand_written && keys.has_family_of(key))) return;
    // The value of another setting may be a secret, and may not suit the nearest.
    const bool may_paste = nearest.is_slip && (is_about_kryo || nearest.key == key::serializer) &&
                           !settings_.is_hidden(key) && !has_secret(settings_.as_given(key));
    const auto paste = may_paste ? respelt_setting(key, nearest.key) : std::vector<std::string>();
    add("settings.unknown-key", is_sure ? Severity::warning : Severity::info, key,
        concat(nearest.key.starts_with("spark.kryopp.") ? "The add-on" : "Spark", " has no setting ",
               quotation(key), ", and ignores it without a word",
               is_sure ? "." : ", unless a vendor's build or a plugin reads it."),
        nearest.is_slip ? concat("Spell it ", nearest.key, paste.empty() ? '.' : ':')
                        : concat(is_sure ? "Remove it." : "Remove it if none does.",
                                 " The nearest real one is ", nearest.key, '.'),
        paste);
  }

  void check_size(const SizeKey& size) {
    const std::string_view key = size.key;
    if (!is_literal(key)) return;
    const bool is_buffer = key == key::buffer || key == key::buffer_max;
    const std::string_view text = settings_.text(key);
    // With no release named, the settings must suit them all.
    const std::string_view line = settings_.release.empty() ? "3.5" : major_minor(settings_.release);
    const std::optional<std::uint64_t> bytes =
        takes_size(line, text) ? settings_.size(key, size.unit) : std::nullopt;
    const bool is_bare = text.find_first_not_of("0123456789") == std::string_view::npos;
    const auto as_option = [&](std::string_view value) {
      const std::string& option = settings_.find(key)->option;
      return option.empty() ? conf_option(key, value) : concat(option, ' ', value);
    };
    const auto setting = [&](std::uint64_t meant) {
      return as_option(size_setting(is_buffer ? std::min(meant, buffer_limit - mebibyte) : meant));
    };
    if (!bytes) {
      if (key == "spark.driver.maxResultSize" && text.starts_with('-')) return;  // No limit.
      const std::optional<std::uint64_t> meant = meant_size(text, size.unit);
      add("settings.bad-size", Severity::error, key, concat("Spark refuses the size in ", quoted(key), '.'),
          "Write a whole number and a suffix, with no space, fraction, quotes or comment:",
          {meant ? setting(*meant) : as_option(size.usual)});
    } else if (is_bare && size.unit > 1 &&
               *bytes / size.unit >= (size.unit == kibibyte ? 16 * kibibyte : mebibyte)) {
      add("settings.size-unit", is_buffer && *bytes >= buffer_limit ? Severity::error : Severity::warning,
          key,
          concat(quoted(key), " means ", size_text(*bytes), ", as a bare number here counts ",
                 size.unit == kibibyte ? "KiB" : "MiB", is_buffer ? ". It must be under 2048 MiB." : "."),
          "If you meant bytes:", {setting(*bytes / size.unit)});
    } else if (is_buffer && *bytes >= buffer_limit) {
      add("settings.buffer-too-big", Severity::error, key,
          concat(quoted(key),
                 " is not under 2048 MiB, so a job that uses Kryo does not start, whatever its memory."),
          key == key::buffer ? "Leave the first size small, as the buffer grows on demand:"
                             : "Use 2047m at most:",
          {key == key::buffer ? conf_option(key, size.usual) : setting(*bytes)});
    } else if (is_buffer && *bytes < size.unit) {
      add("settings.size-unit", Severity::warning, key,
          concat(quoted(key), " counts as 0, since Spark rounds it down to whole ",
                 size.unit == kibibyte ? "KiB." : "MiB."),
          "Use a larger size, such as the default:", {conf_option(key, size.usual)});
    } else if (is_bare && size.unit == 1 && *bytes > 0 && *bytes < mebibyte) {
      add("settings.size-unit", Severity::warning, key,
          concat(quoted(key), " means ", size_text(*bytes), ", as a bare number here counts bytes."),
          "If you meant MiB:", {setting(*bytes * mebibyte)});
    }
  }

  // A bare number is not judged, as its unit differs between cluster managers.
  void check_memory(std::string_view key) {
    if (settings_.find(key) != nullptr &&
        settings_.text(key).find_first_not_of("0123456789") != std::string_view::npos)
      check_size({key, mebibyte, "1g"});
  }

  void check_flag(std::string_view key) {
    if (!is_literal(key) || settings_.flag(key)) return;
    add("settings.bad-flag", Severity::error, key, concat("Spark refuses ", quoted(key), '.'),
        "Write true or false, with no quotes or comment.");
  }

  void check_serializer() {
    static const Pattern kryo_of_spark(
        R"((?i)^["']?(?:org\.apache\.spark\.(?:serializer\.)?|com\.esotericsoftware\.kryo\.)?k[ry]{2}o(?:serializer)?\b)");
    const std::string_view name = settings_.text(key::serializer);
    const bool is_meant = kryo_of_spark.is_in(name) || is_slip_of(name, spark_kryo_serializer);
    if (name == spark_kryo_serializer || !is_meant) return;
    add("settings.serializer-name", Severity::error, key::serializer,
        concat(quoted(key::serializer), " names no serializer, so the job does not start."),
        "Spell it in full, with no quotes or comment:",
        {conf_option(key::serializer, spark_kryo_serializer)});
  }

  void check_add_on() {
    const std::string_view key =
        settings_.text(key::serializer).starts_with("kryopp.") ? key::serializer : "spark.shuffle.manager";
    const std::string_view master = settings_.text("spark.master");
    if (!scope_.is_complete || !settings_.text(key).starts_with("kryopp.") || master.empty()) return;
    const bool is_local = master == "local" || master.starts_with("local[");
    const std::string_view path = is_local ? "spark.driver.extraClassPath" : "spark.executor.extraClassPath";
    if (!settings_.text(path).empty() || (is_local && contains(settings_.text("spark.jars"), "kryopp")))
      return;
    add("settings.add-on-missing", Severity::warning, key,
        concat(quoted(key), " needs kryopp-spark.jar, and ", path,
               " is not set. Unless the jar is among Spark's own, ",
               is_local ? "the job starts only under kryopp run." : "each executor dies as it starts."),
        concat("Put the jar's path in ", path, is_local ? "." : ", as --jars is too late for executors."));
  }

  void check_class_names(std::string_view key) {
    if (!is_literal(key)) return;
    std::vector<std::string> names = settings_.list(key);
    std::vector<std::string> wrong;
    for (std::string& name : names) {
      std::string right = respelt_class(name);
      if (right != name || !is_valid_class_name(name)) wrong.push_back(quotation(std::exchange(name, right)));
    }
    if (wrong.empty()) return;
    Finding& finding = add("settings.class-spelling", Severity::error, key,
                           concat("Spark cannot load ", listed(wrong), " in ", key, '.'),
                           "Part the names with commas, and spell each as Class.getName() does");
    finding.class_name = wrong.front();
    if (std::ranges::all_of(names, is_valid_class_name))
      finding.paste = {conf_option(key, joined(names, ","))};
    finding.fix += finding.paste.empty() ? '.' : ':';
  }

  void check_buffers() {
    const std::uint64_t first = settings_.size(key::buffer, kibibyte).value_or(64 * kibibyte);
    const std::uint64_t most = settings_.size(key::buffer_max, mebibyte).value_or(64 * mebibyte);
    if (first >= buffer_limit || most >= buffer_limit) return;
    if (first > most && first >= mebibyte &&
        (scope_.is_complete || settings_.find(key::buffer_max) != nullptr)) {
      add("settings.buffer-above-max", Severity::warning, key::buffer,
          concat(
              quoted(key::buffer), " is above spark.kryoserializer.buffer.max (", size_text(most),
              "). Spark accepts that, allocates it whole for each serializer, and makes it the real limit."),
          "Leave the first size small, and raise the limit, which reserves nothing:",
          {conf_option(key::buffer, "64k"),
           conf_option(key::buffer_max, size_setting(mebibytes_to_hold(first) * mebibyte))});
    }
    const std::optional<std::uint64_t> given_heap = settings_.size(key::executor_memory, mebibyte);
    if (!given_heap && !scope_.is_complete) return;
    const std::uint64_t heap = given_heap.value_or(1024 * mebibyte);
    const std::uint64_t tasks = std::max<std::uint64_t>(
        1, settings_.number("spark.executor.cores").value_or(1) /
               std::max<std::uint64_t>(1, settings_.number("spark.task.cpus").value_or(1)));
    const std::string executor = concat(" of an executor with ", size_text(heap), " and ",
                                        count_text(tasks, "task", "tasks"), " at a time");
    if (first * tasks >= heap / 10 && first > mebibyte) {
      add("settings.buffer-memory", Severity::warning, key::buffer,
          concat(quoted(key::buffer), " is allocated whole, so it takes at least ", size_text(first * tasks),
                 executor, '.'),
          "Leave it small, as it grows on demand:", {conf_option(key::buffer, "64k")});
    } else if (given_heap && settings_.find(key::buffer_max) != nullptr && most * tasks > heap / 2) {
      add("settings.buffer-max-memory", Severity::info, key::buffer_max,
          concat(quoted(key::buffer_max), " reserves nothing, but values of that size would take ",
                 size_text(most * tasks), executor, ", and as much again for their copies."),
          "If values really get that large, raise spark.executor.memory or lower spark.executor.cores.");
    }
  }

  void check_registration() {
    if (!scope_.is_complete || !scope_.may_serialize) return;
    const std::array asking{key::classes, key::registrator, key::registration_required};
    const auto* asks = std::ranges::find_if(asking, [&](std::string_view key) {
      if (key == key::registrator) return !settings_.registrators().empty();
      return !settings_.text(key).empty() && settings_.flag(key).value_or(true);
    });
    if (settings_.uses_java() && asks != asking.end()) {
      add("settings.kryo-not-chosen", Severity::warning, *asks,
          concat(*asks,
                 " is set, but spark.serializer is Java's, as by default. Kryo then serves only "
                 "Encoders.kryo and data of primitives and strings."),
          "Choose Kryo, unless the job's code does:", {conf_option(key::serializer, spark_kryo_serializer)});
    } else if (!settings_.uses_java() && settings_.find(key::registration_required) == nullptr) {
      add("settings.registration-not-required", Severity::info, key::serializer,
          "Registration is not required, so a class that is left out goes by its whole name in every record, "
          "and nothing says so.",
          "kryopp profile lists such classes from a job's files. Or have a test run fail on them:",
          {conf_option(key::registration_required, "true")});
    }
  }

  const JobSettings& settings_;
  SettingsScope scope_;
  Findings& findings_;
};

}  // namespace

void check_settings(const JobSettings& settings, SettingsScope scope, Findings& findings) {
  SettingsRules(settings, scope, findings).check();
}

std::string respelt_class(std::string_view item) {
  static const Pattern wrapped(R"(^["'](.*)["']$|^["'](.*)$|^(.*)["']$|^classOf\[(.*)\]$|^(.*)\.class$)");
  static const Pattern scala_array(R"(^Array\[(.*)\]$)");
  constexpr int deepest = 4;
  std::string name(item);
  for (int layer = 0; layer < deepest; ++layer) {
    if (const auto inner = wrapped.groups(name)) name = inner->front();
  }
  std::string brackets;
  for (int layer = 0; layer < deepest; ++layer) {
    const auto element = scala_array.groups(name);
    if (!element) break;
    name = element->front();
    brackets += "[]";
  }
  name += brackets;
  if (name.starts_with('[') && contains(name, "[L") && !name.ends_with(';')) name += ';';
  return name.ends_with("[]") ? binary_name(name) : name;
}

}  // namespace kryopp::detail::doctor
