#include "registrators.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include <kryopp/instant.hpp>
#include <kryopp/layout.hpp>

#include "model.hpp"

namespace exchange {
namespace {

using namespace kryopp::step;
using enum kryopp::IntegerForm;

// The serializers of kryopp.exchange.Serializers.
constexpr auto click_layout = kryopp::layout(
    write_long<"userId", &Click::user_id, positive>, write_int<"itemId", &Click::item_id, var_positive>,
    write_long<"ts", &Click::ts, var_positive>, write_string<"page", &Click::page>);

constexpr auto instant_layout = kryopp::layout(write_long<"millis", kryopp::epoch_millis, fixed>);

constexpr auto packet_layout = kryopp::layout(
    write_boolean<"flag", &Packet::flag>, write_byte<"tiny", &Packet::tiny>,
    write_short<"small", &Packet::small>, write_char<"unit", &Packet::unit>,
    write_int<"fixed", &Packet::fixed, fixed>, write_int<"signed", &Packet::any_sign, any_sign>,
    write_long<"varLong", &Packet::var_long, var_any_sign>, write_float<"single", &Packet::single>,
    write_double<"wide", &Packet::wide>, write_string<"text", &Packet::text>,
    write_class_and_object<"any", &Packet::any>, write_object_or_null<"orNull", &Packet::or_null>,
    write_object<"sure", &Packet::sure>);

void explicit_ids(kryopp::SetupBuilder& kryo) {
  kryo.add<Click>(1000).add<Point>(45).add<Color>().add<Operation>();
  kryo.add<std::vector<Click>, jvm::Array<>>(90).add("kryopp.exchange.Model$Circle").add<Point>();
}

void layouts(kryopp::SetupBuilder& kryo) {
  kryo.add<Click>(click_layout).add<kryopp::Instant>(instant_layout).add<Packet>(packet_layout, 500);
}

void no_auto_reset(kryopp::SetupBuilder& kryo) { kryo.auto_reset(false); }

}  // namespace

Registrator registrator_named(std::string_view class_name) {
  if (class_name.ends_with("$ExplicitIds")) return explicit_ids;
  if (class_name.ends_with("$Layouts")) return layouts;
  if (class_name.ends_with("$NoAutoReset")) return no_auto_reset;
  throw std::invalid_argument("no function stands for " + std::string(class_name));
}

}  // namespace exchange
