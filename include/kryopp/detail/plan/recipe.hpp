#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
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
struct SetupCode;

/// `Kryo.addDefaultSerializer`: for this class and all its subtypes.
struct DefaultSerializer {
  std::string_view supertype;
  std::string_view serializer;
  bool is_one_instance = false;  ///< Else each class gets a serializer of its own.
};

/// The application's call of `addDefaultSerializer`, or without a supertype of `setDefaultSerializer`.
struct DefaultRule {
  std::string supertype;
  SerializerChoice serializer;
  std::size_t earlier_calls = 0;  ///< How many of `Recipe::calls` came before it, and so are not affected.
};

/// What a framework such as Spark does to a `new Kryo()`, around the application's own calls.
struct Framework {
  std::string_view spark_release;  ///< Empty unless it is Spark.
  std::string_view preset;         ///< The name of any other.
  std::string_view scala_version;  ///< Empty without Scala.
  /// chill's Kryo: Scala objects have no body, and synthetic fields are written.
  bool knows_scala = false;
  std::vector<RegisterCall> calls_before;
  std::vector<RegisterCall> calls_after;
  /// These are added after the application's calls, so a class that it registers does not get them.
  std::vector<DefaultSerializer> late_defaults;
  std::vector<std::string_view> class_tables;
};

/// How Kryo makes an object before it reads the fields.
enum class Instantiator : std::uint8_t {
  constructor,     ///< With its constructor without parameters, if it has one.
  no_constructor,  ///< As `StdInstantiatorStrategy` does.
  unknown,
};

/// Everything that goes into a `Setup`.
struct Recipe {
  const Dialect* dialect = nullptr;
  Framework framework;
  std::vector<RegisterCall> calls;
  std::vector<DefaultRule> default_rules;
  /// What the application's own serializers do, by the names under which calls and annotations know them.
  std::map<std::string, SerializerChoice, std::less<>> named_serializers;
  std::vector<std::string> context;  ///< The keys in `Kryo.getContext()`, which switch `@Optional` fields on.
  /// The JVM registrators that the settings name, between commas, while no calls stand in for them.
  std::string missing_registrator;
  std::shared_ptr<const ClassSource> classes;
  /// The code that made the calls, if it was followed. A reader runs it again, to have its serializers.
  std::shared_ptr<const SetupCode> code;
  /// The classes that a setup file has described, which stay in it when it is saved again.
  std::vector<std::string> recorded_classes;
  bool unsafe = false;
  bool fast_output = false;  ///< Kryo 4's `FastOutput`, unless `unsafe` is on.
  /// `setOptimizedGenerics`, where it was called.
  std::optional<bool> optimized_generics;
  Instantiator instantiator = Instantiator::constructor;
  int jdk = 17;  ///< The writer's, whose classes' fields may differ from those of another.
  bool references = true;
  bool auto_reset = true;
  bool registration_required = false;
  /// Nothing says how Kryo was set up, so only Java serialization can be read.
  bool is_java_only = false;
  /// `spark.serializer` names `JavaSerializer`. `Encoders.kryo` uses Kryo all the same, and so do our
  /// writers.
  bool prefers_java = false;
  std::uint32_t object_stream_reset =
      0;  ///< After how many objects Java serialization is reset; 0 for never.
  BufferSizes buffer;
  Limits limits;
};

}  // namespace detail
}  // namespace kryopp
