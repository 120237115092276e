// pekko-kryo-serialization 1.x and akka-kryo-serialization are here, as they need the classes of Scala that
// come with Spark's tables.

#include "spark/presets.hpp"

#include <array>

#include "plan/plan.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

// In Kryo 5's order of precedence.
constexpr auto pekko_defaults = std::to_array<DefaultSerializer>({
    {"org.apache.pekko.util.ByteString", "pekko.ByteStringSerializer"},
    {"akka.util.ByteString", "pekko.ByteStringSerializer"},
    {"org.apache.pekko.actor.ActorRef", "pekko.ActorRefSerializer"},
    {"akka.actor.ActorRef", "pekko.ActorRefSerializer"},
    {"scala.collection.mutable.BitSet", "FieldSerializer"},
    {"scala.collection.mutable.SortedSet", "pekko.ScalaSortedSetSerializer"},
    {"scala.collection.immutable.BitSet", "FieldSerializer"},
    {"scala.collection.immutable.SortedSet", "pekko.ScalaSortedSetSerializer"},
    {"scala.collection.immutable.SortedMap", "pekko.ScalaSortedMapSerializer"},
    {"scala.collection.immutable.Map", "pekko.ScalaMapSerializer"},
    {"scala.collection.mutable.Map", "pekko.ScalaMapSerializer"},
    {"scala.collection.Iterable", "pekko.ScalaCollectionSerializer"},
    {"scala.runtime.BoxedUnit", "pekko.ScalaUnitSerializer"},
    {"scala.Enumeration$Value", "pekko.EnumerationNameSerializer"},
});

// As in tables/, so that an application's jar is enough.
constexpr std::string_view byte_strings =
    "akka.util.ByteString\t401\tjava.lang.Object\n"
    "akka.util.ByteString$ByteString1\t11\takka.util.ByteString\n"
    "akka.util.ByteString$ByteString1C\t11\takka.util.ByteString\n"
    "akka.util.ByteString$ByteStrings\t11\takka.util.ByteString\n"
    "org.apache.pekko.util.ByteString\t401\tjava.lang.Object\n"
    "org.apache.pekko.util.ByteString$ByteString1\t11\torg.apache.pekko.util.ByteString\n"
    "org.apache.pekko.util.ByteString$ByteString1C\t11\torg.apache.pekko.util.ByteString\n"
    "org.apache.pekko.util.ByteString$ByteStrings\t11\torg.apache.pekko.util.ByteString\n";

SetupBuilder pekko() {
  SetupBuilder builder = kryo5().registration_required(false).references(true);
  Recipe& recipe = BuilderAccess::recipe(builder);
  recipe.optimized_generics = false;
  Framework& framework = recipe.framework;
  framework.preset = "pekko";
  framework.scala_version = "2.13";
  framework.knows_scala = true;
  framework.calls_before = {{"scala.Enumeration$Val"}, {"scala.Enumeration$Value"}};
  framework.late_defaults.assign(pekko_defaults.begin(), pekko_defaults.end());
  framework.class_tables = {byte_strings, scala_class_table(framework.scala_version)};
  return builder;
}

}  // namespace

SetupBuilder preset_named(std::string_view name) {
  if (lower_case(name) == "redisson") return redisson();
  if (lower_case(name) == "pekko" || lower_case(name) == "akka") return pekko();
  throw Error(ErrorKind::bad_setup, concat("there is no preset '", excerpt(name), "'"),
              "Use redisson or pekko.");
}

}  // namespace kryopp::detail
