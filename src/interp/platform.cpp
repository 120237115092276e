#include "interp/platform.hpp"

#include <string>

#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

extern const std::string_view class_names;  // tables/class-names.tsv

namespace interp {
namespace {

constexpr std::size_t hash_size = 6;
constexpr std::string_view digits = "+/0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// The top 36 bits of FNV-1a with a last mixing step, as kryopp.tables.NameTable spells them.
std::string hash_of(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  std::string text;
  for (; text.size() < hash_size; hash <<= 6) text += digits[hash >> 58];
  return text;
}

bool holds(std::string_view hashes, std::string_view hash) {
  while (hashes.size() >= hash_size) {
    const std::size_t middle = hashes.size() / hash_size / 2 * hash_size;
    const int order = hash.compare(hashes.substr(middle, hash_size));
    if (order == 0) return true;
    hashes = order < 0 ? hashes.substr(0, middle) : hashes.substr(middle + hash_size);
  }
  return false;
}

bool is_listed(std::string_view name, std::string_view spark_release) {
  const std::string hash = hash_of(name);
  for (std::string_view table = class_names; !table.empty();) {
    std::string_view hashes = take_until(table, '\n');
    for (std::string_view owners = take_until(hashes, '\t'); !owners.empty();) {
      const std::string_view owner = take_until(owners, ' ');
      if ((owner == "jdk" || owner == spark_release) && holds(hashes, hash)) return true;
    }
  }
  return false;
}

}  // namespace

Presence presence_in_platform(std::string_view class_name, std::string_view spark_release) {
  if (is_listed(class_name, spark_release)) return Presence::present;
  const std::string_view package = class_name.substr(0, class_name.rfind('.') + 1);
  // A package whose classes are all listed ends in a dot, and any other in a star.
  if (is_listed(package, spark_release)) return Presence::absent;
  // A distribution has more of these than the table was made from, such as those for Hive and YARN.
  const bool may_be_bundled = !spark_release.empty() && (class_name.starts_with("org.apache.spark.") ||
                                                         class_name.starts_with("org.apache.hadoop."));
  return may_be_bundled || is_listed(concat(package, '*'), spark_release) ? Presence::unknown
                                                                          : Presence::absent;
}

}  // namespace interp
}  // namespace kryopp::detail
