#include "infer/verdict.hpp"

#include <algorithm>
#include <iterator>

#include "infer/class_names_held.hpp"
#include "infer/own_serializers.hpp"
#include "infer/zero_header.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// All in bits. A setup needs this much evidence before it is named at all.
constexpr double least_evidence = 10;
// Its lead over one that gives other records.
constexpr double least_lead = 8;
// Its lead over a setup that the user has given, and that reads without an error.
constexpr double least_lead_over_given = 12;
constexpr double not_spark_cost = 8;
constexpr double unnamed_spark_cost = 1;

constexpr std::size_t most_named = 12;

struct Contestant {
  Candidate candidate;
  Trial trial;

  double score() const { return trial.evidence.bits - candidate.prior_cost; }
  bool reads_like(const Trial& other) const {
    return !other.failure && trial.evidence.fingerprint == other.evidence.fingerprint;
  }
  // In Kryo 4 a hand-written serializer's writeInt gives the bytes of a FastOutput.
  bool may_be_hand_written() const {
    return candidate.has_guessed_width && candidate.recipe.fast_output &&
           !trial.evidence.has_library_integers;
  }
  bool is_sound() const {
    constexpr std::size_t values_per_oddity = 8;
    const Evidence& evidence = trial.evidence;
    // A hand-written serializer gives fixed widths too, so the numbers themselves must bear that guess out.
    if (candidate.has_guessed_width && evidence.integer_bytes > 0 && !evidence.has_ids_that_shift &&
        evidence.integer_bits < std::max(least_evidence, static_cast<double>(evidence.integer_bytes))) {
      return false;
    }
    return !trial.failure && evidence.oddities * values_per_oddity <= evidence.values;
  }
};

// The best first.
std::vector<Contestant> hold_contest(std::vector<Candidate> candidates, const Sample& sample) {
  std::vector<Contestant> contestants;
  for (Candidate& candidate : candidates) {
    try {
      Trial trial = try_setup(candidate.recipe, sample);
      contestants.push_back({std::move(candidate), std::move(trial)});
    } catch (const Error& error) {
      // The application's calls need a serializer that this version of Kryo lacks.
      if (error.kind() != ErrorKind::bad_setup) throw;
    }
  }
  std::ranges::stable_sort(contestants, std::greater(), &Contestant::score);
  return contestants;
}

// The best of the sound ones, and those near it that each give other records.
std::vector<const Contestant*> leaders_of(const std::vector<Contestant>& contestants) {
  const auto best = std::ranges::find_if(contestants, &Contestant::is_sound);
  if (best == contestants.end()) return {};
  std::vector<const Contestant*> leaders{&*best};
  for (const Contestant& other : contestants) {
    const auto reads_alike = [&](const Contestant* leader) { return leader->reads_like(other.trial); };
    if (!other.trial.failure && other.score() > best->score() - least_lead &&
        std::ranges::none_of(leaders, reads_alike)) {
      leaders.push_back(&other);
    }
  }
  return leaders;
}

bool is_clear(const std::vector<const Contestant*>& leaders) {
  return leaders.size() == 1 && !leaders.front()->may_be_hand_written();
}

// An input that is cut off fits no setup to its end. Under the right one, the reader will say where it stops.
void excuse_cuts(std::vector<Contestant>& contestants) {
  for (Contestant& contestant : contestants) {
    Trial& trial = contestant.trial;
    if (trial.failure && trial.failure->kind() == ErrorKind::truncated && trial.records > 1 &&
        trial.evidence.bits > 10 * least_evidence) {
      trial.failure.reset();
    }
  }
}

std::size_t symptoms_of(const Trial& trial) {
  const Evidence& evidence = trial.evidence;
  return evidence.oddities + evidence.changes_of_root + static_cast<std::size_t>(evidence.has_other_scala);
}

bool overrules(const Contestant& rival, const Trial& given) {
  if (rival.trial.evidence.bits < least_evidence || rival.reads_like(given)) return false;
  // A wrong length that runs past the sample's end spares a rival all later symptoms.
  if (!given.failure && rival.trial.evidence.bytes_read < given.evidence.bytes_read / 2) return false;
  return given.failure || (symptoms_of(given) > symptoms_of(rival.trial) &&
                           rival.trial.evidence.bits > given.evidence.bits + least_lead_over_given);
}

Location start_of(const Sample& sample) { return {sample.excerpts.front().place, {}, {}, {}, {}}; }

