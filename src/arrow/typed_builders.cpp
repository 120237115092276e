// The subclasses of ColumnBuilder.

#include <algorithm>
#include <unordered_map>

#include "arrow/column_builder.hpp"
#include "arrow/struct_shape.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

/// Of values that each take one T.
template <class T>
class FixedBuilder : public ColumnBuilder {
 public:
  using ColumnBuilder::ColumnBuilder;

 protected:
  void put_filler() override { values_.push(T{}); }
  void take_buffers(std::vector<OwnedBytes>& buffers) override { buffers.push_back(values_.take()); }

  /// Throws unless the value has the column's type, which the form of such a node settles.
  const Node& fitting_node(Value value) {
    const Node* node = node_of(value);
    if (node == nullptr || node->form != fitting_) [[unlikely]] {
      if (type_of(value) != column_.type.kind) fail_misfit(value);
      fitting_ = node->form;
    }
    return *node;
  }

  ColumnBuffer values_{context_.memory};

 private:
  const Form* fitting_ = nullptr;
};

template <class T>
class NumberBuilder : public FixedBuilder<T> {
 public:
  using FixedBuilder<T>::FixedBuilder;

  bool append_all(const Node& array) override {
    if (array.form->primitive != kind_of<T>() || array.size == 0) return false;
    std::memcpy(this->values_.extend(array.size * sizeof(T)), array.data, array.size * sizeof(T));
    this->length_ += array.size;
    return true;
  }

 private:
  void put(Value value) override {
    if (ValueAccess::tag(value) == kind_of<T>()) [[likely]] {
      return this->values_.push(ValueAccess::number<T>(value));
    }
    if (!includes(this->column_.type.kind, type_of(value))) this->fail_misfit(value);
    this->values_.push(std::is_integral_v<T> ? static_cast<T>(value.as_integer())
                                             : static_cast<T>(value.as_double()));
  }
};

/// It has a byte for each value until the batch ends, and then packs them in place.
class BooleanBuilder final : public NumberBuilder<bool> {
 public:
  using NumberBuilder::NumberBuilder;

 private:
  void take_buffers(std::vector<OwnedBytes>& buffers) override {
    char* bytes = values_.data();
    for (std::size_t first = 0; first < length_; first += 8) {
      int bits = 0;
      for (std::size_t i = first; i < std::min(first + 8, length_); ++i)
        bits |= (bytes[i] != 0 ? 1 : 0) << i % 8;
      bytes[first / 8] = static_cast<char>(bits);
    }
    buffers.push_back(values_.take((length_ + 7) / 8));
  }
};

template <class T>
class TimeBuilder final : public FixedBuilder<T> {
 public:
  using FixedBuilder<T>::FixedBuilder;

 private:
  void put(Value value) override {
    const std::optional<std::int64_t> count = moment_in(this->fitting_node(value)).as(this->column_.type);
    if (!count) this->fail_misfit(value);
    this->values_.push(static_cast<T>(*count));
  }
};

class DecimalBuilder final : public FixedBuilder<Int128> {
 public:
  using FixedBuilder::FixedBuilder;

 private:
  void put(Value value) override {
    const std::optional<Decimal> number = decimal_in(fitting_node(value));
    const std::optional<Int128> digits = number ? number->as(column_.type) : std::nullopt;
    if (!digits) fail_misfit(value);
    values_.push(*digits);
  }
};

/// Of values that each have a run of bytes or of elements.
class OffsetBuilder : public ColumnBuilder {
 public:
  explicit OffsetBuilder(const Place& place) : ColumnBuilder(place) { end_at(0); }

 protected:
  KRYOPP_INLINE void end_at(std::size_t offset) {
    end_ = offset;
    offsets_.push(static_cast<std::int32_t>(offset));
  }
  void put_filler() override { end_at(end_); }
  void take_buffers(std::vector<OwnedBytes>& buffers) override {
    buffers.push_back(offsets_.take());
    end_at(0);
  }

  std::size_t end_ = 0;  // Of the last value.

