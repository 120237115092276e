#include "setupfile/reach.hpp"

#include <kryopp/error.hpp>

namespace kryopp::detail {
namespace {

class Reach {
 public:
  explicit Reach(const Plan& plan) : plan_(plan) {
    const Recipe& recipe = plan.recipe();
    for (const RegisterCall& call : recipe.calls) add(call.class_name);
    for (const DefaultRule& rule : recipe.default_rules) add(rule.supertype);
    for (const std::string& name : recipe.recorded_classes) add(name);
  }

  void add(const std::string& name) {
    if (!name.empty() && names_.insert(name).second) pending_.push_back(name);
  }

  /// Says whether there was a class left to follow.
  bool follow() {
    const bool had_any = !pending_.empty();
    while (!pending_.empty()) {
      const Registration& type = plan_.registration(pending_.back());
      pending_.pop_back();
      visit(layout_if_known(plan_, type), 0);
    }
    return had_any;
  }

  const ClassNames& names() const { return names_; }

 private:
  void visit(const Layout* layout, int depth) {
    if (layout == nullptr) return;
    for (const std::string& body : layout->body_classes) add(body);
    visit(layout->head, depth);
    visit(layout->loop, depth);
    for (const EvolvingField& field : layout->fields) {
      if (field.part == EvolvingField::removed) visit(field.row, depth);
    }
  }

  void visit(const std::vector<Step>& row, int depth) {
    for (const Step& step : row) {
      add(step.type_name);
      if (step.generic) visit(*step.generic);
      visit(step.nested.get(), depth);
      if (depth < deepest_binding) visit(bound_layout(plan_, step), depth + 1);
    }
  }

  void visit(const GenericType& type) {
    add(type.class_name);
    for (const GenericType& argument : type.arguments) visit(argument);
  }

  const Plan& plan_;
  ClassNames names_;
  std::vector<std::string> pending_;
};

class NotingSource final : public ClassSource {
 public:
  explicit NotingSource(std::shared_ptr<const ClassSource> source) : source_(std::move(source)) {}

  std::optional<ClassInfo> find(std::string_view name) const override {
    std::optional<ClassInfo> info = source_->find(name);
    if (!info) return info;
    if (auto values = info->constructor ? source_->run_constructor(name) : std::nullopt)
      info->constructor = std::move(values);
    found.emplace(name, *info);
    return info;
  }
  std::optional<std::vector<std::uint8_t>> class_file(std::string_view name) const override {
    return source_->class_file(name);
  }
  std::shared_ptr<const Layout> follow_serializer(const Plan& plan, const Registration& type,
                                                  const SerializerChoice& serializer) const override {
    return source_->follow_serializer(plan, type, serializer);
  }

  mutable std::map<std::string, ClassInfo> found;

 private:
  std::shared_ptr<const ClassSource> source_;
};

}  // namespace

const Layout* layout_if_known(const Plan& plan, const Registration& type) {
  try {
    const Layout& layout = plan.layout(type);
    return layout.shape != Shape::code ? &layout : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

const Layout* bound_layout(const Plan& plan, const Step& step) {
  if (!step.serializer || step.type_name.empty()) return nullptr;
  return layout_if_known(plan, plan.under(step.serializer.get(), plan.registration(step.type_name)));
}

ClassNames reached_classes(const Plan& plan) {
  Reach reach(plan);
  reach.follow();
  return reach.names();
}

std::map<std::string, ClassInfo> classes_to_record(const Recipe& recipe) {
  if (!recipe.classes) return {};
  const auto source = std::make_shared<const NotingSource>(recipe.classes);
  Recipe noted = recipe;
  noted.classes = source;
  const Plan plan(std::move(noted));
  // Every recorded class is followed, as it will be when the file is saved again.
  Reach reach(plan);
  while (reach.follow()) {
    // Kryo 4 does not ask for type arguments, and a hand-written serializer for nothing. A reader may.
    for (const std::string& name : reach.names()) plan.classes().finality(name);
    for (const auto& [name, info] : source->found) reach.add(name);
  }
  return std::move(source->found);
}

}  // namespace kryopp::detail
