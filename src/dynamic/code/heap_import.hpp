#pragma once

#include <unordered_map>

#include "interp/reading.hpp"

namespace kryopp::detail {

/// Gives a serializer's code what Kryo has read for it. An object gets its content only if the code looks.
class HeapImport {
 public:
  explicit HeapImport(interp::Reading& reading);
  HeapImport(const HeapImport&) = delete;
  HeapImport& operator=(const HeapImport&) = delete;

  /// A number is in a box.
  interp::Word object_for(Value value);
  static interp::Word number_for(Value value);
  /// The object that code has made, or is making, of this node.
  void note(const Node& node, interp::Word object) { objects_[&node] = object; }
  void clear() { objects_.clear(); }

 private:
  interp::Word import(const Node& node);
  interp::Word static_field(const std::string& class_name, const std::string& name);
  void load(interp::Object& object);
  void load_elements(interp::Object& object, const Node& node);

  interp::Reading& reading_;
  interp::Machine& machine_;
  interp::Heap& heap_;
  std::unordered_map<const Node*, interp::Word> objects_;
};

}  // namespace kryopp::detail
