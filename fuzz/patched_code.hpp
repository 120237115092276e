#pragma once

#include "classfile/class_file.hpp"
#include "interp/lifting.hpp"

namespace kryopp::fuzz {

/// One class in front of those that it calls.
class PatchedCode final : public ClassSource {
 public:
  PatchedCode(Bytes patch, const ClassSource& others)
      : bytes_(patch.begin(), patch.end()), info_(detail::parse_class_file(patch)), others_(others) {}

  const std::string& name() const { return info_.name; }
  std::optional<detail::ClassInfo> find(std::string_view name) const override {
    return name == info_.name ? info_ : others_.find(name);
  }
  std::optional<std::vector<std::uint8_t>> class_file(std::string_view name) const override {
    return name == info_.name ? bytes_ : others_.class_file(name);
  }
  std::shared_ptr<const detail::Layout> follow_serializer(
      const detail::Plan& plan, const detail::Registration& type,
      const detail::SerializerChoice& serializer) const override {
    return detail::interp::layout_from_code(plan, type, serializer);
  }

 private:
  std::vector<std::uint8_t> bytes_;
  detail::ClassInfo info_;
  const ClassSource& others_;
};

}  // namespace kryopp::fuzz
