#include "plan/catalogue.hpp"

#include <array>
#include <map>
#include <string>
#include <utility>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using Catalogue = std::map<std::string, Layout, std::less<>>;
using namespace steps;

Layout row(View view, std::vector<Step> head, std::vector<Step> loop = {}) {
  Layout layout;
  layout.form.view = view;
  layout.head = std::move(head);
  layout.loop = std::move(loop);
  return layout;
}

Layout formatted(TextFormat format, std::vector<Step> head) {
  Layout layout = row(View::formatted, std::move(head));
  layout.form.text_format = format;
  return layout;
}

Layout leaf(Shape shape, BodyTraits traits, View view, Kind primitive = Kind::null) {
  Layout layout = row(view, {});
  layout.shape = shape;
  layout.traits = traits;
  layout.form.primitive = primitive;
  return layout;
}

Layout singleton(Layout layout) {
  layout.form.is_singleton = true;
  return layout;
}

void add_kryo_basics(Catalogue& rows) {
  for (const Primitive& primitive : jvm_primitives) {
    const std::string name(primitive.title);
    rows[name + "Serializer"] = leaf(Shape::box, box_traits, View::object, primitive.kind);
    rows[name + "ArraySerializer"] =
        leaf(Shape::primitive_array, array_traits, View::primitives, primitive.kind);
  }
  rows["StringSerializer"] = leaf(Shape::string, string_traits, View::text);
  rows["StringBuilderSerializer"] = rows["StringBufferSerializer"] =
      leaf(Shape::char_sequence, string_traits, View::text);
  rows["ClassSerializer"] =
      singleton(leaf(Shape::class_object, {.null_form = NullForm::class_and_flag}, View::text));
  rows["OptionalSerializer"] = row(View::optional, {any("value")});
  rows["InstantSerializer"] = formatted(TextFormat::instant, {number("seconds", Kind::int64, instant_form),
                                                              number("nanos", Kind::int32, instant_form)});
}

void add_kryo_collections(Catalogue& rows) {
  rows["CollectionSerializer"] = row(View::elements, {size(java_collection_size)}, {any()});
  rows["TreeSetSerializer"] = row(View::elements, {any("comparator"), size(java_collection_size)}, {any()});
  rows["MapSerializer"] = row(View::pairs, {size(java_map_size)}, {any(), any()});
  rows["TreeMapSerializer"] = row(View::pairs, {any("comparator"), size(java_map_size)}, {any(), any()});
  for (const char* kind : {"List", "Set", "Map"}) {
    const bool is_map = kind == std::string_view("Map");
    const View view = is_map ? View::pairs : View::elements;
    const std::vector<Step> loop(is_map ? 2 : 1, any());
    rows[concat("CollectionsEmpty", kind, "Serializer")] = singleton(row(view, {fixed_size(0)}, loop));
    rows[concat("CollectionsSingleton", kind, "Serializer")] = row(view, {fixed_size(1)}, loop);
  }
}

void add_chill_tuples(Catalogue& rows) {
  constexpr int largest_tuple = 22;
  std::vector<Step> parts;
  for (int size = 1; size <= largest_tuple; ++size) {
    parts.push_back(any(concat('_', size)));
    rows[concat("chill.Tuple", size, "Serializer")] = row(View::tuple, parts);
  }
  constexpr std::array specialised{Kind::int32, Kind::int64, Kind::float64};
  for (const Kind first : specialised) {
    const std::string_view first_name = primitive_of(first).title;
    const Step first_part = number("_1", first, specialised_tuple_form);
    rows[concat("chill.Tuple1", first_name, "Serializer")] = row(View::tuple, {first_part});
    for (const Kind second : specialised) {
      rows[concat("chill.Tuple2", first_name, primitive_of(second).title, "Serializer")] =
          row(View::tuple, {first_part, number("_2", second, specialised_tuple_form)});
    }
  }
}

void add_chill(Catalogue& rows) {
  const Step count = size(scala_collection_size);
  rows["chill.ObjectSerializer"] = rows["chill.SingletonSerializer"] = singleton(row(View::object, {}));
  rows["chill.SomeSerializer"] = row(View::optional, {any("value")});
  rows["chill.LeftSerializer"] = rows["chill.RightSerializer"] = row(View::object, {any("value")});
  rows["chill.TraversableSerializer"] = row(View::elements, {count}, {any()});
  rows["chill.SortedSetSerializer"] = rows["chill.SortedMapSerializer"] =
      row(View::elements, {count, any("ordering")}, {any()});
  rows["chill.WrappedArraySerializer"] =
      row(View::wrapper, {object("elementClass", Slot::sure, "java.lang.Class"), any("array")});
  rows["chill.java.ArraysAsListSerializer"] =
      row(View::elements, {count, class_name("componentType")}, {any()});
}

}  // namespace

const Layout* find_in_catalogue(std::string_view serializer) {
  static const Catalogue catalogue = [] {
    Catalogue rows;
    add_kryo_basics(rows);
    add_kryo_collections(rows);
    add_chill_tuples(rows);
    add_chill(rows);
    return rows;
  }();
  const auto found = catalogue.find(serializer);
  return found == catalogue.end() ? nullptr : &found->second;
}

}  // namespace kryopp::detail
