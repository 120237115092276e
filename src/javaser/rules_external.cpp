// Externalizable classes that make the calls which their rows of the catalogue make: java.time through its
// proxy, and Spark's unsafe values.

#include "javaser/from_java.hpp"
#include "javaser/rules.hpp"
#include "javaser/to_java.hpp"
#include "javaser/zoned_time_form.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "runtime/integer_steps.hpp"
#include "views/time_text.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

/// Reads an object's block data.
class BlockReader {
 public:
  explicit BlockReader(FromJava& in) : in_(in), bytes_(in.block()), input_(bytes_of(bytes_), java_format) {}

  // The offsets of a failure within the block would mislead.
  template <class Read>
  void read_all(Read read) {
    try {
      read();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::limit) throw;
      in_.require(false, "has data that its class does not write");
    }
    in_.require(cursor_.available() == 0, "has more data than its class writes");
  }

  std::uint8_t byte() { return cursor_.read_byte(); }
  std::int32_t zone_offset() { return read_zone_offset(cursor_); }
  std::string utf() {
    const std::size_t size = cursor_.read_number<char16_t>();
    std::string text;
    in_.require(append_units(text, text_of(cursor_.read_bytes(size).data(), size)), "has a damaged name");
    return text;
  }

  Values parts(std::string_view row) { return parts(*find_in_catalogue(row)); }
  Values parts(const Layout& row) {
    Values parts;
    parts.reserve(row.head.size());
    for (const Step& step : row.head) {
      if (is_native(step, Native::remembered_bytes)) {
        parts.push_back(in_.make().primitives(cursor_.read_bytes(in_.count_in(parts.front()))));
        continue;
      }
      const std::int64_t number = read_integer(cursor_, step, IntegerForm::fixed);
      with_primitive_type(
          step.kind, [&]<class T>(T /*zero*/) { parts.push_back(number_value(static_cast<T>(number))); });
    }
    return parts;
  }

 private:
  FromJava& in_;
  std::string bytes_;
  Input input_;
  ReadCursor<RuntimeFormat> cursor_{input_};
};

/// What `write_integer` writes to.
struct BlockWriter {
  template <class T>
  void write_number(T number, IntegerForm /*form*/) const {
    out.put_number(number);
  }
  ToJava& out;
};

void put_parts(ToJava& out, std::string_view row) {
  for (const Step& step : find_in_catalogue(row)->head) {
    const Value part = out.part(step.name);
    is_native(step, Native::remembered_bytes)
        ? out.put_bytes(text_of(part.as_bytes().data(), part.as_bytes().size()))
        : write_integer(BlockWriter{out}, step, part.as_integer());
  }
}

// By the byte that java.time.Ser begins with, from 1.
constexpr auto time_classes = std::to_array<std::string_view>(
    {"Duration", "Instant", "LocalDate", "LocalTime", "LocalDateTime", "ZonedDateTime", "ZoneRegion",
     "ZoneOffset", "OffsetTime", "OffsetDateTime", "Year", "YearMonth", "MonthDay", "Period"});
constexpr std::uint8_t zoned_type = 6;
constexpr std::uint8_t region_type = 7;
constexpr std::uint8_t offset_type = 8;

struct TimeClass {
  std::string name;
  std::string row;
  const Layout* layout;
};

const TimeClass& time_class(std::uint8_t type) {
  static const std::vector<TimeClass> all = [] {
    std::vector<TimeClass> made;
    for (const std::string_view name : time_classes) {
      const std::string row = concat(name, "Serializer");
      made.push_back({concat("java.time.", name), row, find_in_catalogue(row)});
    }
    return made;
  }();
  return all[type - 1U];
}

void zoned_from_java(FromJava& in, BlockReader& block) {
  Values parts = block.parts("OffsetDateTimeSerializer");
  const std::uint8_t zone_type = block.byte();
  in.require(zone_type == region_type || zone_type == offset_type, "has no zone");
  parts.push_back(
      in.make().string(zone_type == region_type ? block.utf() : offset_text(block.zone_offset())));
  const Form& form = zoned_time_form(in.make().forms());
  in.become(ValueAccess::of_node(in.make().node<Value>(form, parts)));
}

void time_from_java(FromJava& in) {
  BlockReader block(in);
  block.read_all([&] {
    const std::uint8_t type = block.byte();
    in.require(type >= 1 && type <= time_classes.size(), "has an unknown type");
    const TimeClass& time = time_class(type);
    if (type == zoned_type) return zoned_from_java(in, block);
    if (type == region_type) return in.become_text(time.name, block.utf());
    in.become(time.name, time.row, block.parts(*time.layout));
  });
}

void put_region(ToJava& out, std::string_view id) {
  const std::string units = modified_utf8(id);
  if (units.size() > UINT16_MAX) out.refuse("its zone's name is too long");
  out.put_number(region_type);
  out.put_number(static_cast<char16_t>(units.size()));
  out.put_bytes(units);
}

void put_zoned(ToJava& out) {
  const std::string zone = out.part("zone").as_string();
  const std::optional<Value> given = out.find_part("totalSeconds");
  const std::int64_t offset = given ? given->as_integer() : offset_in_zone(out.node());
  put_parts(out, "LocalDateTimeSerializer");
  write_zone_offset(BlockWriter{out}, offset);
  if (zone != offset_text(offset)) return put_region(out, zone);
  out.put_number(offset_type);
  write_zone_offset(BlockWriter{out}, offset);
}

void add_times(JavaRules& rules) {
  rules.from_java["java.time.Ser"] = {time_from_java};
  std::uint8_t type = 0;
  for (const std::string_view name : time_classes) {
    ++type;
    rules.to_java[concat("java.time.", name)] = {[type, row = concat(name, "Serializer")](ToJava& out) {
      out.stand_in("java.time.Ser");
      if (type == region_type) return put_region(out, out.text());
      out.put_number(type);
      type == zoned_type ? put_zoned(out) : put_parts(out, row);
    }};
  }
}

}  // namespace

void add_external_rules(JavaRules& rules) {
  add_times(rules);
  rules.to_java["org.apache.spark.sql.catalyst.expressions.codegen.LazilyGeneratedOrdering"] = {
      [](ToJava& out) { out.refuse("Kryo's bytes hold an array in place of its field"); }};
  for (const char* unsafe :
       {"unsafe.types.UTF8String", "sql.catalyst.expressions.UnsafeRow",
        "sql.catalyst.expressions.UnsafeArrayData", "sql.catalyst.expressions.UnsafeMapData"}) {
    const std::string name = concat("org.apache.spark.", unsafe);
    const std::string row = "KryoSerializable:" + name;
    rules.from_java[name] = {[row](FromJava& in) {
      BlockReader block(in);
      block.read_all([&] { in.become(row, block.parts(row)); });
    }};
    rules.to_java[name] = {[row](ToJava& out) { put_parts(out, row); }};
  }
}

}  // namespace kryopp::detail
