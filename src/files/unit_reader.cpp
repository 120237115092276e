#include "files/unit_reader.hpp"

#include "files/record_scanner.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string options_for(const Recipe& other, const Recipe& given) {
  const bool is_spark = !given.framework.spark_release.empty();
  std::string options;
  if (other.unsafe != given.unsafe)
    options +=
        concat(is_spark ? " --conf spark.kryo.unsafe=" : " --unsafe ", other.unsafe ? "true" : "false");
  if (other.references != given.references) {
    options += concat(is_spark ? " --conf spark.kryo.referenceTracking=" : " --references ",
                      other.references ? "true" : "false");
  }
  return options;
}

}  // namespace

class UnitReader::State {
 public:
  State(const RecordFiles& files, const Setup& setup)
      : files_(files),
        setup_(setup),
        allowances_(files),
        scanner_(setup, files.root_class, allowances_.expansion) {}

  ValueReader& values() { return scanner_.values(); }
  void take_shortcut(Shortcut* shortcut) { scanner_.take_shortcut(shortcut); }

  UnitSummary read(const Unit& unit, const RecordUser& use, const std::function<void(UnitKind)>& on_open) {
    UnitStreams streams(unit, files_, setup_.limits(), allowances_);
    if (on_open) on_open(streams.kind());
    bool is_in_use = false;
    try {
      return scanner_.scan(streams, [&](const UnitRecord& record) {
        is_in_use = true;
        const bool goes_on = use(record);
        is_in_use = false;
        return goes_on;
      });
    } catch (const Error& error) {
      const Error explained = streams.explain(error);
      std::string advice =
          is_in_use || error.kind() == ErrorKind::io ? "" : try_other_settings(streams, error);
      if (advice.empty()) throw Error(explained);
      if (error.kind() == ErrorKind::limit) advice = concat(error.advice(), ' ', advice);
      Location where = error.where();
      where.file = explained.where().file;
      throw Error(error.kind(), error.problem(), advice, where);
    }
  }

 private:
  // Wrong settings show early. What fails late is damaged, and need not be read three more times.
  std::string try_other_settings(UnitStreams& streams, const Error& error) {
    constexpr std::uint64_t latest = 100'000;
    const std::uint64_t failed_record = *error.where().record, enough_records = 2 * failed_record + 1000;
    if (failed_record > latest) return {};
    const Recipe& given = Plan::of(setup_).recipe();
    // Then it was what is made of the records that passed the limit.
    if (error.kind() == ErrorKind::limit && reads_cleanly(streams, given, enough_records)) return {};
    std::string clean;
    for (const auto& [flips_unsafe, flips_references] :
         {std::pair(true, false), {false, true}, {true, true}}) {
      if (flips_unsafe && flips_references && !clean.empty()) break;
      Recipe other = given;
      other.unsafe = given.unsafe != flips_unsafe;
      other.references = given.references != flips_references;
      if (reads_cleanly(streams, other, enough_records))
        clean +=
            concat(clean.empty() ? "It reads cleanly with" : ", and also with", options_for(other, given));
    }
    return clean;
  }

  bool reads_cleanly(UnitStreams& streams, const Recipe& recipe, std::uint64_t enough_records) {
    try {
      streams.rewind();
      RecordScanner scanner(SetupBuilder(recipe).build(), files_.root_class, allowances_.expansion);
      return scanner.scan(streams, [=](const UnitRecord& record) { return record.number < enough_records; })
                 .records > 0;
    } catch (const Error&) {
      return false;
    }
  }

  const RecordFiles& files_;
  Setup setup_;
  Allowances allowances_;
  RecordScanner scanner_;
};

UnitReader::UnitReader(const RecordFiles& files, const Setup& setup)
    : state_(std::make_unique<State>(files, setup)) {}
UnitReader::~UnitReader() = default;

UnitSummary UnitReader::read(const Unit& unit, const RecordUser& use,
                             const std::function<void(UnitKind)>& on_open) {
  return state_->read(unit, use, on_open);
}

ValueReader& UnitReader::values() { return state_->values(); }
void UnitReader::take_shortcut(Shortcut* shortcut) { state_->take_shortcut(shortcut); }

void for_each_record(const RecordFiles& files, const Setup& setup, const RecordUser& use,
                     Shortcut* shortcut) {
  UnitReader reader(files, setup);
  reader.take_shortcut(shortcut);
  for (const Unit& input : inputs_of(files)) {
    for (const Unit& unit : units_of(input, files)) {
      if (!reader.read(unit, use).is_whole) return;
    }
  }
}

}  // namespace kryopp::detail
