#pragma once

#include <map>
#include <string>
#include <string_view>

#include <kryopp/declared_type.hpp>

#include "comparison.hpp"

namespace kryopp::python {

/// Where a value goes, and what is known of it there.
struct Place {
  DeclaredType type;
  Old old = {};            ///< What was there, or beside it.
  std::string named = {};  ///< The class that a `Typed` gives.
  /// The old value comes from a place of another type, so its class may not fit.
  bool is_moved = false;
};

/// Chooses the class of a value that is new or has changed. It takes the one that the value names, or that of
/// the old value, or the one that the declared type gives, or else the usual one of the Python type.
class ClassChoice {
 public:
  ClassChoice(const Setup& setup, Comparison& comparison)
      : setup_(setup), types_(setup), comparison_(comparison) {}

  DeclaredType type_named(std::string_view class_name) { return types_.of(class_name); }

  std::string of_scalar(nb::handle value, const Place& place);
  /// `own` is what it was read from, if it was.
  std::string of_container(nb::handle value, const Place& place, Old own);
  /// The kind of the class's values, if it is one of a container.
  Kind kind_of(std::string_view class_name);

 private:
  std::string usual_container(nb::handle value, const PlainValue& plain);

  Setup setup_;
  DeclaredTypes types_;
  Comparison& comparison_;
  std::map<std::string, Kind, std::less<>> kinds_;
};

/// A `str` as Java's text, in which a lone surrogate takes three bytes.
std::string utf8_of(nb::handle text);
bool is_python_integer(nb::handle value);
bool is_python_bytes(nb::handle value);
bool is_python_container(nb::handle value);

[[noreturn]] void fail_misfit(nb::handle value, std::string_view class_name);

}  // namespace kryopp::python
