#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/plan/registration.hpp>
#include <kryopp/limits.hpp>
#include <kryopp/output.hpp>

namespace kryopp {

class ClassSource;

namespace detail {

struct Dialect;

/// `Kryo.addDefaultSerializer`: for this class and all its subtypes.
struct DefaultSerializer {
  std::string_view supertype;
  std::string_view serializer;
};

/// What a framework such as Spark does to a `new Kryo()`, around the application's own calls.
struct Framework {
  std::string_view scala_version;  ///< Empty without Scala.
  /// chill's Kryo: Scala objects have no body, and synthetic fields are written.
  bool knows_scala = false;
  std::vector<RegisterCall> calls_before;
  std::vector<RegisterCall> calls_after;
  /// These are added after the application's calls, so a class that it registers does not get them.
  std::vector<DefaultSerializer> late_defaults;
  std::vector<std::string_view> class_tables;
};

/// Everything that goes into a `Setup`.
struct Recipe {
  const Dialect* dialect = nullptr;
  Framework framework;
  std::vector<RegisterCall> calls;
  /// A JVM registrator that the settings name, while no calls stand in for it.
  std::string missing_registrator;
  std::shared_ptr<const ClassSource> classes;
  bool unsafe = false;
  bool references = true;
  bool auto_reset = true;
  bool registration_required = false;
  BufferSizes buffer;
  Limits limits;
};

}  // namespace detail
}  // namespace kryopp
