target_sources(kryopp-views PRIVATE
  big_numbers.cpp
  bit_sets.cpp
  collection_flaws.cpp
  form_store.cpp
  gathering.cpp
  loss_guard.cpp
  natural_order.cpp
  node_maker.cpp
  rebuilding.cpp
  text_formats.cpp
  text_parsing.cpp
  time_parsing.cpp
  time_text.cpp
  value.cpp
  views.cpp
  zone_rules.cpp)
