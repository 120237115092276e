#include "plan/catalogue/catalogue.hpp"

#include <string>
#include <vector>

#include "plan/catalogue/rows.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using namespace steps;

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
  rows["JavaSerializer"] = rows["chill.java.LocaleSerializer"] =
      rows["chill.java.SimpleDateFormatSerializer"] = leaf(Shape::java_stream, object_traits, View::object);
  rows["VoidSerializer"] = row(View::object, {});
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

}  // namespace

const Layout* find_in_catalogue(std::string_view serializer) {
  static const Catalogue catalogue = [] {
    Catalogue rows;
    add_kryo_basics(rows);
    add_kryo_collections(rows);
    add_kryo_values(rows);
    add_kryo_times(rows);
    add_kryo5_rows(rows);
    add_chill_scala(rows);
    add_chill_java(rows);
    add_pekko(rows);
    add_spark(rows);
    return rows;
  }();
  const auto found = catalogue.find(serializer);
  return found == catalogue.end() ? nullptr : &found->second;
}

}  // namespace kryopp::detail