 private:
  ColumnBuffer offsets_{context_.memory};
};

class BytesBuilder : public OffsetBuilder {
 public:
  using OffsetBuilder::OffsetBuilder;

 protected:
  KRYOPP_INLINE void put_bytes(std::string_view bytes) {
    copy_text(bytes_.extend(bytes.size()), bytes);
    end_at(bytes_.size());
  }

 private:
  void put(Value value) override {
    if (type_of(value) != Type::binary) fail_misfit(value);
    put_bytes(node_of(value)->text());
  }
  void take_buffers(std::vector<OwnedBytes>& buffers) override {
    OffsetBuilder::take_buffers(buffers);
    buffers.push_back(bytes_.take());
  }

  ColumnBuffer bytes_{context_.memory};
};

class StringBuilder final : public BytesBuilder {
 public:
  using BytesBuilder::BytesBuilder;

 private:
  void put(Value value) override {
    const Node* node = node_of(value);
    const std::string_view text =
        node != nullptr && node->form->view == View::text ? node->text() : other_text(value);
    if (!is_unicode(text)) fail_misfit(value);
    put_bytes(text);
  }

  KRYOPP_NOINLINE std::string_view other_text(Value value) {
    const Node* node = node_of(value);
    const bool is_formatted = node != nullptr && node->form->view == View::formatted;
    if (!(is_formatted ? value.kind() == Kind::string : type_of(value) == Type::string)) fail_misfit(value);
    const std::string_view text = text_in(value, context_.scratch);
    // The digits of a huge number take far longer to make than to copy.
    constexpr std::size_t longest_cheap_text = 1024;
    constexpr std::size_t work_of_a_digit = 256;
    if (is_formatted && text.size() > longest_cheap_text)
      context_.quota->spend(text.size() * work_of_a_digit);
    return text;
  }
};

class JsonBuilder final : public BytesBuilder {
 public:
  using BytesBuilder::BytesBuilder;

 private:
  void put(Value value) override {
    if (const std::optional<std::string> pointer = pointer_to_enclosing(node_of(value))) {
      const Node text = text_node(*pointer);
      return put_bytes(concat("{\"@ref\":", json_of(ValueAccess::of_node(text)), '}'));
    }
    put_bytes(json_of(value));
  }

  std::string_view json_of(Value value) {
    std::string& line = context_.json_text.text;
    line.clear();
    context_.json.write(value);
    context_.json.flush();
    line.pop_back();
    return line;
  }
};

/// Of lists and maps.
class ListBuilder final : public OffsetBuilder {
 public:
  explicit ListBuilder(const Place& place) : OffsetBuilder(place) { add_children(); }

 private:
  void put(Value value) override {
    const Node* node = open_ = node_of(value);
    const bool is_list = column_.type.kind == Type::list;
    ColumnBuilder& elements = *children_.front();
    if (is_list && node != nullptr && node->form->view == View::elements) [[likely]] {
      for (const Value element : node->elements()) elements.append(element);
    } else if (type_of(value) != (is_list ? Type::list : Type::map)) {
      fail_misfit(value);
    } else {
      is_list ? put_elements(Elements(*node), elements) : put_entries(Elements(*node), elements);
    }
    end_at(elements.length());
  }

  static void put_elements(const Elements& items, ColumnBuilder& elements) {
    if (items.node().form->view == View::primitives && elements.append_all(items.node())) return;
    for (const Value element : items) elements.append(element);
  }

  void put_entries(const Elements& items, ColumnBuilder& entries) const {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::pair<Value, Value> entry = items.entry(i);
      if (column_.type.kind == Type::map && without_optional(entry.first).is_null())
        fail_misfit("a key that is null", "json");
      entries.append(PairNode(entry).value());
    }
  }

  std::optional<std::size_t> current_index() const override { return children_.front()->length() - end_; }
};

class StructBuilder final : public ColumnBuilder {
 public:
  explicit StructBuilder(const Place& place) : ColumnBuilder(place) { add_children(); }

