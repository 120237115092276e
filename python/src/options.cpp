#include "options.hpp"

#include <optional>
#include <vector>

namespace kryopp::python {
namespace {

void take(nb::handle value, std::string& to) { to = string_of(value); }

void take(nb::handle value, std::vector<std::string>& to) {
  for (const nb::handle item : value) to.push_back(string_of(item));
}

template <std::integral T>
void take(nb::handle value, T& to) {
  if (!nb::try_cast(value, to)) throw nb::value_error("the number of an option is out of range");
}

template <class T>
void take(nb::handle value, std::optional<T>& to) {
  take(value, to.emplace());
}

void take(const nb::dict& given, const char* keyword, auto& to) {
  if (given.contains(keyword)) take(nb::object(given[keyword]), to);
}

void take_file_options(const nb::dict& given, InputFiles& files) {
  std::string framing;
  std::string kind;
  bool skips_bad_lines = false;
  take(given, "root", files.root_class);
  take(given, "partition", files.partition);
  take(given, "framing", framing);
  take(given, "skip_bad_lines", skips_bad_lines);
  take(given, "skip_bytes", files.skipped_bytes);
  take(given, "kind", kind);
  take(given, "as_given", files.is_as_given);
  take(given, "max_unpacked_size", files.unpacked_bytes);
  take(given, "max_expansion", files.expansion_bytes);
  if (!framing.empty())
    files.framing = framing == "hex" ? Framing::hex : framing == "length" ? Framing::length : Framing::base64;
  if (!kind.empty()) files.is_shuffle = kind == "shuffle";
  files.is_hash = kind == "hash";
  if (skips_bad_lines)
    files.on_bad_line = [](const Error& error) { warn(std::string("passing over ") + error.what()); };
  files.before_reading = heed_interpreter();
}

}  // namespace

std::string string_of(nb::handle bytes) {
  const auto text = nb::cast<nb::bytes>(bytes);
  return {text.c_str(), text.size()};
}

KryoOptions kryo_options(const nb::dict& given) {
  KryoOptions setup;
  take(given, "spark", setup.spark);
  take(given, "properties_file", setup.properties_files);
  take(given, "conf", setup.settings);
  take(given, "kryo", setup.kryo);
  take(given, "preset", setup.preset);
  take(given, "setup", setup.file);
  take(given, "register", setup.registrations);
  take(given, "configured_by", setup.configured_by);
  take(given, "system_property", setup.system_properties);
  take(given, "references", setup.references);
  take(given, "unsafe", setup.unsafe);
  take(given, "fast_output", setup.fast_output);
  take(given, "optimized_generics", setup.optimized_generics);
  take(given, "jdk", setup.jdk);
  take(given, "event_log", setup.event_log);
  return setup;
}

SourceOptions source_options(const nb::dict& given) {
  SourceOptions source{.writer = kryo_options(given), .warn = warn};
  take(given, "classpath", source.class_path);
  take(given, "spark_home", source.spark_home);
  take(given, "max_record_size", source.limits.record_bytes);
  take(given, "max_depth", source.limits.depth);
  take(given, "max_empty_elements", source.limits.empty_elements);
  take(given, "max_classes", source.limits.classes);
  return source;
}

InputFiles input_files(const nb::dict& given, const nb::list& inputs) {
  InputFiles files;
  take_file_options(given, files);
  for (const nb::handle input : inputs) {
    const std::string& name = files.paths.emplace_back(string_of(input[0]));
    if (const nb::object chunks = input[1]; !chunks.is_none()) files.sources[name] = source_of(chunks);
  }
  return files;
}

}  // namespace kryopp::python
