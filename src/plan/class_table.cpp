#include "plan/class_table.hpp"

#include <map>

#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

extern const std::string_view jdk_8_classes, jdk_11_classes, jdk_21_classes, jdk_25_classes;

namespace {

std::uint16_t parse_modifiers(std::string_view hex) {
  return parse_number<std::uint16_t>(hex, 16).value_or(0);
}

std::vector<FieldInfo> parse_fields(std::string_view list) {
  std::vector<FieldInfo> fields;
  while (!list.empty()) {
    std::string_view entry = take_until(list, ' ');
    FieldInfo& field = fields.emplace_back();
    field.name = take_until(entry, ':');
    field.type = take_until(entry, ':');
    field.modifiers = parse_modifiers(entry);
  }
  return fields;
}

SerialInfo parse_serial_info(std::string_view cell) {
  SerialInfo serial;
  std::string_view flags = take_until(cell, ' ');
  if (const auto version = parse_number<std::uint64_t>(take_until(flags, ':'), 16))
    serial.version = static_cast<std::int64_t>(*version);
  const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  serial.has_write_object = has('w');
  serial.has_write_replace = has('r');
  serial.has_persistent_fields = has('p');
  if (has('p')) serial.persistent_fields = parse_fields(cell);
  return serial;
}

ClassInfo parse_row(std::string_view name, std::string_view cells) {
  ClassInfo info;
  info.name = name;
  info.modifiers = parse_modifiers(take_until(cells, '\t'));
  info.superclass = take_until(cells, '\t');
  for (std::string_view list = take_until(cells, '\t'); !list.empty();) {
    info.interfaces.emplace_back(take_until(list, ' '));
  }
  info.fields = parse_fields(take_until(cells, '\t'));
  info.serial = parse_serial_info(take_until(cells, '\t'));
  while (!cells.empty()) {
    std::string_view entry = take_until(cells, ' ');
    EnumConstant& constant = info.constants.emplace_back();
    constant.name = take_until(entry, ':');
    constant.body_class = entry;
  }
  return info;
}

}  // namespace

void use_jdk(Recipe& recipe, std::int64_t version) {
  const std::map<std::int64_t, std::string_view> tables{{8, jdk_8_classes},
                                                        {11, jdk_11_classes},
                                                        {17, jdk_classes},
                                                        {21, jdk_21_classes},
                                                        {25, jdk_25_classes}};
  if (!tables.contains(version))
    throw Error(ErrorKind::bad_setup, concat("kryopp has no table for JDK ", version),
                "Name the nearest of 8, 11, 17, 21 and 25.");
  std::vector<std::string_view>& used = recipe.framework.class_tables;
  std::erase_if(used, [&](std::string_view table) { return table.data() == tables.at(recipe.jdk).data(); });
  used.push_back(tables.at(version));
  recipe.jdk = static_cast<int>(version);
}

// A binary search over the lines. The heading starts with '#', which sorts before every name.
std::optional<ClassInfo> find_in_class_table(std::string_view table, std::string_view name) {
  while (!table.empty()) {
    const std::size_t start = table.substr(0, table.size() / 2).rfind('\n') + 1;
    std::string_view after = table.substr(start);
    std::string_view cells = take_until(after, '\n');
    const std::string_view row_name = take_until(cells, '\t');
    if (row_name == name) return parse_row(name, cells);
    table = name < row_name ? table.substr(0, start) : after;
  }
  return std::nullopt;
}

}  // namespace kryopp::detail
