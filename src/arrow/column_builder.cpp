#include "arrow/column_builder.hpp"

#include <algorithm>

#include <kryopp/detail/runtime/error_path.hpp>

#include "arrow/exported.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

struct ArrayParts {
  explicit ArrayParts(std::size_t child_count) : children(child_count) {}

  std::vector<OwnedBytes> buffers;
  std::vector<const void*> pointers;
  ExportedChildren<ArrowArray> children;
};

std::string pointer_token(std::string_view name) {
  std::string token = "/";
  for (const char c : name) token += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  return token;
}

}  // namespace

void ColumnBuilder::add_children() {
  for (const Column& child : column_.children) children_.push_back(make_builder({child, this, context_}));
}

void ColumnBuilder::cover_with_validity(std::size_t count) {
  while (validity_.size() * 8 < count) validity_.push(UINT64_MAX);
}

void ColumnBuilder::put_null() {
  cover_with_validity(length_ + 1);
  char& bits = validity_.data()[length_ / 8];
  bits = static_cast<char>(bits & ~(1 << length_ % 8));
  ++nulls_;
  put_filler();
}

void ColumnBuilder::finish(ArrowArray& out) {
  auto parts = std::make_unique<ArrayParts>(children_.size());
  if (nulls_ > 0) cover_with_validity(length_);
  parts->buffers.push_back(nulls_ > 0 ? validity_.take() : nullptr);
  take_buffers(parts->buffers);
  for (const OwnedBytes& buffer : parts->buffers) parts->pointers.push_back(buffer.get());
  for (std::size_t i = 0; i < children_.size(); ++i) children_[i]->finish(parts->children[i]);
  out = {};
  out.length = static_cast<std::int64_t>(std::exchange(length_, 0));
  out.null_count = static_cast<std::int64_t>(std::exchange(nulls_, 0));
  out.n_buffers = static_cast<std::int64_t>(parts->pointers.size());
  out.buffers = parts->pointers.data();
  parts->children.attach_to(out);
  hand_over(std::move(parts), out);
}

std::string ColumnBuilder::column_path() const {
  return parent_ == nullptr ? ""
                            : child_path(parent_->column_path(), parent_->column_.type.kind, column_.name);
}

std::vector<std::string> ColumnBuilder::steps(bool as_pointer) const {
  if (parent_ == nullptr) return {};
  std::vector<std::string> found = parent_->steps(as_pointer);
  const std::optional<std::size_t> index = parent_->current_index();
  if (as_pointer) {
    found.push_back(index ? concat('/', *index) : pointer_token(column_.name));
  } else {
    found.push_back(index ? concat('[', *index, ']') : column_.name);
  }
  return found;
}

std::optional<std::string> ColumnBuilder::pointer_to_enclosing(const Node* node) const {
  for (const ColumnBuilder* outer = parent_; outer != nullptr && node != nullptr; outer = outer->parent_) {
    if (outer->open_ == node) return joined(outer->steps(true), "");
  }
  return std::nullopt;
}

void ColumnBuilder::fail_misfit(Value value) const {
  if (value.is_null()) fail_misfit("a record that is null", "json");
  const Type type = type_of(value);
  if (!is_textual(type)) fail_misfit(concat("a ", value.class_name()), "json");
  const std::string_view text = text_in(value, context_.scratch);
  if (!is_unicode(text)) fail_misfit("half of a surrogate pair, which is not Unicode", "json");
  fail_misfit(concat("the ", value.class_name(), ' ', excerpt(text)),
              is_textual(column_.type.kind) ? "string" : "json");
}

void ColumnBuilder::fail_misfit(std::string_view what, std::string_view fitting_type) const {
  const std::string path = column_path();
  const std::string type = column_.class_name.empty() ? concat("has the type ", name_of(column_.type))
                                                      : concat("has the fields of ", column_.class_name);
  Location where;
  where.path = join_path(steps(false));
  throw Error(
      ErrorKind::mismatch,
      concat(path.empty() ? "the table" : concat("the column ", path), ' ', type, ", and cannot hold ", what),
      concat("Unless they are given, the types come from the classes and the first records. Give "
             "sample=\"all\" to choose them from all records, or types={\"",
             path, "\": \"", fitting_type, "\"} (TableOptions in C++)."),
      std::move(where));
}

}  // namespace kryopp::detail::arrow
