#include "cli/warnings.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {

void warn(const std::string& message) {
  std::cerr << "kryopp: warning: " << detail::printable(message) << '\n';
}

void warn_if_misspelt(std::string_view setting_key) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"spark.kryo.classesToRegister", "spark.kryo.pool", "spark.kryo.referenceTracking",
       "spark.kryo.registrationRequired", "spark.kryo.registrator", "spark.kryo.unsafe",
       "spark.kryoserializer.buffer", "spark.kryoserializer.buffer.max"});
  const std::string lower = detail::lower_case(setting_key);
  if (!lower.starts_with("spark.kryo") && !lower.starts_with("spark.kyro")) return;
  if (setting_key.starts_with("spark.kryopp.") || std::ranges::find(keys, setting_key) != keys.end()) return;
  std::string known;
  for (const std::string_view key : keys) known += detail::concat(known.empty() ? "" : ", ", key);
  warn(detail::concat("Spark has no setting ", setting_key, ", so it has no effect. Its Kryo settings are ",
                      known, '.'));
}

void warn_of_missing_classes(const Setup& source, const Setup& target) {
  const detail::Plan& plan = detail::Plan::of(target);
  for (const detail::RegisterCall& call : plan.recipe().calls) {
    if (source.id_of(call.class_name) || plan.classes().finality(call.class_name)) continue;
    warn(detail::concat("the target registers ", call.class_name,
                        ", which is not on the classpath. Check its spelling."));
  }
}

void warn_of_unrecorded_classes(const Setup& setup) {
  const detail::Plan& plan = detail::Plan::of(setup);
  for (const detail::RegisterCall& call : plan.recipe().calls) {
    if (plan.classes().finality(call.class_name)) continue;
    warn(detail::concat(call.class_name, " is registered, but is not on the classpath. Check its spelling."));
  }
}

void warn_of_one_classpath(std::string_view old_file) {
  warn(detail::concat(old_file,
                      " describes no classes, so both setups get those of --classpath and no field can "
                      "differ. Save it with the old classpath to compare fields."));
}

}  // namespace kryopp::cli
