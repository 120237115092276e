#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "interp/fields.hpp"
#include "interp/reading.hpp"
#include "views/node_maker.hpp"

namespace kryopp::detail {

/// A value that one call of `read` has taken from the bytes.
struct ReadPart {
  interp::PartTag tag;
  Value value;
  std::size_t held = 0;  ///< For `HeldObserver::name_part`.
  bool is_shown = false;
  /// Where it, or something that was computed from it, shows.
  std::optional<std::string> path = {};
  std::string_view field = {};  ///< One whose value is not known, and comes from this.
};

/// Shows the object that a serializer has made, as nodes. Whatever is known of it is what the JVM would have.
/// The parts that this leaves out are added under `@parts`, unless they have only steered the code.
class CodeView {
 public:
  CodeView(interp::Machine& machine, NodeMaker& maker)
      : machine_(machine), heap_(machine.heap), maker_(maker) {}

  /// Gives the node its form and content. The parts get their `path` only with `wants_paths`.
  void show(CodeNode& node, interp::Word result, std::span<ReadPart> parts, bool wants_paths);

 private:
  struct Pending {
    interp::Object* object;
    Node* node;
    std::string path;
  };

  /// Of a node.
  struct Content {
    View view = View::object;
    std::vector<Part> parts = {};
    Values items = {};
    bool is_exact = true;
  };

  ReadPart* part_of(interp::PartTag tag);
  void account(interp::PartTag tag, const std::string& path);
  std::string inside(const std::string& path, std::string_view segment) const;
  Value value_of(interp::Word word, std::string_view declared, const std::string& path, Content& holder);
  std::optional<Value> as_read(interp::Word word, const std::string& path, Content& holder);
  std::optional<Value> constant_of(interp::Object& object);
  Value marked(Value value, interp::PartTag tag);
  Value unknown(const interp::Object* reason, std::string_view declared, const std::string& path,
                Content& holder);
  Value numbers_of(interp::Object& array, const std::string& path, Content& holder);
  Value library_value(interp::Object& object, const std::string& path, Content& holder);
  bool can_show(interp::Object& object);
  Value shared(Value value);
  interp::Object* by_iterator(interp::Object& object);
  bool may_be_collection(interp::Class& type);
  Content content_of(interp::Object& object, const std::string& path);
  Content elements_of(interp::Object& object, const std::string& path);
  Content fields_of(interp::Object& object, const std::string& path);
  const std::vector<interp::InstanceField>& fields_in(interp::Class& type);
  void drain();
  void fill(Node& node, std::string_view class_name, const Content& content);
  Value node_of_content(std::string_view class_name, const Content& content);
  std::optional<Value> leftovers();
  void refuse_stub(const Content& fields);

  interp::Machine& machine_;
  interp::Heap& heap_;
  NodeMaker& maker_;
  std::map<const interp::Class*, std::vector<interp::InstanceField>> fields_;
  std::map<const interp::Class*, bool> is_collection_;
  std::uint64_t last_serial_ = take_serial_range();

  // Of the current object.
  const Layout* layout_ = nullptr;
  interp::Object* root_ = nullptr;
  std::string_view field_name_;
  std::span<ReadPart> parts_;
  bool wants_paths_ = false;
  bool is_complete_ = true;
  bool hides_fields_ = false;
  std::vector<Pending> pending_;
  std::unordered_map<const interp::Object*, Node*> nodes_;
  /// By an opaque value: the one part that went into it, or null if several did.
  std::optional<std::unordered_map<const interp::Object*, ReadPart*>> sources_;
};

}  // namespace kryopp::detail
