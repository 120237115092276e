#include "job/doctor_request.hpp"

namespace kryopp::detail::job {

doctor::Request doctor_request(const SetupOptions& options, const SetupContext& context) {
  const bool names_own_setup = options.kryo || options.preset || options.file;
  const auto make_setup = [=](const std::string& release, const std::vector<std::string>& settings) {
    SetupOptions source = options;
    if (!names_own_setup) {
      source.spark = release;
      source.properties_files.clear();
      source.settings = settings;
    }
    return Setups(context).source(source);
  };
  return {.properties_files = options.properties_files,
          .settings = options.settings,
          .release = options.spark.value_or(""),
          .class_path = context.class_path,
          .names_own_setup = names_own_setup,
          .make_setup = make_setup};
}

}  // namespace kryopp::detail::job
