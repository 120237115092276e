#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cursor.hpp"
#include "from_python.hpp"
#include "source/lone_values.hpp"
#include "wire/text_sink.hpp"

namespace kryopp::python {

/// `loads` and `dumps` under one choice of options. Any number of threads may use it.
class Codec {
 public:
  explicit Codec(nb::dict options);
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  nb::object loads(const nb::bytes& data);
  nb::bytes dumps(nb::handle value, bool allows_loss);

 private:
  struct Reading {
    Reading(const detail::InputOptions& options, const std::optional<Setup>& setup)
        : reader(options, setup) {}

    detail::LoneValues reader;
    ToPython values;
  };

  struct Writing {
    explicit Writing(Setup its_setup) : setup(std::move(its_setup)) {}

    Setup setup;
    FromPython values{setup};
    detail::TextSink written;
    std::optional<ValueWriter> writer;
  };

  /// What a value is written under.
  struct Target {
    const Setup& setup;
    std::string root_class;
    bool is_java;
  };

  Target target_for(const Origin* origin) const;
  std::string header_for(const Origin* origin) const;

  nb::dict given_;
  detail::InputOptions options_;
  std::optional<Setup> setup_;  // If the options name the writer.
  LossWarnings losses_;
  // A call takes one out while it holds the GIL, and puts it back when it is done.
  std::vector<std::unique_ptr<Reading>> idle_readings_;
  std::vector<std::unique_ptr<Writing>> idle_writings_;
};

}  // namespace kryopp::python
