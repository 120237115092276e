#include <kryopp/stored_value.hpp>

#include <utility>

#include "infer/redis_replies.hpp"
#include "model/class_names.hpp"
#include "source/lone_values.hpp"
#include "wire/message.hpp"
#include "wire/text_sink.hpp"

namespace kryopp {
namespace {

std::unique_ptr<detail::LoneValues> lone_values(const SourceOptions& source, const StoredOptions& options) {
  detail::InputOptions input = detail::input_options(source, {.paths = {},
                                                              .root_class = options.root_class,
                                                              .skipped_bytes = options.skipped_bytes,
                                                              .is_as_given = options.is_as_given,
                                                              .unpacked_bytes = options.unpacked_bytes,
                                                              .before_reading = options.before_reading});
  std::optional<Setup> setup;
  if (names_a_system(input.setup)) setup = detail::Setups(input.context).source(input.setup);
  return std::make_unique<detail::LoneValues>(std::move(input), std::move(setup));
}

void refuse_unwritable(const StoredValue& value, bool allows_loss) {
  if (value.is_wrapped && !allows_loss && detail::is_redis_preset(value.setup)) {
    throw Error(ErrorKind::unsupported,
                "Redisson has stored this value compressed, in an RMapCache or as a counter, and kryopp "
                "writes only bare values",
                "If a bare one is what its reader takes, allow the loss, as allow_loss=True does in Python.");
  }
  if (value.root_class.empty()) return;
  if (value.is_java)
    throw Error(ErrorKind::bad_setup, "Java serialization always writes a record's class",
                "Name no root class.");
  if (value.record.value().class_name() != detail::boxed_name(value.root_class))
    throw Error(ErrorKind::mismatch, detail::concat("this value is not a ", value.root_class),
                "Name no root class.");
}

}  // namespace

StoredValueReader::StoredValueReader(const SourceOptions& source, const StoredOptions& options)
    : values_(lone_values(source, options)) {}
StoredValueReader::StoredValueReader(std::unique_ptr<detail::LoneValues> values)
    : values_(std::move(values)) {}
StoredValueReader::StoredValueReader(StoredValueReader&&) noexcept = default;
StoredValueReader& StoredValueReader::operator=(StoredValueReader&&) noexcept = default;
StoredValueReader::~StoredValueReader() = default;

StoredValueReader StoredValueReader::clone() const {
  return StoredValueReader(std::make_unique<detail::LoneValues>(values_->options(), values_->given()));
}

const std::optional<Setup>& StoredValueReader::named_setup() const { return values_->given(); }
StoredValue StoredValueReader::read(Bytes stored) { return values_->read(stored); }

struct StoredValueWriter::State {
  struct Kept {
    Setup setup;
    ValueWriter writer;
  };

  detail::TextSink written;
  std::optional<Kept> kept;  // One that has failed, or that allows loss, is not used again.
};

StoredValueWriter::StoredValueWriter() : state_(std::make_unique<State>()) {}
StoredValueWriter::StoredValueWriter(StoredValueWriter&&) noexcept = default;
StoredValueWriter& StoredValueWriter::operator=(StoredValueWriter&&) noexcept = default;
StoredValueWriter::~StoredValueWriter() = default;

std::string StoredValueWriter::write(const StoredValue& value, const LossHandler& on_loss) {
  refuse_unwritable(value, on_loss != nullptr);
  auto& [written, kept] = *state_;
  const auto write_with = [&](auto& writer, auto method) {
    if (on_loss) writer.allow_loss(on_loss);
    (writer.*method)(value.record);
    writer.flush();
  };
  written.text = value.header;
  if (value.is_java) {
    JavaWriter writer(value.setup, written);
    write_with(writer, &JavaWriter::write);
  } else {
    ValueWriter writer = kept && kept->setup.is_same(value.setup) ? std::move(kept->writer)
                                                                  : ValueWriter(value.setup, written);
    kept.reset();
    writer.clear();
    write_with(writer, value.root_class.empty() ? &ValueWriter::write : &ValueWriter::write_object);
    if (!on_loss) kept = State::Kept{value.setup, std::move(writer)};
  }
  return std::move(written.text);
}

}  // namespace kryopp
