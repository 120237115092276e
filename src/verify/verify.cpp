#include <algorithm>
#include <deque>
#include <set>

#include <kryopp/detail/verify/outline.hpp>

#include "model/class_names.hpp"
#include "plan/annotations.hpp"
#include "plan/class_views.hpp"
#include "verify/class_use.hpp"
#include "verify/library_types.hpp"
#include "verify/verify_constants.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

const char* kind_name(ClassKind kind) {
  switch (kind) {
    case ClassKind::record: return "a record";
    case ClassKind::scala_object: return "a Scala object";
    case ClassKind::java_enum: return "an enum";
    case ClassKind::scala_enumeration: return "a Scala Enumeration";
    default: return "an ordinary class";
  }
}

std::string marks_text(const FieldMarks& marks) {
  const std::string text =
      concat(marks.tag ? concat(" @Tag(", *marks.tag, marks.is_annexed ? ", annexed)" : ")") : "",
             marks.is_deprecated ? " @Deprecated" : "",
             marks.since != 0 ? concat(" @Since(", marks.since, ')') : "");
  return text.empty() ? " no annotation" : text;
}

class Verifier {
 public:
  explicit Verifier(const Plan& plan) : plan_(plan), classes_(plan.classes()) {}

  std::vector<std::string> run(const std::vector<Outliner>& roots) {
    for (const Outliner root : roots)
      pending_.push_back({root, {std::string(root().name)}, nullptr, nullptr});
    for (; !pending_.empty(); pending_.pop_front()) {
      const DescriptionOutline outline = pending_.front().outliner();
      guarded(outline.name, [&] { check_class(outline, pending_.front()); });
    }
    return std::move(lines_);
  }

 private:
  struct Visit {
    Outliner outliner;
    JvmType type;
    const GenericType* generic;
    const ClassUse* outer;
  };

  /// A place within a field.
  struct Site {
    std::string path;
    JvmType type;
    const ClassUse& owner;
    const GenericType* generic = nullptr;
    bool shows_arguments = false;
    std::vector<Binding> items = {};
  };

  void say(std::string_view path, const auto&... text) { add(concat(path, ": ", text...)); }

  void add(const std::string& line) {
    if (std::ranges::count(lines_, printable(line)) == 0) lines_.push_back(printable(line));
  }

  void guarded(std::string_view path, auto check) {
    try {
      check();
    } catch (const Error& error) {
      say(path, error.problem());
    }
  }

  ClassKind class_kind(const ClassInfo& info) const {
    if (is_scala_enumeration(info)) return ClassKind::scala_enumeration;
    if (is_scala_object(plan_, info.name)) return ClassKind::scala_object;
    return is_enum_class(info)     ? ClassKind::java_enum
           : is_record_class(info) ? ClassKind::record
                                   : ClassKind::ordinary;
  }

  void check_class(const DescriptionOutline& outline, const Visit& visit) {
    const ClassInfo& info = classes_.require(outline.name);
    const ClassKind kind = class_kind(info);
    if (kind == ClassKind::scala_enumeration && outline.kind == ClassKind::scala_object) return;
    if (kind != outline.kind)
      say(info.name, "is ", kind_name(kind), ", but is described as ", kind_name(outline.kind));
    if (kind == outline.kind && !outline.constants.empty()) {
      for (const std::string& line : constant_differences(info, outline)) add(line);
    }
    if (kind > ClassKind::record || outline.kind > ClassKind::record) return;
    if (kind == outline.kind && is_final_class(info) != outline.is_final)
      say(info.name, outline.is_final ? "is not final, so it needs object, not final_object"
                                      : "is final, so it needs final_object");
    // Its steps stand in for its fields.
    if (plan_.registration(info.name).serializer.custom) return;
    const ClassUse& use = uses_.emplace_back(plan_, visit.type, visit.generic, visit.outer);
    if (use.is_hand_written())
      return say(info.name, "has a hand-written serializer, so it must be added with a layout");
    const auto address = reinterpret_cast<std::uintptr_t>(visit.outliner);
    if (checked_.insert(concat(address, use.fingerprint(0), use.surroundings())).second)
      check_fields(outline, use);
  }

  /// Those of the class and then of its bases, which may skip a superclass or take its fields in.
  std::vector<FieldOutline> all_fields(const DescriptionOutline& outline) {
    std::vector<FieldOutline> fields = outline.fields;
    if (outline.base == nullptr) return fields;
    const DescriptionOutline base = outline.base();
    if (base.name == outline.name || !can_hold(classes_, base.name, outline.name))
      say(outline.name, "extends ", classes_.require(outline.name).superclass,
          ", but is described as extending ", base.name);
    const std::vector<FieldOutline> inherited =
        classes_.find(base.name) != nullptr ? all_fields(base) : base.fields;
    fields.insert(fields.end(), inherited.begin(), inherited.end());
    return fields;
  }

