#include "plan/class_views.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

/// What a library class means when it travels field by field.
struct FieldView {
  std::string_view name;    ///< With `*` at the end for any suffix.
  std::string_view fields;  ///< `Form::content`, without the prefix that Scala gives a private field.
  View view;
  TextFormat text_format = {};
  Gathering gathering = {};
};

constexpr FieldView text(std::string_view name, std::string_view fields, TextFormat format) {
  return {.name = name, .fields = fields, .view = View::formatted, .text_format = format};
}
constexpr FieldView sequence(std::string_view name, std::string_view fields, Gathering gathering) {
  return {.name = name, .fields = fields, .view = View::gathered, .gathering = gathering};
}
constexpr FieldView wrapper(std::string_view name, std::string_view field) {
  return {name, field, View::wrapper};
}

// The first row whose fields the class has applies. With none, as under another version of the library,
// the class shows its fields.
constexpr std::array field_views{
    text("java.util.UUID", "mostSigBits leastSigBits", TextFormat::uuid),
    text("java.net.URI", "string", TextFormat::content),
    text("java.util.regex.Pattern", "pattern", TextFormat::content),
    text("java.util.Locale", "language country variant script extensions", TextFormat::locale),
    sequence("java.util.BitSet", "words", Gathering::bit_words),

    text("scala.Symbol", "name", TextFormat::content),
    text("scala.util.matching.Regex", "pattern", TextFormat::content),
    text("scala.math.BigDecimal", "bigDecimal", TextFormat::content),
    text("scala.math.BigInt", "bigInteger", TextFormat::content),
    text("scala.math.BigInt", "_bigInteger _long", TextFormat::big_or_long),
    text("scala.collection.mutable.StringBuilder", "underlying", TextFormat::content),
    FieldView{"scala.Enumeration$Val", "outerEnum i", View::enumerated},
    FieldView{"scala.Some", "value", View::optional},
    // From ten parts on, the order of their names is not theirs.
    FieldView{"scala.Tuple1", "", View::tuple},
    FieldView{"scala.Tuple2", "", View::tuple},
    FieldView{"scala.Tuple3", "", View::tuple},
    FieldView{"scala.Tuple4", "", View::tuple},
    FieldView{"scala.Tuple5", "", View::tuple},
    FieldView{"scala.Tuple6", "", View::tuple},
    FieldView{"scala.Tuple7", "", View::tuple},
    FieldView{"scala.Tuple8", "", View::tuple},
    FieldView{"scala.Tuple9", "", View::tuple},
    sequence("scala.Tuple1$mc*", "", Gathering::specialised_tuple),
    sequence("scala.Tuple2$mc*", "", Gathering::specialised_tuple),

    sequence("scala.collection.immutable.$colon$colon", "head next", Gathering::linked_list),
    sequence("scala.collection.immutable.$colon$colon", "head tl", Gathering::linked_list),
    sequence("scala.collection.immutable.Queue", "out in", Gathering::two_lists),
    sequence("scala.collection.immutable.Vector1", "prefix1", Gathering::vector),
    sequence("scala.collection.immutable.Vector2", "prefix1 data2 suffix1", Gathering::vector),
    sequence("scala.collection.immutable.Vector3", "prefix1 prefix2 data3 suffix2 suffix1",
             Gathering::vector),
    sequence("scala.collection.immutable.Vector4", "prefix1 prefix2 prefix3 data4 suffix3 suffix2 suffix1",
             Gathering::vector),
    sequence("scala.collection.immutable.Vector5",
             "prefix1 prefix2 prefix3 prefix4 data5 suffix4 suffix3 suffix2 suffix1", Gathering::vector),
    sequence("scala.collection.immutable.Vector6",
             "prefix1 prefix2 prefix3 prefix4 prefix5 data6 suffix5 suffix4 suffix3 suffix2 suffix1",
             Gathering::vector),
    sequence("scala.collection.immutable.BitSet$BitSet*", "elems", Gathering::bit_words),
    sequence("scala.collection.immutable.BitSet$BitSet2", "elems0 elems1", Gathering::bit_words),
    sequence("scala.collection.immutable.WrappedString", "self", Gathering::characters),
    wrapper("scala.collection.immutable.ArraySeq$of*", "unsafeArray"),
    wrapper("scala.collection.immutable.Stack", "elems"),

    sequence("scala.collection.mutable.ArrayBuffer", "array size0", Gathering::counted_array),
    sequence("scala.collection.mutable.ArraySeq", "array length", Gathering::counted_array),
    wrapper("scala.collection.mutable.ArraySeq$of*", "array"),
    wrapper("scala.collection.mutable.WrappedArray$of*", "array"),
    wrapper("scala.collection.mutable.ListBuffer", "first"),
    wrapper("scala.collection.mutable.ListBuffer", "start"),
    wrapper("scala.collection.mutable.Stack", "elems"),

    sequence("org.apache.spark.util.collection.CompactBuffer", "curSize element0 element1 otherElements",
             Gathering::compact_buffer),
    wrapper("org.apache.spark.util.BoundedPriorityQueue", "underlying"),
};

