// The serializers that Kryo 5 has changed or added. It shares the other rows with Kryo 4.

#include "plan/catalogue_rows.hpp"

namespace kryopp::detail {
namespace {

using namespace steps;

// `slot` is that of an element whose class is left out, if it may be null.
Layout collection(Slot slot, std::vector<Step> header = {}) {
  header.insert(header.begin(), {.op = Op::collection_size, .slot = slot});
  header.push_back({.op = Op::element_class});
  Layout layout = row(View::elements, std::move(header), {{.op = Op::element}});
  layout.traits.null_form = NullForm::zero;
  return layout;
}

Layout map(Slot slot, std::vector<Step> header = {}) {
  header.insert(header.begin(), size(kryo5_map_size));
  Layout layout = row(View::pairs, std::move(header),
                      {{.op = Op::key, .slot = slot}, {.op = Op::mapped, .slot = slot, .count = 1}});
  layout.traits.null_form = NullForm::zero;
  return layout;
}

}  // namespace

void add_kryo5_rows(Catalogue& rows) {
  rows["kryo5.CollectionSerializer"] = rows["kryo5.ArraysAsListSerializer"] = collection(Slot::known);
  rows["kryo5.TreeSetSerializer"] = rows["kryo5.PriorityQueueSerializer"] =
      collection(Slot::known, {any("comparator")});
  rows["kryo5.JdkImmutableListSerializer"] = rows["kryo5.JdkImmutableSetSerializer"] = collection(Slot::sure);
  rows["kryo5.MapSerializer"] = map(Slot::known);
  rows["kryo5.TreeMapSerializer"] = rows["kryo5.ConcurrentSkipListMapSerializer"] =
      map(Slot::known, {any("comparator")});
  rows["kryo5.JdkImmutableMapSerializer"] = map(Slot::sure);
  rows["kryo5.StringBuilderSerializer"] = rows["kryo5.StringBufferSerializer"] = rows["StringSerializer"];
  rows["kryo5.BitSetSerializer"] =
      gathered(Gathering::bit_words, {sized("words", Native::words, java_collection_size)});
  rows["kryo5.ClassSerializer"] = rows["ClassSerializer"];
  rows["kryo5.ClassSerializer"].traits.null_form = NullForm::zero;
}

}  // namespace kryopp::detail
