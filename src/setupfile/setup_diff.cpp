#include "setupfile/setup_diff.hpp"

#include <algorithm>

#include "setupfile/class_json.hpp"
#include "setupfile/layout_diff.hpp"
#include "setupfile/reach.hpp"
#include "setupfile/serializer_json.hpp"
#include "setupfile/setup_report.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

/// What a setup knows of how a class is written.
struct Known {
  Known(const Plan& plan, const std::string& name)
      : serializer(serializer_text(plan, plan.registration(name))) {
    try {
      layout = &plan.layout(plan.registration(name));
      if (layout->shape != Shape::code) return;
      layout = nullptr;
      problem = concat("the serializer of ", name, " is code whose calls depend on the values");
    } catch (const Error& error) {
      is_missing = error.kind() == ErrorKind::unknown_class;
      problem = error.problem();
    }
  }

  std::string serializer;
  const Layout* layout = nullptr;
  bool is_missing = false;
  std::string problem;
};

std::string last_resort_of(const Recipe& recipe) {
  SerializerChoice choice{"FieldSerializer"};
  for (const DefaultRule& rule : recipe.default_rules) {
    if (rule.supertype.empty()) choice = rule.serializer;
  }
  return json_line(serializer_json(choice));
}

std::int32_t id_of(const Registration& type) {
  return static_cast<std::int32_t>(type.wire_class - first_class_id);
}

class SetupComparison {
 public:
  SetupComparison(const Plan& before, const Plan& after)
      : plans_{before, after}, before_(before), after_(after) {}

  std::vector<Change> run() {
    if (&before_.dialect() != &after_.dialect()) {
      add(Impact::breaks, "", "the major version of Kryo has changed, and with it the format");
    } else {
      compare_settings(before_.recipe(), after_.recipe());
      compare_ids();
      compare_classes();
    }
    std::ranges::stable_sort(changes_, {}, &Change::impact);
    return std::move(changes_);
  }

 private:
  void add(Impact impact, std::string class_name, const auto&... text) {
    changes_.push_back({impact, std::move(class_name), concat(text...)});
  }

  void compare_settings(const Recipe& before, const Recipe& after) {
    const auto compare = [&](std::string_view key, bool Recipe::* setting, bool breaks) {
      if (before.*setting == after.*setting) return;
      add(breaks ? Impact::breaks : Impact::harmless, "", key, " is now ", after.*setting ? "true" : "false");
    };
    WireFormat format = before_.format();
    format.canonical_nan = after_.format().canonical_nan;
    compare("references", &Recipe::references, true);
    compare("unsafe", &Recipe::unsafe, format != after_.format());
    compare("fastOutput", &Recipe::fast_output, format != after_.format());
    if (before_.optimizes_generics() != after_.optimizes_generics())
      add(Impact::breaks, "", "optimizedGenerics has changed, and with it which classes the bytes leave out");
    compare("autoReset", &Recipe::auto_reset, true);
    compare("registrationRequired", &Recipe::registration_required, after.registration_required);
    if (last_resort_of(before) != last_resort_of(after)) {
      add(before.registration_required ? Impact::harmless : Impact::breaks, "",
          "the default serializer of unregistered classes was ", last_resort_of(before), " and is now ",
          last_resort_of(after));
    }
  }

  // The bytes of a registered class do not hold its name, but only its layout shows that it is the same
  // class.
  bool is_renamed(const Registration& was, const Registration* is) const {
    return is != nullptr && after_.find_registered(was.name) == nullptr &&
           before_.find_registered(is->name) == nullptr && Known(before_, was.name).layout != nullptr &&
           Known(after_, is->name).layout != nullptr;
  }

  void compare_ids() {
    std::vector<const Registration*> run;  // Classes in a row that have all moved as far.
    const auto shift_of = [&](const Registration& was) {
      const Registration* is = after_.find_registered(was.name);
      return is == nullptr ? 0 : std::int64_t{id_of(*is)} - id_of(was);
    };
    const auto end_run = [&] {
      if (!run.empty()) note_move(*run.front(), *run.back(), run.size(), shift_of(*run.front()));
      run.clear();
    };
    for (const auto& [id, was] : before_.by_id()) {
      const Registration* is = after_.find_by_id(id);
      const bool stays = is != nullptr && is->name == was->name;
      if (stays || (!run.empty() && shift_of(*was) != shift_of(*run.front()))) end_run();
      if (stays) continue;
      if (shift_of(*was) != 0) {
        run.push_back(was);
      } else if (is_renamed(*was, is)) {
        plans_.new_names[was->name] = is->name;
        add(Impact::check, was->name, "is now read as ", is->name, ", which has taken its id ", id);
      } else {
        add(Impact::breaks, was->name, "has lost its id ", id, is == nullptr ? "" : concat(" to ", is->name));
      }
    }
    end_run();
    for (const auto& [id, is] : after_.by_id()) {
      const Registration* holder = before_.find_by_id(id);
      if (before_.find_registered(is->name) != nullptr ||
          (holder != nullptr && plans_.new_names.contains(holder->name)))
        continue;
      add(holder == nullptr ? Impact::harmless : Impact::breaks, is->name, "is newly registered, with id ",
          id, holder == nullptr ? "" : concat(", which was that of ", holder->name));
    }
  }

