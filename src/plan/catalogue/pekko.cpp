// The serializers of scala-kryo-serialization, which Pekko's and Akka's share. Those that write alike have
// one row.

#include "plan/catalogue/rows.hpp"

namespace kryopp::detail {

void add_pekko(Catalogue& rows) {
  using namespace steps;
  const Step count = size(scala_collection_size);
  rows["pekko.ScalaCollectionSerializer"] = row(View::elements, {count}, {any()});
  rows["pekko.ScalaSortedSetSerializer"] = row(View::elements, {count, any("ordering")}, {any()});
  rows["pekko.ScalaMapSerializer"] = row(View::pairs, {count}, {any(), any()});
  rows["pekko.ScalaSortedMapSerializer"] = row(View::pairs, {count, any("ordering")}, {any(), any()});
  rows["pekko.ScalaUnitSerializer"] = singleton(row(View::object, {}));
  rows["pekko.EnumerationNameSerializer"] =
      singleton(formatted(TextFormat::content, {class_name("enumeration"), string("name")}));
  rows["pekko.ByteStringSerializer"] =
      row(View::wrapper, {sized("bytes", Native::sized_bytes, scala_collection_size)});
}

}  // namespace kryopp::detail
