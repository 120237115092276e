#pragma once

#include <memory>
#include <vector>

#include <kryopp/stored_value.hpp>

#include "cursor.hpp"
#include "from_python.hpp"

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
    StoredValueReader reader;
    ToPython values = {};
  };

  struct Writing {
    Writing(Setup its_setup, bool is_for_java) : setup(std::move(its_setup)), is_java(is_for_java) {}

    Setup setup;
    bool is_java;
    FromPython values{setup, is_java};
    StoredValueWriter writer;
  };

  /// How a value is to be written. It has no record yet.
  StoredValue target_for(const Origin* origin) const;
  std::string header_for(const Origin* origin) const;
  void refuse_ambiguous(nb::handle value) const;

  nb::dict given_;
  SourceOptions source_;
  StoredOptions stored_;
  StoredValueReader first_reader_;  // Only its clones read.
  LossWarnings losses_;
  bool has_given_optional_none_ = false;
  bool has_given_optional_bool_ = false;
  // A call takes one out while it holds the GIL, and puts it back when it is done.
  std::vector<std::unique_ptr<Reading>> idle_readings_;
  std::vector<std::unique_ptr<Writing>> idle_writings_;
};

}  // namespace kryopp::python
