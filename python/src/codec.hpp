#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cursor.hpp"
#include "source/lone_values.hpp"

namespace kryopp::python {

/// `loads` and `dumps` under one choice of options. Any number of threads may use it.
class Codec {
 public:
  explicit Codec(nb::dict options);
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  nb::object loads(const nb::bytes& data);

 private:
  struct Reading {
    detail::LoneValues reader;
    ToPython values = {};
  };

  nb::dict given_;
  detail::InputOptions options_;
  std::optional<Setup> setup_;  // If the options name the writer.
  LossWarnings losses_;
  // A call takes one out while it holds the GIL, and puts it back when it is done.
  std::vector<std::unique_ptr<Reading>> idle_readings_;
};

}  // namespace kryopp::python
