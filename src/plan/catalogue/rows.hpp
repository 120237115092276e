#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "plan/catalogue/catalogue.hpp"
#include "plan/native.hpp"

// For the files that hold the catalogue's rows, one for each origin. Rows of one class name their parts
// alike, and after its fields where it has them, since conversion matches parts by name.
namespace kryopp::detail {

using Catalogue = std::map<std::string, Layout, std::less<>>;

void add_kryo_values(Catalogue& rows);
void add_kryo_times(Catalogue& rows);
void add_kryo5_rows(Catalogue& rows);
void add_chill_scala(Catalogue& rows);
void add_chill_java(Catalogue& rows);
void add_pekko(Catalogue& rows);
void add_spark(Catalogue& rows);

inline Layout row(View view, std::vector<Step> head, std::vector<Step> loop = {}) {
  Layout layout;
  layout.form.view = view;
  layout.head = std::move(head);
  layout.loop = std::move(loop);
  return layout;
}

inline Layout formatted(TextFormat format, std::vector<Step> head, BodyTraits traits = object_traits) {
  Layout layout = row(View::formatted, std::move(head));
  layout.form.text_format = format;
  layout.traits = traits;
  return layout;
}

inline Layout gathered(Gathering gathering, std::vector<Step> head) {
  Layout layout = row(View::gathered, std::move(head));
  layout.form.gathering = gathering;
  return layout;
}

inline Layout leaf(Shape shape, BodyTraits traits, View view, Kind primitive = Kind::null) {
  Layout layout = row(view, {});
  layout.shape = shape;
  layout.traits = traits;
  layout.form.primitive = primitive;
  return layout;
}

inline Layout singleton(Layout layout) {
  layout.form.is_singleton = true;
  return layout;
}

}  // namespace kryopp::detail
