#pragma once

#include <memory>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>

namespace kryopp::detail {

/// Where a null can be read, which a jar does not say.
enum class Nulls { none, fields, all };

/// Types are spelled as `parse_jvm_type` reads them.
struct GenOptions {
  std::vector<std::string> roots;
  std::vector<std::string> any_types;  ///< What a field of type `Object` can hold, past boxes and strings.
  std::vector<std::string> shared_classes;  ///< Held by `shared_ptr` even if they are not recursive.
  Nulls nulls = Nulls::fields;
  bool keeps_order = false;  ///< Sets and maps are vectors, in the order of the bytes.
  bool is_plain = false;     ///< No `Preserved` and no `Provenance`.
  std::string system;        ///< For the first comment, as in `--spark 4.1`.
  std::string name_space;    ///< By default the first root's package.
  std::string header_path;   ///< As a source file includes it. Empty if there is to be no such file.
  std::shared_ptr<const ClassSource> application;  ///< Where subclasses are looked for.
};

struct GeneratedHeader {
  std::string text;
  std::string source;                 ///< It compiles the code that the header then only declares.
  std::vector<std::string> warnings;  ///< Of fields that cannot read all that they may hold.
};

GeneratedHeader generate_header(const Setup& setup, const GenOptions& options);

}  // namespace kryopp::detail
