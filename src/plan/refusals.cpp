#include "plan/refusals.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <kryopp/error.hpp>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

struct Refusal {
  std::string_view serializer;
  const char* reason;
  const char* advice;
};

constexpr const char* add_the_code =
    "If its jar is missing, add that to --classpath. Otherwise describe its steps in a setup file (--setup).";

constexpr std::array refusals{
    Refusal{"KryoSerializableSerializer", "is KryoSerializable, and its code is not on the classpath",
            add_the_code},
    Refusal{"unknown", "has a serializer whose layout kryopp does not know", describe_the_steps},
    Refusal{doubtful_id, "has this id in only some of the Spark releases that fit the first records",
            "Give --spark RELEASE or --event-log LOG."},
    Refusal{"ClosureSerializer", "stands for a lambda, which only a JVM with its code can rebuild",
            "Make the field that holds the lambda transient, or use a named class in its place."},
    Refusal{
        "org.apache.spark.serializer.GenericAvroSerializer",
        "is an Avro value, which Spark writes in Avro's own encoding",
        "Map it to a case class or a Row in the job, or write Avro files and read them with Avro's tools."},
};

}  // namespace

bool is_out_of_reach(std::string_view serializer) {
  return std::ranges::count(refusals | std::views::drop(2), serializer, &Refusal::serializer) > 0;
}

void refuse(std::string_view class_name, std::string_view serializer) {
  const auto* known = std::ranges::find(refusals, serializer, &Refusal::serializer);
  if (known != refusals.end()) {
    throw Error(ErrorKind::unsupported, concat(class_name, ' ', known->reason), known->advice);
  }
  throw Error(ErrorKind::unsupported,
              concat(class_name, " is written by ", serializer, ", whose layout kryopp does not know"),
              add_the_code);
}

void require_kryo_settings(const Recipe& recipe) {
  if (!recipe.is_java_only) return;
  throw Error(ErrorKind::bad_setup, no_kryo_settings,
              "Give --spark RELEASE, such as --spark 4.1, or --event-log LOG, --kryo 4 or 5, --preset "
              "redisson or --setup FILE, or "
              "set SPARK_HOME.");
}

}  // namespace kryopp::detail