// Kryo 5's writeInt gives the bytes of an unsafe Output, so a hand-written serializer there reads as a
// class's fields under Spark, but in the order of their names.
void refuse_hand_written(const Contestant& best, bool may_be_kryo5, const Sample& sample) {
  const Recipe& recipe = best.candidate.recipe;
  const Evidence& evidence = best.trial.evidence;
  if (!may_be_kryo5 || sample.is_from_spark || evidence.integer_bytes == 0 || !recipe.classes) return;
  const std::optional<OwnSerializer> found = find_own_serializer(*recipe.classes, evidence.classes);
  if (!found) return;
  throw Error(
      ErrorKind::unsupported,
      concat("the classpath has a custom serializer for ", found->serialized, ", ", found->name,
             ", and the bytes do not show whether it wrote them"),
      "If it did, describe its steps in a setup file (--setup). If not, name the writer and its settings.",
      start_of(sample));
}

[[noreturn]] void fail_overruled(const Recipe& given, const Trial& trial,
                                 const std::vector<const Contestant*>& leaders, const Sample& sample) {
  const Recipe& best = leaders.front()->candidate.recipe;
  refuse_hand_written(*leaders.front(), given.dialect == &kryo5_dialect && !given.unsafe, sample);
  std::string advice = trial.failure ? "" : "If they are right all the same, give --as-given. ";
  if (!is_clear(leaders)) {
    advice += check_the_setup;
  } else {
    if (!have_one_option(best, given)) advice += concat("Leave out ", system_option(given), ". ");
    advice += "It reads cleanly with " + options_for(best, given);
  }
  if (trial.failure)
    throw Error(trial.failure->kind(), trial.failure->problem(), advice, trial.failure->where());
  throw Error(
      ErrorKind::damaged,
      "these settings give values that are unlikely to be the writer's, and other settings fit the bytes "
      "much better",
      advice, start_of(sample));
}

// Kryo 5 counts a container's elements from 1, so it finds one too few in Kryo 4's, and takes the rest for
// more records. A few bytes hold too little evidence for either reading, and so neither is printed.
void refuse_spilled_records(const Recipe& given, const Trial& trial, const std::vector<Contestant>& rivals,
                            const Sample& sample) {
  const auto holds_together = [&](const Contestant& rival) {
    return rival.candidate.recipe.dialect != given.dialect && rival.candidate.recipe.unsafe == given.unsafe &&
           have_one_option(rival.candidate.recipe, given) && rival.is_sound() &&
           symptoms_of(rival.trial) == 0 && rival.trial.records > 0 &&
           rival.trial.records < trial.records + (trial.failure ? 1 : 0);
  };
  const auto whole = std::ranges::find_if(rivals, holds_together);
  if (whole == rivals.end() || (trial.failure && trial.failure->kind() != ErrorKind::damaged)) return;
  const std::string options = options_for(whole->candidate.recipe, given);
  if (trial.failure) {
    throw Error(
        ErrorKind::damaged, trial.failure->problem(),
        concat("Try ", options, ", under which the bytes read to their end. ", trial.failure->advice()),
        trial.failure->where());
  }
  throw Error(ErrorKind::damaged,
              concat("the bytes fit two readings: ", trial.records,
                     " records of changing classes under these settings, and ", whole->trial.records,
                     " of one class under ", options),
              concat("If the writer's are the latter, add ", options, ". If not, give --as-given."),
              start_of(sample));
}

// So that one message names all the jars that are needed.
void require_classes_held(const Recipe& recipe, const Sample& sample, const Location& where) {
  const ClassLibrary classes(recipe.classes, recipe.framework.class_tables);
  const std::vector<std::string> held = class_names_held(sample);
  std::vector<std::string> missing = held;
  std::erase_if(missing, [&](const std::string& name) { return classes.finality(name).has_value(); });
  if (missing.empty()) return;
  const std::string others =
      missing.size() == held.size()
          ? ""
          : concat(" The bytes name these classes: ", listed(held, ", ", most_named), '.');
  throw Error(ErrorKind::unknown_class,
              concat(missing.size() == 1 ? "class " : "the classes ", listed(missing, ", ", most_named),
                     missing.size() == 1 ? " is" : " are", " not on the classpath"),
              how_to_add(missing.front()) + others, where);
}

[[noreturn]] void fail_no_fit(const std::vector<Contestant>& contestants, const Sample& sample) {
  const Contestant& furthest = contestants.front();
  const std::optional<Error>& failure = furthest.trial.failure;
  if (failure && failure->kind() == ErrorKind::unsupported && !furthest.trial.evidence.has_ids_that_shift &&
      failure->where().offset > 0) {
    throw Error(*failure);
  }
  require_classes_held(furthest.candidate.recipe, sample, start_of(sample));
  const std::vector<std::string> held = class_names_held(sample);
  throw Error(
      ErrorKind::bad_setup, no_kryo_settings,
      concat("None of the usual settings clearly fits them. ",
             held.empty() ? "" : concat("They name these classes: ", listed(held, ", ", most_named), ". "),
             "If the writer registers classes, give them in their order with --event-log, "
             "--properties-file or --register. If it calls writeObject, give --root. Name the writer "
             "with --spark RELEASE, --kryo 4 or 5, "
             "--preset redisson or pekko, or --setup FILE to see where reading fails."),
      start_of(sample));
}

}  // namespace

