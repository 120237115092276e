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

  explicit RecordBuilder(const Setup& setup);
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
  /// An array, a collection, a tuple, or an optional such as `scala.Some`.
  Value sequence(std::string_view class_name, std::span<const Value> elements = {});
  Value map(std::string_view class_name, std::span<const Entry> entries = {});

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
  /// These two change a value of this builder, and so every place that shares it.
  void set(Value object, std::string_view field, Value value);
  void set(Value sequence, std::size_t index, Value element);

  /// The builder is then empty, and can make another record.
  Record build(Value root);
  /// Gives up all that was made or edited since the last `build()`.
  void clear();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp
