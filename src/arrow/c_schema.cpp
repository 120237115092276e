#include "arrow/c_schema.hpp"

#include <cstring>
#include <set>
#include <utility>

#include "arrow/exported.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

constexpr const char* class_key = "kryopp.class";
constexpr const char* type_key = "kryopp.type";

using Marks = std::vector<std::pair<std::string, std::string>>;

struct SchemaParts {
  std::string format;
  std::string name;
  std::string metadata;
  ExportedChildren<ArrowSchema> children;
};

// Metadata is a count of pairs, and then each key and value after its size.
std::string packed(const Marks& marks) {
  const auto number = [](std::size_t size) {
    const auto narrow = static_cast<std::int32_t>(size);
    return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  std::string metadata = number(marks.size());
  for (const auto& [key, value] : marks)
    metadata += concat(number(key.size()), key, number(value.size()), value);
  return metadata;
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

Marks marks_of(const Column& column) {
  if (column.type.kind == Type::json) return {{type_key, "json"}};
  if (column.type.kind == Type::entries) return {{type_key, "entries"}};
  return column.class_name.empty() ? Marks() : Marks{{class_key, column.class_name}};
}

// pyarrow 18 drops the metadata of a map's values, so the table has it too, with the path after the key.
void add_marks_of_maps(const Column& column, const std::string& path, Marks& marks) {
  for (const Column& child : column.children) {
    const std::string inner = child_path(path, column.type.kind, child.name);
    if (column.type.kind == Type::map) {
      const Column& value = child.children.back();
      for (const auto& [key, text] : marks_of(value))
        marks.emplace_back(concat(key, ':', child_path(inner, Type::structure, value.name)), text);
    }
    add_marks_of_maps(child, inner, marks);
  }
}

[[noreturn]] void fail_schema(std::string_view path, std::string_view problem) {
  throw Error(ErrorKind::bad_setup,
              concat(path.empty() ? "the given schema " : concat("the given column ", path, ' '), problem),
              "Give the schema of a table that kryopp has read. To choose one column's type, give types.");
}

Column import_column(const ArrowSchema& schema, const ArrowSchema& table, const std::string& path,
                     int depth) {
  const std::optional<ColumnType> type = type_of_format(schema.format);
  if (!type || schema.dictionary != nullptr)
    fail_schema(path, concat("has a type that kryopp does not write, with the format ", schema.format));
  if (depth > deepest_column) fail_schema(path, "is nested too deeply");
  const auto mark = [&](const char* key) {
    const std::string_view own = find_metadata(schema.metadata, key);
    return own.empty() ? find_metadata(table.metadata, concat(key, ':', path)) : own;
  };
  Column column{schema.name != nullptr ? schema.name : "", *type, std::string(mark(class_key))};
  Type& kind = column.type.kind;
  const std::string_view marked = mark(type_key);
  if (kind == Type::string && marked == "json") kind = Type::json;
  if (kind == Type::list && marked == "entries") kind = Type::entries;
  std::set<std::string> names;
  for (std::int64_t i = 0; i < schema.n_children; ++i) {
    const ArrowSchema& child = *schema.children[i];
    const std::string inner = child_path(path, kind, child.name != nullptr ? child.name : "");
    if (!names.insert(inner).second) fail_schema(inner, "is there twice");
    column.children.push_back(import_column(child, table, inner, depth + 1));
  }
  if (kind == Type::map && (column.children.size() != 1 || column.children.front().children.size() != 2))
    fail_schema(path, "is not a map of keys and values");
  if (!is_scalar(kind) && kind != Type::json && column.children.empty()) fail_schema(path, "has no fields");
  return column;
}

void export_field(const Column& column, const Marks& marks, bool is_nullable, bool is_entry,
                  ArrowSchema& out) {
  const bool is_map = column.type.kind == Type::map;
  std::unique_ptr<SchemaParts> parts(new SchemaParts{format_of(column.type), column.name, packed(marks),
                                                     ExportedChildren<ArrowSchema>(column.children.size())});
  // Arrow requires that a map's entries and their keys cannot be null.
  for (std::size_t i = 0; i < column.children.size(); ++i) {
    const Column& child = column.children[i];
    export_field(child, is_map ? Marks() : marks_of(child), !is_map && (!is_entry || i > 0), is_map,
                 parts->children[i]);
  }
  out = {};
  out.format = parts->format.c_str();
  out.name = parts->name.c_str();
  out.metadata = marks.empty() ? nullptr : parts->metadata.data();
  out.flags = is_nullable ? ARROW_FLAG_NULLABLE : 0;
  parts->children.attach_to(out);
  hand_over(std::move(parts), out);
}

}  // namespace

void export_table(const Column& table, ArrowSchema& out) {
  Marks marks = marks_of(table);
  add_marks_of_maps(table, "", marks);
  export_field(table, marks, false, false, out);
}

Column import_table(const ArrowSchema& schema) {
  Column table = import_column(schema, schema, "", 0);
  if (table.type.kind != Type::structure) fail_schema("", "is not a struct of columns");
  return table;
}

}  // namespace kryopp::detail::arrow
