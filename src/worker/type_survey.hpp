#pragma once

#include <set>
#include <vector>

#include <kryopp/detail/verify/outline.hpp>

#include "plan/class_library.hpp"

namespace kryopp::detail::worker {

/// What some C++ types, and all that they hold, ask of the JVM.
class TypeSurvey {
 public:
  void add(const TypeOutline& type);

  const ClassNames& classes() const { return classes_; }
  /// The described types that are not within another, which is where `differences` begins.
  const std::vector<Outliner>& roots() const { return roots_; }
  /// Whether they can share an object or be nested without end. If not, a reference is only a slow copy.
  bool needs_references() const { return needs_references_; }
  bool has_view() const { return has_view_; }

 private:
  void add_class(Outliner outliner);

  ClassNames classes_;
  std::vector<Outliner> roots_;
  std::set<Outliner> seen_;
  std::set<Outliner> open_;
  bool needs_references_ = false;
  bool has_view_ = false;
};

}  // namespace kryopp::detail::worker