  void note_move(const Registration& first, const Registration& last, std::size_t count, std::int64_t shift) {
    if (count == 1)
      return add(Impact::breaks, first.name, "has moved from id ", id_of(first), " to ",
                 id_of(first) + shift);
    add(Impact::breaks, "", "ids ", id_of(first), " to ", id_of(last), " have moved ",
        shift > 0 ? "up" : "down", " by ", std::abs(shift), ": ", count, " classes, from ", first.name,
        " to ", last.name);
  }

  void compare_classes() {
    const ClassNames reached = reached_classes(before_);
    ClassNames stored = reached;
    for (const auto& [id, type] : before_.by_id()) stored.insert(type->name);
    for (const std::string& name : stored) compare_class(name, reached.contains(name));
    if (!before_.recipe().registration_required) {
      for (const std::string& name : given_other_serializers()) {
        if (!stored.contains(name)) compare_unregistered(name);
      }
    }
    if (!not_compared_.empty()) {
      add(Impact::check, "", "the fields of ", not_compared_.front(),
          not_compared_.size() > 1 ? concat(" and of ", not_compared_.size() - 1, " more") : "",
          " were not compared, for want of the classes; save each setup with its --classpath");
    }
  }

  ClassNames given_other_serializers() const {
    ClassNames names;
    for (const auto& [id, type] : after_.by_id()) names.insert(type->name);
    for (const DefaultRule& rule : after_.recipe().default_rules) names.insert(rule.supertype);
    for (const Plan* plan : {&before_, &after_}) {
      for (const DefaultSerializer& rule : plan->recipe().framework.late_defaults)
        names.emplace(rule.supertype);
    }
    names.erase("");
    for (const auto& [old_name, new_name] : plans_.new_names) names.erase(new_name);
    return names;
  }

  // Stored bytes can hold it by name, unless the class itself is new.
  void compare_unregistered(const std::string& name) {
    const Known was(before_, name);
    const Known is(after_, name);
    if (was.layout != nullptr && is.layout != nullptr) return compare_known(name, was, is);
    if (was.serializer == is.serializer ||
        (was.is_missing && after_.classes().find(name) != nullptr && is_own_default(name)))
      return;
    add(Impact::check, name, "now has the serializer ", is.serializer,
        ", which misreads any that were stored by name");
  }

  bool is_own_default(const std::string& name) const {
    const Recipe& recipe = after_.recipe();
    return std::ranges::count(recipe.default_rules, name, &DefaultRule::supertype) == 0 &&
           std::ranges::none_of(recipe.calls,
                                [&](auto& call) { return call.replaces && call.class_name == name; });
  }

  void compare_class(const std::string& name, bool is_the_jobs) {
    const Known was(before_, name);
    const Known is(after_, plans_.new_name(name));
    if (was.layout != nullptr && is.layout != nullptr) return compare_known(name, was, is);
    const bool is_registered = before_.find_registered(name) != nullptr;
    if (is_registered && after_.find_registered(name) == nullptr) return;
    if (!was.is_missing && is.is_missing && after_.recipe().classes) {
      // A saved setup describes only the classes that it reaches.
      const bool is_complete = dynamic_cast<const RecordedClasses*>(after_.recipe().classes.get()) == nullptr;
      return add(is_complete || is_registered ? Impact::breaks : Impact::check, name, "in the new setup, ",
                 is.problem);
    }
    // With a class on one side only, its annotation or supertypes may explain a difference.
    const bool is_sure = was.is_missing == is.is_missing ||
                         !(is_own_default(name) && before_.registration(name).serializer.name.empty());
    if (was.serializer != is.serializer && is_sure) return note_serializer(name, was, is);
    if (was.layout != nullptr && !is.is_missing) return add(Impact::breaks, name, is.problem);
    if (!is_the_jobs) return;
    if (was.is_missing || is.is_missing) return not_compared_.push_back(name);
    add(Impact::check, name, "was not compared, since ", was.problem);
  }

  void note_serializer(const std::string& name, const Known& was, const Known& is) {
    add(Impact::breaks, name, "its serializer was ", was.serializer, " and is now ", is.serializer);
  }

  void compare_known(const std::string& name, const Known& was, const Known& is) {
    std::vector<Change> found = compare_layouts(plans_, *was.layout, *is.layout);
    const bool is_other_kind =
        was.layout->scheme != is.layout->scheme || was.layout->is_by_field != is.layout->is_by_field;
    if (is_other_kind && was.serializer != is.serializer &&
        std::ranges::count(found, Impact::breaks, &Change::impact) > 0)
      return note_serializer(name, was, is);
    for (Change& change : found) add(change.impact, name, change.text);
  }

  PlanPair plans_;
  const Plan& before_;
  const Plan& after_;
  std::vector<Change> changes_;
  std::vector<std::string> not_compared_;
};

}  // namespace

std::vector<Change> compare_setups(const Setup& before, const Setup& after) {
  return SetupComparison(Plan::of(before), Plan::of(after)).run();
}

}  // namespace kryopp::detail
