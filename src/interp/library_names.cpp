#include "interp/library_names.hpp"

#include <algorithm>
#include <array>

#include "wire/message.hpp"

namespace kryopp::detail::interp {
namespace {

bool starts_with_any(std::string_view name, const auto& prefixes) {
  return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

bool is_logger(std::string_view name) {
  constexpr std::array prefixes{"org.slf4j.",
                                "org.apache.log4j.",
                                "org.apache.logging.log4j.",
                                "org.apache.commons.logging.",
                                "java.util.logging.",
                                "java.lang.System$Logger",
                                "java.io.PrintStream",
                                "scala.Console$",
                                "com.typesafe.scalalogging.",
                                "org.log4s.",
                                "grizzled.slf4j.",
                                "org.apache.spark.internal.Logging"};
  return starts_with_any(name, prefixes) || name.ends_with(".minlog.Log");
}

bool is_of_kryo(std::string_view name) {
  const auto has = [name](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (name.starts_with('[')) return false;
  const std::string_view package = name.substr(0, name.rfind('.'));
  return has("esotericsoftware.kryo.") || has("esotericsoftware.kryo5.") || has(".objenesis.") ||
         (name.ends_with("Serializer") &&
          (package == "com.twitter.chill" || package == "com.twitter.chill.java"));
}

}  // namespace

bool is_modelled_library(std::string_view class_name) {
  constexpr std::array packages{"java.", "javax.", "jdk.", "sun.", "scala."};
  return starts_with_any(class_name, packages) || is_of_kryo(class_name) || is_logger(class_name);
}

std::string model_name_of(std::string_view class_name) {
  if (is_logger(class_name)) return std::string(logger_model);
  if (!is_of_kryo(class_name)) return std::string(class_name);
  if (class_name.ends_with("Serializer")) return "kryo.Serializer";
  if (class_name.ends_with("SerializerConfig")) return "kryo.Config";
  if (class_name.ends_with("SerializerFactory")) return "kryo.Factory";
  return concat("kryo.", class_name.substr(class_name.find_last_of(".$") + 1));
}

}  // namespace kryopp::detail::interp
