#include "profile/check.hpp"

#include <fmt/core.h>

#include <deque>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "profile/profile_json.hpp"
#include "profile/profile_wording.hpp"
#include "profile/profiler.hpp"
#include "profile/size_watch.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string exact_size(std::uint64_t bytes) { return count_text(bytes, "byte", "bytes"); }

bool is_on_classpath(const ClassLibrary& classes, std::string_view subject) {
  const auto find = [&](std::string_view name) {
    return is_valid_class_name(name) ? classes.find(name) : nullptr;
  };
  if (find(subject) != nullptr) return true;
  const std::size_t dot = subject.rfind('.');
  const ClassInfo* owner = find(subject.substr(0, dot));
  return owner != nullptr && std::ranges::count(owner->fields, subject.substr(dot + 1), &FieldInfo::name) > 0;
}

Verdict size_verdict(const SizeBudget& budget, const WatchedSizes& sizes, const Setup& setup) {
  const std::string rule = concat(budget.subject, " at most ", exact_size(budget.most_bytes), ": ");
  // A misspelt name must not pass.
  if (sizes.values == 0) {
    if (budget.subject == SizeBudget::whole_record ||
        is_on_classpath(Plan::of(setup).classes(), budget.subject))
      return {true, rule + "the input has none"};
    return {false,
            rule + "the input has no such class or CLASS.FIELD. If it need not, give the class's full name."};
  }
  if (sizes.too_large == 0)
    return {true,
            concat(rule, "the largest of ", count_text(sizes.values), " takes ", exact_size(sizes.largest))};
  const NamedBytes& field = sizes.heaviest_field;
  return {false,
          concat(rule, count_text(sizes.too_large), " of ", count_text(sizes.values),
                 " over. The largest takes ", exact_size(sizes.largest), ": ", place_text(sizes.place),
                 sizes.path.empty() ? "" : ", at ", sizes.path,
                 field.bytes > 0 ? concat(", with ", exact_size(field.bytes), " in ", field.name) : "")};
}

void add_registration_verdicts(std::vector<Verdict>& verdicts, const KryoNeeds& needs, const Setup& setup) {
  const std::string rule = "registration: ";
  const std::size_t earlier = verdicts.size();
  for (const auto& [name, uses] : needs.unregistered) {
    const bool is_listable = late_default_of(setup, name) == nullptr && !needs.hazards.contains(name);
    verdicts.push_back(
        {false,
         concat(rule, name, " is not registered: ", place_text(uses.place), ", at ", uses.path,
                is_listable ? "" : ". It needs a serializer with it: see kryopp profile --registrator")});
  }
  for (const auto& [name, hazard] : needs.hazards) {
    if (needs.unregistered.contains(name)) continue;
    const char* need = hazard.cure == Hazard::Cure::none ? " is unsafe under Kryo, as "
                                                         : " needs Kryo's JavaSerializer, or ";
    verdicts.push_back({false, concat(rule, name, need, hazard.reason)});
  }
  if (!needs.problem.empty()) {
    verdicts.push_back(
        {false, concat(rule, "what Kryo would make of some records is not known: ", needs.problem)});
  } else if (verdicts.size() == earlier) {
    verdicts.push_back({true, rule + "every class is registered"});
  }
}

Verdict growth_verdict(const Profile& before, const Profile& after, double most_percent, bool is_per_record) {
  const auto measure = [is_per_record](const Profile& profile, std::uint64_t bytes) {
    return ratio(bytes, is_per_record ? profile.records : 1);
  };
  const double was = measure(before, before.bytes);
  const double is = measure(after, after.bytes);
  const int digits = is_per_record ? 1 : 0;
  const std::string finding =
      fmt::format("{} at most {}% over {}: from {:.{}f} to {:.{}f}{}",
                  is_per_record ? "bytes a record" : "total bytes", most_percent, before.inputs.front(), was,
                  digits, is, digits, was > 0 ? fmt::format(", {:+.1f}%", 100 * (is / was - 1)) : "");
  if (100 * is <= (100 + most_percent) * was) return {true, finding};
  const auto growth = [&](const auto& path) {
    const auto old = before.paths.find(path.first);
    return measure(after, path.second.own.sum()) -
           (old == before.paths.end() ? 0 : measure(before, old->second.own.sum()));
  };
  const auto& grown = *std::ranges::max_element(after.paths, {}, growth);
  return {false, fmt::format("{}. {} grew most, by {:.{}f}.{}", finding, grown.first, growth(grown), digits,
                             after.largest.empty() ? ""
                                                   : concat(" The largest record takes ",
                                                            exact_size(after.largest.front().bytes), ": ",
                                                            place_text(after.largest.front().place)))};
}

}  // namespace

std::vector<Verdict> check_budgets(const Budgets& budgets, const RecordFiles& files, const Setup& setup,
                                   const WorkOptions& options) {
  const Profile baseline = budgets.baseline.empty() ? Profile() : load_profile(budgets.baseline);
  std::deque<SizeWatch> watches;
  ObserverMaker watch;
  if (!budgets.sizes.empty())
    watch = [&]() -> RecordObserver& { return watches.emplace_back(budgets.sizes); };
  const Profile profile = profile_inputs(files, inputs_of(files), setup, options, watch);
  if (profile.records == 0) {
    throw Error(ErrorKind::mismatch,
                concat(inputs_text(profile), " has no records, so no budget was checked"),
                "Give files that the job has written records to.");
  }

  std::vector<Verdict> verdicts;
  for (std::size_t budget = 0; budget < budgets.sizes.size(); ++budget) {
    WatchedSizes sizes;
    for (const SizeWatch& share : watches) sizes.add(share.results()[budget]);
    verdicts.push_back(size_verdict(budgets.sizes[budget], sizes, setup));
  }
  if (budgets.requires_registration) add_registration_verdicts(verdicts, profile.needs, setup);
  if (budgets.most_growth) verdicts.push_back(growth_verdict(baseline, profile, *budgets.most_growth, true));
  if (budgets.most_total_growth)
    verdicts.push_back(growth_verdict(baseline, profile, *budgets.most_total_growth, false));
  return verdicts;
}

}  // namespace kryopp::detail
