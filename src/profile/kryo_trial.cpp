#include "profile/kryo_trial.hpp"

#include "dynamic/access.hpp"
#include "plan/plan.hpp"
#include "profile/kryo_hazards.hpp"
#include "runtime/work_quota.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

Setup accepting_everything(const Setup& setup) {
  Recipe recipe = Plan::of(setup).recipe();
  recipe.is_java_only = recipe.registration_required = false;
  recipe.references = recipe.auto_reset = true;
  recipe.buffer.max = INT32_MAX;
  return builder_of(std::move(recipe)).build();
}

}  // namespace

KryoTrial::KryoTrial(const Setup& setup, WorkQuota& expansion)
    : expansion_(expansion),
      setup_(accepting_everything(setup)),
      writer_(setup_),
      reader_(setup_, Bytes()),
      skimmer_(skim_into(tally_, reader_)) {
  ReaderAccess::observe(reader_, tally_);
  WriterAccess::draw_on(writer_, expansion);
  writer_.allow_loss([this](const Loss& loss) {
    // Then the classpath has another version of the class than the job had.
    if (loss.cause == Loss::Cause::unknown_field && problem_.empty()) problem_ = refusal_text(loss);
    if (loss.cause == Loss::Cause::write_object || loss.cause == Loss::Cause::unwritten_field)
      losses_.push_back(loss);
  });
}

void KryoTrial::add(const RecordPlace& place, const Record* key, const Record& value) {
  tally_written();
  try {
    if (key != nullptr) writer_.write(*key);
    writer_.write(value);
    tally_.begin_split(place, key != nullptr);
  } catch (const Error& error) {
    writer_.clear();
    note(error);
  }
}

void KryoTrial::tally_written() {
  const std::size_t size = writer_.bytes().size();
  if (size == 0) return;
  try {
    // The reader's inner loop needs some bytes ahead.
    constexpr std::array<std::uint8_t, 128> padding{};
    WriterAccess::output(writer_).write_bytes(padding);
    reader_.open(writer_.bytes());
    while (reader_.total() < size) reader_.read(record_);
  } catch (const Error& error) {
    note(error);
  }
  writer_.clear();
}

void KryoTrial::note(const Error& error) {
  if (problem_.empty()) problem_ = refusal_text(error);
  constexpr std::uint64_t exception_cost = 2048;
  expansion_.spend(exception_cost);
}

KryoNeeds KryoTrial::needs() const {
  KryoNeeds needs = tally_.needs();
  needs.problem = problem_;
  for (const std::string& name : tally_.written_classes()) {
    if (std::optional<Hazard> hazard = hazard_of(setup_, name, losses_))
      needs.hazards.emplace(name, std::move(*hazard));
  }
  return needs;
}

std::string refusal_text(const Error& error) {
  const std::string& path = error.where().path;
  // The advice of these two is for convert.
  const bool is_of_use = error.kind() != ErrorKind::mismatch && error.kind() != ErrorKind::unsupported;
  const std::string advice = is_of_use ? error.advice() : "";
  return concat(error.problem(), path.empty() ? "" : concat(" (field ", path, ')'), '.',
                advice.empty() ? "" : " ", advice);
}

std::string refusal_text(const Loss& loss) { return concat("it would lose ", to_string(loss), '.'); }

}  // namespace kryopp::detail
