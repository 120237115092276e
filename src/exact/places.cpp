#include "exact/places.hpp"

#include <algorithm>

#include "javaser/meanings.hpp"
#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "plan/native.hpp"
#include "runtime/native_rules.hpp"
#include "views/rebuilding.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::vector<const Step*> steps_with_values(const std::vector<Step>& row) {
  std::vector<const Step*> found;
  for (const Step& step : row) {
    if (step.has_value()) found.push_back(&step);
  }
  return found;
}

// Empty if it is none, as a stream may have any text here.
std::string class_of_signature(std::string signature) {
  if (signature.starts_with('L')) signature = signature.substr(1, signature.size() - 2);
  std::ranges::replace(signature, '/', '.');
  return is_valid_class_name(signature) ? signature : "";
}

template <class Map, class Make>
auto& remembered(Map& known, std::string_view name, Make make) {
  const auto found = known.find(name);
  return found != known.end() ? found->second : known.emplace(name, make()).first->second;
}

}  // namespace

bool Body::is_enum_set() const { return form == &NativeForms::get().constants; }

bool is_optional_class(std::string_view class_name) {
  return class_name == "scala.Some" || class_name == "scala.None$" ||
         class_name.starts_with("java.util.Optional");
}

bool is_same_form(const Form& left, const Form& right) {
  return &left == &right || (left.class_name == right.class_name && left.view == right.view &&
                             left.primitive == right.primitive &&
                             std::ranges::equal(left.parts, right.parts, {}, &Part::key, &Part::key));
}

Places::Places(Setup setup) : setup_(std::move(setup)) {}

const Place& Places::free(std::string_view class_name, bool is_java, const SerializerChoice* serializer) {
  return remembered(free_places_[{is_java, serializer}], class_name,
                    [&] { return Place{types_.of(boxed_name(class_name)), is_java, serializer}; });
}

const Place* Places::of_call(const WireCall& call) {
  using enum WireCall::Method;
  if (call.method == java_object) return &free({}, true);
  if (call.method == object || call.method == WireCall::Method::body) {
    return &free(call.type != nullptr ? std::string_view(call.type->name) : std::string_view(), false,
                 call.serializer != nullptr ? call.serializer->get() : nullptr);
  }
  if (!call.has_value() && call.method != next_flag && call.method != has_more) return nullptr;
  const auto [entry, is_new] = call_places_.try_emplace({call.method, call.kind}, Place{any_});
  Place& place = entry->second;
  if (!is_new) return &place;
  if (!call.has_value() || call.method <= flagged_int) {
    place.primitive = !call.has_value()            ? Kind::boolean
                      : call.method == flagged_int ? Kind::int32
                                                   : call.kind;
    place.takes_null = false;
    return &place;
  }
  place = fixed_place(call.method == numbers
                          ? forms_.of_array(array_of(primitive_of(call.kind).name, 1))
                          : forms_.of_text(call.method == class_name ? "java.lang.Class" : string_class_name),
                      any_, false);
  place.takes_null = call.method == string || call.method == class_name;
  return &place;
}

const Place& Places::of_enum_member(std::string_view enum_class, bool is_java) {
  const Form& form = *class_forms_.of(checked_class_name(enum_class), nullptr, is_java).form;
  if (form.view != View::constant) throw Error(ErrorKind::mismatch, concat(enum_class, " is not an enum"));
  const auto found = member_places_.find(&form);
  return found != member_places_.end()
             ? found->second
             : member_places_.emplace(&form, fixed_place(form, any_, is_java)).first->second;
}

bool Places::may_hold(std::string_view declared, std::string_view class_name) {
  if (declared.empty() || declared == class_name) return true;
  return remembered(remembered(assignments_, declared, [] { return ByName<bool>(); }), class_name, [&] {
    return may_be_assigned(plan_.classes(), boxed_name(class_name), boxed_name(declared));
  });
}

const Body& Places::body(const Place& place, std::string_view class_name) {
  if (place.fixed != nullptr) return *place.fixed;
  return remembered(bodies_[{place.type, place.is_java, place.serializer}], class_name, [&] {
    const std::string_view name = checked_class_name(class_name);
    Body made = body_of(class_forms_.of(name, place.serializer, place.is_java), place.type);
    const ClassInfo* info = is_array(name) ? nullptr : plan_.classes().find(name);
    made.is_abstract = info != nullptr && (info->modifiers & modifier::is_abstract) != 0 &&
                       made.layout != nullptr && !made.layout->is_configured &&
                       kind_of_form(*made.form) != Kind::string;
    return made;
  });
}

const Body& Places::listed_body(const Place& place, std::string_view class_name) {
  const Form& form = forms_.of_row(class_name, traversable_row);
  return remembered(bodies_[{place.type, place.is_java, &form}], class_name,
                    [&] { return body_of({.form = &form, .is_java = place.is_java}, place.type); });
}

const Body& Places::serial_body(const Place& place, const Descriptor& descriptor) {
  return remembered(bodies_[{place.type, true, &descriptor}], descriptor.name, [&] {
    if (is_array(descriptor.name))
      return body_of({.form = &forms_.of_array(descriptor.name), .is_java = true}, place.type);
    const Form& form = forms_.get(descriptor.name, concat("stream ", descriptor.index),
                                  [&](Form& made) { made.parts = parts_of(descriptor); });
    Body made{{.form = &form, .is_java = true}};
    for (const Descriptor* level : descriptor.levels) {
      for (const SerialField& field : level->fields) {
        const DeclaredType local = place.type.field(descriptor.name, form.parts[made.parts.size()].key);
        made.parts.push_back({.type = local != any_ ? local : types_.of(class_of_signature(field.signature)),
                              .is_java = true,
                              .primitive = field.primitive,
                              .takes_null = field.primitive == Kind::null});
      }
    }
    return made;
  });
}