  void check_fields(const DescriptionOutline& outline, const ClassUse& use) {
    const FieldScheme scheme = plan_.layout(plan_.registration(outline.name)).scheme;
    std::vector<FieldOutline> unmatched = all_fields(outline);
    for (const UsedField& field : use.fields()) {
      const std::string path = concat(outline.name, '.', field.info->name);
      const auto described = std::ranges::find(unmatched, field.info->name, &FieldOutline::name);
      if (described == unmatched.end()) {
        say(path, "is missing from the description; it is ", to_text(field.type));
        continue;
      }
      check_marks(path, *field.info, described->marks, scheme);
      guarded(path, [&] { check_field(path, use, field, described->type); });
      unmatched.erase(described);
    }
    for (const FieldOutline& extra : unmatched) {
      const std::string path = concat(outline.name, '.', extra.name);
      if (!declares(use, extra.name)) {
        say(path, "is described, but the class has no such field");
      } else if (scheme != FieldScheme::by_tag || extra.marks.tag) {
        say(path,
            "is described, but is not written: it is static, transient, synthetic, optional or untagged");
      }
    }
  }

  bool declares(const ClassUse& use, std::string_view field) const {
    return std::ranges::any_of(use.lineage(), [&](const JvmType& type) {
      return std::ranges::count(classes_.require(type.name).fields, field, &FieldInfo::name) > 0;
    });
  }

  // An annotation that the class's serializer ignores may be left out.
  void check_marks(const std::string& path, const FieldInfo& field, const FieldMarks& described,
                   FieldScheme scheme) {
    FieldMarks actual;
    if (scheme == FieldScheme::by_tag || described.tag) actual.tag = annotated_number(field, "Tag", "value");
    actual.is_annexed = actual.tag && annotated_number(field, "Tag", "annexed") == 1;
    actual.is_deprecated = (actual.tag || described.is_deprecated) && is_deprecated(field);
    if (scheme == FieldScheme::by_version || described.since != 0)
      actual.since = annotated_number(field, "Since", "value").value_or(0);
    if (marks_text(actual) != marks_text(described))
      say(path, "has", marks_text(actual), ", but is described with", marks_text(described));
  }

  void check_field(const std::string& path, const ClassUse& use, const UsedField& field,
                   const TypeOutline& described) {
    if (const auto [owner, name] = described.own_field; !name.empty()) {
      const std::string& declarer = use.lineage()[field.level].name;
      if (owner != declarer || name != field.info->name)
        say(path, "is a field of ", declarer, ", but is described as the field ", name, " of ", owner);
      return;
    }
    const std::vector<Binding> items = use.item_bindings(field);
    if (!check_primitive(path, field.type, described)) return;
    const bool is_always_null =
        described.class_name.empty() && described.choices.empty() && !described.is_opaque;
    if (is_always_null && field.step.slot != Slot::sure) return;
    const Placement placement = use.place(field);
    if (!check_type({path, field.type, use, placement.generic, !use.is_record(), items}, described)) return;
    const Slots slots = described.declared.slots(field_slot);
    const Slot slot = plan_.recipe().framework.scala_version == "2.12" ? slots.under_scala_2_12 : slots.usual;
    if ((slot == Slot::any) != (placement.slot == Slot::any)) {
      say_misplaced(path, described, placement, field.info->type);
    } else if (slot != placement.slot) {
      say(path, slot == Slot::sure ? "has no @NotNull, but is described with jvm::NotNull<>"
                                   : "has @NotNull, so it needs jvm::NotNull<>");
    }
  }

  /// For a field or an array's element. Returns whether both sides are objects.
  bool check_primitive(const std::string& path, const JvmType& type, const TypeOutline& described) {
    const bool is_primitive = is_primitive_name(type.name);
    const std::string_view name =
        described.is_primitive ? unboxed_name(described.class_name) : described.declared.name;
    if (!is_primitive && !described.is_primitive) return true;
    if (name == type.name) return false;
    const char* advice = is_primitive                        ? ""
                         : described.class_name == type.name ? "; it needs jvm::Boxed or a std::optional"
                         : can_hold(classes_, type.name, described.class_name) ? "; it needs jvm::Any<>"
                                                                               : "";
    say(path, "is ", to_text(type), ", but is described as ",
        name.empty() ? "a variant" : to_text({std::string(name)}), advice);
    return false;
  }

  void say_misplaced(const std::string& path, const TypeOutline& described, const Placement& placement,
                     std::string_view erasure) {
    // A wrong finality is reported once, of its class.
    const ClassInfo* info =
        described.described != nullptr ? classes_.find(innermost_class(described.class_name)) : nullptr;
    if (info != nullptr && !described.is_declared &&
        is_final_class(*info) != described.declared.finality.is_final)
      return;
    if (placement.slot == Slot::any) {
      say(path, "has its class on the wire, so it needs ",
          erasure == object_class ? "jvm::Any<>" : concat("jvm::Declared<\"", erasure, "\">"));
    } else {
      say(path, "is a final ", to_text({placement.type->name}),
          " with no class on the wire, but is described with one",
          described.is_opaque ? concat("; it needs jvm::Final<\"", boxed_name(placement.type->name), "\">")
                              : "");
    }
  }