constexpr FieldView converter = wrapper("scala.collection.convert.*", "underlying");

using FieldNames = std::vector<std::string_view>;

bool apply(const FieldView& row, Form& form, const FieldNames& keys) {
  if (row.name.ends_with('*') ? !form.class_name.starts_with(row.name.substr(0, row.name.size() - 1))
                              : form.class_name != row.name) {
    return false;
  }
  std::vector<std::uint32_t> content;
  for (std::string_view fields = row.fields; !fields.empty();) {
    const std::string_view name = take_until(fields, ' ');
    const auto found =
        std::ranges::find_if(keys, [name](std::string_view key) { return is_field_named(key, name); });
    if (found == keys.end()) return false;
    content.push_back(static_cast<std::uint32_t>(found - keys.begin()));
  }
  form.view = row.view;
  form.text_format = row.text_format;
  form.gathering = row.gathering;
  form.content = std::move(content);
  return true;
}

bool extends_any(const Plan& plan, std::string_view name, std::initializer_list<std::string_view> families) {
  const ClassNames supertypes = plan.classes().supertypes(name);
  return std::ranges::any_of(families, [&](std::string_view family) { return supertypes.contains(family); });
}

void choose_among_rows(const Plan& plan, Form& form, const FieldNames& keys) {
  const std::string_view name = form.class_name;
  if (std::ranges::any_of(field_views, [&](const FieldView& row) { return apply(row, form, keys); })) return;
  if (name.starts_with("scala.collection.convert.") && plan.classes().find(name) != nullptr &&
      extends_any(plan, name, {"java.util.Collection", "java.util.Map", "scala.collection.Iterable"})) {
    apply(converter, form, keys);
  }
}

void choose_scala_view(const Plan& plan, Layout& layout) {
  Form& form = layout.form;
  const std::string_view name = form.class_name;
  form.is_singleton |= is_scala_object(plan, name);
  if (form.view == View::elements && !is_array(name)) {
    if (extends_any(plan, name, {"scala.collection.Map"})) form.view = View::entries;
  } else if (name == "scala.None$") {
    form.view = View::optional;
  } else if (name == "scala.collection.immutable.Nil$" ||
             name == "scala.collection.immutable.Stream$Empty$" ||
             (name.starts_with("scala.collection.") && form.is_singleton && layout.head.empty() &&
              extends_any(plan, name, {"scala.collection.Iterable"}))) {
    form.view = extends_any(plan, name, {"scala.collection.Map"}) ? View::entries : View::elements;
    layout.head = {steps::fixed_size(0)};
    layout.loop = {steps::any()};
  } else if (name.starts_with("scala.reflect.ManifestFactory$")) {
    form.is_singleton = extends_any(
        plan, name, {"scala.reflect.AnyValManifest", "scala.reflect.ManifestFactory$PhantomManifest"});
  }
}

}  // namespace

bool is_scala_object(const Plan& plan, std::string_view name) {
  if (!plan.recipe().framework.knows_scala || !name.ends_with('$')) return false;
  const ClassInfo* info = plan.classes().find(name);
  return info != nullptr && std::ranges::count(info->fields, "MODULE$", &FieldInfo::name) > 0;
}

void choose_view(const Plan& plan, Layout& layout) {
  if (plan.recipe().framework.knows_scala) choose_scala_view(plan, layout);
  if (!layout.is_by_field || layout.form.view != View::object) return;
  // Without chill, Nil and the other objects that these classes hold are not recognised.
  if (layout.form.class_name.starts_with("scala.") && !plan.recipe().framework.knows_scala) return;
  FieldNames keys;
  for (const Step& step : layout.head) {
    if (step.has_value()) keys.emplace_back(step.name);
  }
  choose_among_rows(plan, layout.form, keys);
}

void choose_field_view(const Plan& plan, Form& form) {
  FieldNames keys;
  for (const Part& part : form.parts) keys.emplace_back(part.key);
  choose_among_rows(plan, form, keys);
}

}  // namespace kryopp::detail