DeclaredType Places::type_of_part(const Form& form, DeclaredType holder, std::size_t index) {
  const std::string& key = form.parts[index].key;
  if (form.class_name.empty()) return any_;
  if (form.view == View::tuple || form.view == View::optional) return holder.item(form.class_name, index);
  // These two stand for their holder's elements.
  if (form.view == View::wrapper &&
      (key == "constants" || (key == "wrapped" && holder.name() != form.class_name)))
    return holder;
  return holder.field(form.class_name, key);
}

Body Places::body_of(const ClassForm& made, DeclaredType type) {
  const Form& form = *made.form;
  const std::string& name = form.class_name;
  Body body{made};
  const std::vector<const Step*> head =
      made.layout != nullptr ? steps_with_values(made.layout->head) : std::vector<const Step*>();
  const bool has_fields =
      made.layout != nullptr ? made.layout->is_by_field : made.is_java && !body.is_enum_set();
  for (std::size_t i = 0; i < form.parts.size(); ++i) {
    Place& place = body.parts.emplace_back(
        place_of(i < head.size() ? head[i] : nullptr, type_of_part(form, type, i), made.is_java));
    if (place.step == nullptr) place.primitive = form.parts[i].primitive;
    if (place.step == nullptr) place.takes_null = place.primitive == Kind::null;
    if (const FieldInfo* field =
            has_fields ? declared_field(plan_.classes(), name, form.parts[i].key) : nullptr)
      place.erased = field->type;
  }
  if (form.view != View::elements && form.view != View::pairs && form.view != View::entries) return body;
  const std::vector<const Step*> loop = made.layout != nullptr
                                            ? steps_with_values(made.layout->loop)
                                            : std::vector<const Step*>(form.view == View::pairs ? 2 : 1);
  for (const Step* step : loop) {
    const DeclaredType item = name.empty()                 ? any_
                              : form.view == View::entries ? type.entry(name)
                                                           : type.item(name, body.loop.size());
    body.loop.push_back(place_of(step, item, made.is_java));
    if (is_array(name)) body.loop.back().erased = component_of(name);
  }
  return body;
}

Place Places::fixed_place(const Form& form, DeclaredType type, bool is_java) {
  const NativeForms& natives = NativeForms::get();
  Body body = body_of({.form = &form, .is_java = is_java}, type);
  if (&form == &natives.byte_lists || &form == &natives.rows)
    std::ranges::fill(body.loop, fixed_place(natives.bytes, any_, is_java));
  if (body.is_enum_set()) body.parts.front() = fixed_place(natives.text, any_, is_java);
  return {.type = type,
          .is_java = is_java,
          .fixed = &fixed_bodies_.emplace_back(std::move(body)),
          .takes_null = false};
}

void Places::settle_native(Place& place) {
  const NativeForms& natives = NativeForms::get();
  const Step& step = *place.step;
  const Form* form = nullptr;
  switch (step.native) {
    case Native::sized_bytes:
    case Native::remembered_bytes:
    case Native::memory_words:
    case Native::roaring: form = &natives.bytes; break;
    case Native::sized_byte_lists: form = &natives.byte_lists; break;
    case Native::enum_set: form = &natives.constants; break;
    case Native::words: form = &natives.longs; break;
    case Native::bit_gaps: form = &natives.ints; break;
    case Native::hashed_rows: form = &natives.rows; break;
    case Native::manifest: form = &natives.items; break;
    case Native::remembered:
    case Native::implied_nanos:
    case Native::implied_zero:
    case Native::optional_number:
    case Native::time_of_day:
    case Native::zone_offset: place.primitive = step.kind;
  }
  if (form != nullptr) place.fixed = fixed_place(*form, place.type, place.is_java).fixed;
  place.takes_null = step.native == Native::optional_number;
}

Place Places::place_of(const Step* step, DeclaredType declared, bool is_java) {
  Place place{.type = declared, .is_java = is_java, .step = step};
  if (step == nullptr) return place;
  if (step->op == Op::native) {
    settle_native(place);
  } else if (step->op == Op::number || step->op == Op::boxed) {
    place.primitive = step->kind;
    place.takes_null = false;
  } else if (step->op == Op::string || step->op == Op::class_name) {
    place.fixed = fixed_place(NativeForms::get().text, any_, is_java).fixed;
    place.takes_null = step->op == Op::string;
  } else if (step->op == Op::nested) {
    Body body = body_of({.form = &step->nested->form, .layout = step->nested.get()}, declared);
    place.fixed = &fixed_bodies_.emplace_back(std::move(body));
    place.takes_null = false;
  } else if (!is_java) {
    place.serializer = step->serializer.get();
    // The step of a type variable has only its bound.
    const bool is_narrowed = step->may_narrow && declared != any_;
    if (step->type != nullptr && boxed_name(step->type->name) != declared.name() &&
        !is_array(declared.name()) && !is_narrowed)
      place.type = types_.of(boxed_name(step->type->name));
  }
  return place;
}

}  // namespace kryopp::detail
