#include "arrow/c_schema.hpp"

#include <cstring>
#include <set>
#include <utility>

#include "arrow/exported.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

constexpr std::string_view class_key = "kryopp.class";
constexpr std::string_view type_key = "kryopp.type";

struct SchemaParts {
  std::string format;
  std::string name;
  std::string metadata;
  ExportedChildren<ArrowSchema> children;
};

// Metadata is a count of pairs, and then each key and value after its size.
std::string metadata_with(std::string_view key, std::string_view value) {
  const auto number = [](std::size_t size) {
    const auto narrow = static_cast<std::int32_t>(size);
    return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  return concat(number(1), number(key.size()), key, number(value.size()), value);
}

std::string_view find_metadata(const char* at, std::string_view key) {
  const auto number = [&at] {
    std::int32_t found = 0;
    std::memcpy(&found, std::exchange(at, at + sizeof found), sizeof found);
    return static_cast<std::size_t>(found);
  };
  const auto text = [&] {
    const std::size_t size = number();
    return std::string_view(std::exchange(at, at + size), size);
  };
  for (std::size_t left = at == nullptr ? 0 : number(); left > 0; --left) {
    const bool is_wanted = text() == key;
    if (const std::string_view value = text(); is_wanted) return value;
  }
  return {};
}

[[noreturn]] void fail_schema(std::string_view path, std::string_view problem) {
  throw Error(ErrorKind::bad_setup,
              concat(path.empty() ? "the given schema " : concat("the given column ", path, ' '), problem),
              "Give the schema of a table that kryopp has read. To choose one column's type, give types.");
}

Column import_column(const ArrowSchema& schema, const std::string& path, int depth) {
  const std::optional<ColumnType> type = type_of_format(schema.format);
  if (!type || schema.dictionary != nullptr)
    fail_schema(path, concat("has a type that kryopp does not write, with the format ", schema.format));
  if (depth > deepest_column) fail_schema(path, "is nested too deeply");
  Column column{schema.name != nullptr ? schema.name : "", *type,
                std::string(find_metadata(schema.metadata, class_key))};
  Type& kind = column.type.kind;
  const std::string_view marked = find_metadata(schema.metadata, type_key);
  if (kind == Type::string && marked == "json") kind = Type::json;
  if (kind == Type::list && marked == "entries") kind = Type::entries;
  std::set<std::string> names;
  for (std::int64_t i = 0; i < schema.n_children; ++i) {
    const ArrowSchema& child = *schema.children[i];
    const std::string inner = child_path(path, kind, child.name != nullptr ? child.name : "");
    if (!names.insert(inner).second) fail_schema(inner, "is there twice");
    column.children.push_back(import_column(child, inner, depth + 1));
  }
  if (!is_scalar(kind) && kind != Type::json && column.children.empty()) fail_schema(path, "has no fields");
  return column;
}

void export_field(const Column& column, bool is_nullable, bool is_entry, ArrowSchema& out) {
  const Type kind = column.type.kind;
  std::unique_ptr<SchemaParts> parts(new SchemaParts{format_of(column.type), column.name, "",
                                                     ExportedChildren<ArrowSchema>(column.children.size())});
  if (kind == Type::json) parts->metadata = metadata_with(type_key, "json");
  if (kind == Type::entries) parts->metadata = metadata_with(type_key, "entries");
  if (!column.class_name.empty() && !is_entry) parts->metadata = metadata_with(class_key, column.class_name);
  // Arrow requires that a map's entries and their keys cannot be null.
  for (std::size_t i = 0; i < column.children.size(); ++i) {
    export_field(column.children[i], kind != Type::map && !(is_entry && i == 0), kind == Type::map,
                 parts->children[i]);
  }
  out = {};
  out.format = parts->format.c_str();
  out.name = parts->name.c_str();
  out.metadata = parts->metadata.empty() ? nullptr : parts->metadata.data();
  out.flags = is_nullable ? ARROW_FLAG_NULLABLE : 0;
  parts->children.attach_to(out);
  hand_over(std::move(parts), out);
}

}  // namespace

void export_table(const Column& table, ArrowSchema& out) { export_field(table, false, false, out); }

Column import_table(const ArrowSchema& schema) {
  Column table = import_column(schema, "", 0);
  if (table.type.kind != Type::structure) fail_schema("", "is not a struct of columns");
  return table;
}

}  // namespace kryopp::detail::arrow
