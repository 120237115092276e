#include <kryopp/reports.hpp>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::string sample = arguments[1];
  const kryopp::SourceOptions source{.writer = {.spark = "4.1"}, .class_path = sample + "/orders.jar"};
  const kryopp::Report bytes = kryopp::profile(source, {.paths = {sample + "/shuffle_0_0_0.data"}});
  const kryopp::Report settings = kryopp::diagnose(source, {.paths = {sample + "/spark.conf"}});
  const bool has_orders = bytes.text.find("kryopp.sample.Order") != std::string::npos;
  return has_orders && settings.json.find("\"findings\"") != std::string::npos ? 0 : 1;
}
