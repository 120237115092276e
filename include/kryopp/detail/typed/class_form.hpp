#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/runtime/collection_head.hpp>
#include <kryopp/opaque.hpp>
#include <kryopp/preserved.hpp>

// What a `Preserved` keeps beside its content. It goes by names, and so outlasts its reader and its setup.
namespace kryopp::detail {

struct JavaOriginal;

/// The class that a value was read as, and what its serializer wrote beside the elements.
struct ClassForm {
  std::string class_name;
  std::string_view tag_class;  ///< A member with another tag takes no notice of this form.
  std::string array_class;     ///< Of a sequence that travels as an array. Of an `EnumSet`, its enum.
  std::vector<Opaque> parts;   ///< Such as a comparator.
  /// Of the container behind a view, such as an unmodifiable one. Only that has a provenance here.
  std::shared_ptr<const ClassForm> wrapped;
  Provenance provenance;
  std::shared_ptr<const JavaOriginal> original;  ///< Of a container that came in Java serialization.
};

/// The form's own class, unless that cannot have this many elements: `Nil` then becomes `::`, and
/// `Collections.emptyList()` an `ArrayList`.
const Registration& class_for_size(CodecState& state, const ClassForm& form, std::size_t size);
const Registration& class_named(const CodecState& state, std::string_view name);

/// These ask what a class's serializer does.
BodyTraits traits_of_class(const CodecState& state, const Registration& type);
bool has_one_instance(const CodecState& state, const Registration& type);
/// Whether the JVM puts a new key in its place among the others.
bool sorts_keys(const CodecState& state, const Registration& type);

/// The form of a Scala `TreeSet` or `TreeMap` in natural order. `key` is a title such as `Int` or `String`.
/// If it is empty, the keys have no such order, and this throws.
ClassForm natural_order(const CodecState& state, std::string_view key);
/// Throws if a form that has been read has any other `Ordering`.
void require_natural_order(const ClassForm& form, std::string_view key);

/// `part` is a noun phrase.
[[noreturn]] KRYOPP_COLD void fail_unpreserved(std::string_view class_name, std::string_view part);

}  // namespace kryopp::detail
