#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "arrow/declared_columns.hpp"
#include "runtime/work_quota.hpp"

namespace kryopp::detail::arrow {

/// Chooses a table's columns: the narrowest that hold both the records that it is shown and whatever else
/// their classes declare.
class Survey {
 public:
  /// `root_class` may be empty.
  Survey(const Plan& plan, const std::string& root_class);

  void observe(Value record, WorkQuota& quota);

  struct Choices {
    const std::map<std::string, std::string>& types;
    const std::function<void(const std::string&)>& warn;
    bool has_seen_all;
  };
  Column finish(const Choices& choices);

 private:
  struct Draft;

  /// Where the fields of one form go.
  struct Binding {
    StructShape shape;
    std::vector<Draft*> fields;
  };

  /// What is known of one column so far.
  struct Draft {
    Draft* parent = nullptr;
    int depth = 0;
    Type type = Type::unknown;
    std::string first_class;  // Which gave it that type.
    std::string reason;       // Why it has to be text.
    bool has_values = false;
    bool has_nulls = false;
    std::vector<JvmType> declared;

    bool fits_micros = true;
    bool fits_nanos = true;
    bool has_fractions = false;  // Its class allows them.
    std::int64_t integer_digits = 0;
    std::int64_t scale = 0;

    std::multimap<std::string, StructShape> shapes;  // By class.
    std::map<std::string, Draft*> children;
    std::unordered_map<const Form*, Binding> bindings;
  };

  void observe(Draft& draft, Value value);
  void observe_text(Draft& draft, Value value);
  void observe_items(Draft& draft, const Node& node);
  void observe_fields(Draft& draft, const Node& node);
  void spend(std::size_t work);

  void declare(Draft& draft);
  void allow(Draft& draft, const Possibility& possible);

  Draft& child_of(Draft& draft, const std::string& name);
  Draft* element_of(Draft& draft);
  bool add_shape(Draft& draft, const StructShape& shape);
  static void widen(Draft& draft, Type type, std::string_view class_name);
  static void make_json(Draft& draft, std::string reason);
  static void cut_off(Draft& draft, std::string reason);

  Column column_of(Draft& draft, std::string name, const std::string& path, const Choices& choices);
  void add_fields(Column& column, Draft& draft, const std::string& path, const Choices& choices);
  static ColumnType settle_type(Draft& draft);

  const Plan& plan_;
  DeclaredColumns declared_;
  std::deque<Draft> drafts_;  // The first is that of the records.
  std::map<std::string, ColumnType> given_types_;
  std::vector<std::string> paths_;
  std::size_t record_work_ = 0;
  std::string scratch_;
};

}  // namespace kryopp::detail::arrow