  /// Returns whether the site can hold the described class.
  bool check_type(const Site& site, const TypeOutline& described) {
    bool fits = true;
    for (const TypeOutline& choice : described.choices)
      fits &= check_type({site.path, site.type, site.owner, site.generic}, choice);
    if (described.is_opaque && site.owner.depends_on_arguments(site.type.name, site.generic))
      say(site.path, "depends on its type arguments, so as an Opaque the whole field needs jvm::FieldOf");
    const std::string_view name = described.class_name;
    if (name.empty()) return fits;
    const std::string_view declared = boxed_name(site.type.name);
    // A tag for an interface, such as scala::Seq, stands for more than one class.
    const ClassInfo* info = is_array(name) ? nullptr : classes_.find(name);
    const bool is_family =
        described.described == nullptr && !is_array(name) &&
        (info == nullptr || (is_abstract_class(*info) && can_hold(classes_, name, declared)));
    const bool is_missing = described.described != nullptr && info == nullptr;
    if (!is_family && !can_hold(classes_, declared, name) && !(is_missing && declared == object_class)) {
      classes_.require(is_primitive_name(innermost_class(declared)) ? object_class
                                                                    : innermost_class(declared));
      say(site.path, "is ", to_text(site.type), ", but is described as ", to_text({std::string(name)}));
      return false;
    }
    if (described.described != nullptr) visit_class(site, described.described);
    is_array(name) && !described.is_opaque ? check_array(site, described) : check_arguments(site, described);
    return true;
  }

  void visit_class(const Site& site, Outliner outliner) {
    const std::string name(outliner().name);
    JvmType type{name};
    if (classes_.find(name) != nullptr) type = as_subtype(classes_, name, site.type).value_or(type);
    if (site.type.name == enumeration_value_class && !site.type.arguments.empty() &&
        enumeration_of(classes_, site.type) != classes_.find(name))
      say(site.path, "is a value of ", site.type.arguments[0].name, ", but is described as one of ", name);
    pending_.push_back({outliner, type, site.generic, &site.owner});
  }

  void check_array(const Site& site, const TypeOutline& described) {
    const JvmType component{std::string(component_of(described.class_name)), site.type.arguments};
    const std::string path = site.path + "[]";
    if (check_primitive(path, component, described.arguments.at(0)))
      check_type({path, component, site.owner}, described.arguments[0]);
  }

  void check_arguments(const Site& site, const TypeOutline& described) {
    if (described.arguments.empty()) return;
    const std::optional<LibraryType> library =
        is_array(site.type.name) ? std::nullopt : find_library_type(plan_, site.type);
    JvmType type{site.type.name, library ? library->arguments : site.type.arguments};
    // The elements of a Scala map are tuples.
    const bool holds_pairs = described.arguments.size() == 1 && type.arguments.size() == 2;
    const std::vector<TypeOutline>& parts =
        holds_pairs ? described.arguments[0].arguments : described.arguments;
    if (holds_pairs && parts.size() != 2)
      say(site.path, "is ", to_text(site.type), ", but is described as holding ",
          described.arguments[0].class_name);

    // Kryo 5 binds its variable as it does a container's, but tells the content nothing.
    const bool is_atomic = library && library->holds == Holds::atomic;
    const bool is_java_container = is_atomic ||
                                   can_hold(classes_, "java.util.Collection", described.class_name) ||
                                   can_hold(classes_, "java.util.Map", described.class_name);
    const bool shows_arguments = site.shows_arguments && !described.is_declared && is_java_container;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::string path =
          parts.size() == 1 ? site.path + "[]" : concat(site.path, '[', i + 1, " of ", parts.size(), ']');
      const Placement placement =
          is_java_container ? site.owner.place_argument(site.generic, i, i + 1 < parts.size()) : Placement{};
      if (!check_type({path, type.argument(i), site.owner, is_atomic ? nullptr : placement.generic,
                       shows_arguments && !is_atomic},
                      parts[i]))
        continue;
      const Binding binding = i < site.items.size() ? site.items[i] : Binding{};
      check_binding(path, binding, parts[i].declared);
      const bool lacks_class =
          plan_.dialect().reads_generics && shows_arguments && parts[i].declared.finality.is_final;
      if (!parts[i].declared.is_fixed && binding.class_name.empty() &&
          lacks_class != (placement.slot != Slot::any))
        say_misplaced(path, parts[i], placement, object_class);
    }
  }

  // A tag without an annotation may stand for calls of the registrator, which a jar does not show.
  void check_binding(const std::string& path, const Binding& binding, const DeclaredType& described) {
    if (!binding.class_name.empty() && !described.is_fixed)
      say(path, "is bound to ", binding.class_name, ", so it needs jvm::Fixed<>");
    if (!binding.can_be_null.value_or(true) && !described.is_not_null)
      say(path, "is bound as never null, so it needs jvm::NotNull<>");
  }

  const Plan& plan_;
  const ClassLibrary& classes_;
  std::deque<Visit> pending_;
  std::deque<ClassUse> uses_;
  std::set<std::string> checked_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> differences(const Setup& setup, const std::vector<Outliner>& roots) {
  return Verifier(Plan::of(setup)).run(roots);
}

}  // namespace kryopp::detail