Trial check_given_setup(const Recipe& given, bool keeps_system, const Sample& sample) {
  refuse_zero_header(given, sample);
  Trial trial = try_setup(given, sample);
  if (!trial.failure && symptoms_of(trial) == 0) return trial;
  std::vector<Candidate> candidates = rivals_of(given, keeps_system);
  if (trial.failure && trial.failure->where().class_name.starts_with("java."))
    std::ranges::move(on_other_jdks(given), std::back_inserter(candidates));
  const std::vector<Contestant> rivals = hold_contest(std::move(candidates), sample);
  const std::vector<const Contestant*> leaders = leaders_of(rivals);
  const bool is_overruled = !leaders.empty() && overrules(*leaders.front(), trial);
  if (is_overruled && (is_clear(leaders) || !trial.failure)) fail_overruled(given, trial, leaders, sample);
  refuse_spilled_records(given, trial, rivals, sample);
  if (trial.has_misplaced_object) {
    throw Error(trial.failure->kind(), trial.failure->problem(),
                trial.failure->advice() + " To read on regardless, give --as-given.", trial.failure->where());
  }
  if (trial.failure && trial.records == 0 && trial.failure->advice() == add_the_jar)
    require_classes_held(given, sample, trial.failure->where());
  return trial;
}

Detection detect_among(std::span<const Recipe> systems, FixedSettings fixed, const Sample& sample) {
  std::vector<Candidate> candidates;
  for (const Recipe& system : systems) {
    const bool is_spark = !system.framework.spark_release.empty();
    for (Candidate& variant : variants_of(system, fixed)) {
      if (is_spark != sample.is_from_spark)
        variant.prior_cost += is_spark ? unnamed_spark_cost : not_spark_cost;
      variant.has_guessed_width |= !sample.is_from_spark && !fixed.unsafe;
      candidates.push_back(std::move(variant));
    }
  }
  std::vector<Contestant> contestants = hold_contest(std::move(candidates), sample);
  refuse_zero_header(contestants.front().candidate.recipe, sample);
  if (leaders_of(contestants).empty()) excuse_cuts(contestants);
  const std::vector<const Contestant*> leaders = leaders_of(contestants);
  if (leaders.empty() || leaders.front()->trial.evidence.bits < least_evidence)
    fail_no_fit(contestants, sample);
  if (leaders.size() > 1) {
    std::vector<std::string> choices;
    choices.reserve(leaders.size());
    for (const Contestant* leader : leaders) choices.push_back(options_for(leader->candidate.recipe));
    throw Error(ErrorKind::bad_setup, no_kryo_settings,
                "Several settings fit them, and give different values. Give the writer's: " +
                    joined(choices, ", or ") + '.',
                start_of(sample));
  }
  const Contestant& winner = *leaders.front();
  if (winner.may_be_hand_written()) {
    throw Error(ErrorKind::bad_setup, no_kryo_settings,
                concat("They fit ", options_for(winner.candidate.recipe),
                       ", but a custom serializer would write the same. Name the writer and its settings."),
                start_of(sample));
  }
  refuse_hand_written(winner, !fixed.unsafe && !winner.candidate.recipe.references, sample);
  Detection detection{winner.candidate.recipe, winner.trial, {}};
  for (const Contestant& other : contestants) {
    if (&other != &winner && winner.reads_like(other.trial) && other.score() > winner.score() - least_lead)
      detection.equals.push_back(other.candidate.recipe);
  }
  return detection;
}

Recipe without_doubtful_ids(const Detection& detection) {
  Recipe recipe = detection.recipe;
  const Plan chosen(recipe);
  for (const Recipe& equal : detection.equals) {
    if (equal.framework.spark_release.empty()) continue;
    const Plan other(equal);
    for (RegisterCall& call : recipe.framework.calls_after) {
      const Registration* same = other.find_registered(call.class_name);
      if (detection.trial.evidence.classes.contains(call.class_name) ||
          (same != nullptr && same->wire_class == chosen.find_registered(call.class_name)->wire_class)) {
        continue;
      }
      call.serializer = {std::string(doubtful_id)};
    }
  }
  return recipe;
}

}  // namespace kryopp::detail