 private:
  /// Where the fields of one form go.
  struct Binding {
    StructShape shape;
    std::vector<ColumnBuilder*> fields;
    std::vector<ColumnBuilder*> absent;
  };

  void put(Value value) override {
    const Node* node = open_ = node_of(value);
    if (node == nullptr || node->form != last_form_) [[unlikely]] {
      last_ = &binding_of(value);
      last_form_ = node->form;
    }
    const Binding& binding = *last_;
    if (has_class_column_) {
      const Node name = text_node(binding.shape.class_name);
      children_.front()->append(ValueAccess::of_node(name));
    }
    if (binding.shape.is_plain()) [[likely]] {
      put_fields(binding, node->items().data());
    } else {
      put_fields(binding, FieldValues(*node, binding.shape, context_.plan.classes()).values().data());
    }
  }

  KRYOPP_INLINE static void put_fields(const Binding& binding, const Value* values) {
    for (ColumnBuilder* field : binding.fields) field->append(*values++);
    for (ColumnBuilder* field : binding.absent) field->append(Value());
  }

  void put_filler() override {
    for (const std::unique_ptr<ColumnBuilder>& child : children_) child->append(Value());
  }

  KRYOPP_NOINLINE const Binding& binding_of(Value value) {
    if (type_of(value) != Type::structure) fail_misfit(value);
    const Form& form = *node_of(value)->form;
    if (const auto known = bindings_.find(&form); known != bindings_.end()) return known->second;
    Binding binding{shape_of(form), {}, {}};
    if (!column_.class_name.empty() && binding.shape.class_name != column_.class_name) fail_misfit(value);
    std::unordered_map<std::string_view, ColumnBuilder*> unused;
    for (std::size_t i = has_class_column_ ? 1 : 0; i < children_.size(); ++i)
      unused.emplace(column_.children[i].name, children_[i].get());
    for (const Part& field : binding.shape.fields) {
      const auto found = unused.extract(field.key);
      if (!found) fail_misfit(concat("the field ", excerpt(field.key), " of a ", form.class_name), "json");
      binding.fields.push_back(found.mapped());
    }
    for (const auto& [name, child] : unused) binding.absent.push_back(child);
    return bindings_.emplace(&form, std::move(binding)).first->second;
  }

  bool has_class_column_ = column_.has_class_column();
  std::unordered_map<const Form*, Binding> bindings_;
  const Form* last_form_ = nullptr;
  const Binding* last_ = nullptr;
};

}  // namespace

std::unique_ptr<ColumnBuilder> make_builder(const ColumnBuilder::Place& place) {
  switch (place.column.type.kind) {
    case Type::boolean: return std::make_unique<BooleanBuilder>(place);
    case Type::int8: return std::make_unique<NumberBuilder<std::int8_t>>(place);
    case Type::int16: return std::make_unique<NumberBuilder<std::int16_t>>(place);
    case Type::int32: return std::make_unique<NumberBuilder<std::int32_t>>(place);
    case Type::int64: return std::make_unique<NumberBuilder<std::int64_t>>(place);
    case Type::float32: return std::make_unique<NumberBuilder<float>>(place);
    case Type::float64: return std::make_unique<NumberBuilder<double>>(place);
    case Type::binary: return std::make_unique<BytesBuilder>(place);
    case Type::string: return std::make_unique<StringBuilder>(place);
    case Type::decimal: return std::make_unique<DecimalBuilder>(place);
    case Type::date: return std::make_unique<TimeBuilder<std::int32_t>>(place);
    case Type::time:
    case Type::local_timestamp:
    case Type::timestamp:
    case Type::duration: return std::make_unique<TimeBuilder<std::int64_t>>(place);
    case Type::list:
    case Type::map:
    case Type::entries: return std::make_unique<ListBuilder>(place);
    case Type::structure: return std::make_unique<StructBuilder>(place);
    case Type::unknown:
    case Type::json: break;
  }
  return std::make_unique<JsonBuilder>(place);
}

}  // namespace kryopp::detail::arrow
