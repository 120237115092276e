#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include <kryopp/setup.hpp>
#include <kryopp/value.hpp>

namespace kryopp {

/// Makes a record from nothing, or a changed copy of one that was read. The values that it gives last until
/// `build()`, and after that as long as the record. It is for one thread at a time.
///
/// A value of this builder that is put in two places is one shared object. A value of another record is
/// copied each time that it is put anywhere. A value that does not fit the class of its field or array throws
/// `ErrorKind::mismatch`; type arguments are not checked.
class RecordBuilder {
 public:
  using NamedValue = std::pair<std::string_view, Value>;
  using Entry = std::pair<Value, Value>;

  /// `is_for_java` says that a `JavaWriter` will write the records, although the setup does not ask for that.
  explicit RecordBuilder(const Setup& setup, bool is_for_java = false);
  RecordBuilder(RecordBuilder&&) noexcept;
  RecordBuilder& operator=(RecordBuilder&&) noexcept;
  ~RecordBuilder();

  /// Each is a box of its own width. In a field or an array of primitives it takes that type, if it fits.
  static Value boolean(bool value);
  static Value integer(std::int64_t value, Kind kind);
  /// An `int` if it fits one, and else a `long`.
  static Value integer(std::int64_t value);
  static Value floating(double value, Kind kind = Kind::float64);

  /// UTF-8.
  Value string(std::string_view text);
  Value bytes(Bytes bytes);
  Value constant(std::string_view enum_class, std::string_view name);
  /// The inverse of `Value::as_string()`, for a class that shows as text: a time, a date, a big number, a
  /// `UUID`, an enum and so on. It also makes a `char`. A `ZoneId`, a `TimeZone` or a `Charset` gets the
  /// class that the JVM would give it.
  Value text(std::string_view class_name, std::string_view text);
  /// An object with the fields that `schema_of` lists. Those that are not given are null, zero or false.
  Value object(std::string_view class_name, std::span<const NamedValue> fields = {});
  /// An array, a collection, a tuple, or an optional such as `scala.Some` or an empty `java.util.Optional`.
  Value sequence(std::string_view class_name, std::span<const Value> elements = {});
  Value map(std::string_view class_name, std::span<const Entry> entries = {});
  Value enum_set(std::string_view enum_class, std::span<const Value> constants = {});

  Value object(std::string_view class_name, std::initializer_list<NamedValue> fields) {
    return object(class_name, std::span(fields));
  }
  Value sequence(std::string_view class_name, std::initializer_list<Value> elements) {
    return sequence(class_name, std::span(elements));
  }
  Value map(std::string_view class_name, std::initializer_list<Entry> entries) {
    return map(class_name, std::span(entries));
  }

  /// A copy of the record's value that can be changed, with its classes, order and sharing.
  Value edit(const Record& record);
  /// The same of a value within the record. It is copied only once, by itself or with what holds it. For this
  /// and the next two, the record must stay as it is, and where it is, until `build()`.
  Value copy_of(const Record& record, Value original);
  /// Another object with the same fields, or an empty collection with the same class and comparator.
  Value another_like(const Record& record, Value original);
  /// Another value of the same Scala `Enumeration`.
  Value enumerated(const Record& record, Value original, std::int64_t id);

  /// These four change a value of this builder, and so every place that shares it.
  void set(Value object, std::string_view field, Value value);
  void set(Value sequence, std::size_t index, Value element);
  /// A collection keeps its identity and its comparator. One that is given what it holds is written as it
  /// came.
  void assign(Value sequence, std::span<const Value> elements);
  void assign(Value map, std::span<const Entry> entries);

  /// The builder is then empty, and can make another record.
  Record build(Value root);
  /// Gives up all that was made or edited since the last `build()`.
  void clear();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp
