target_sources(kryopp-exact PRIVATE
  exact_view.cpp
  implied_java.cpp
  json_reader.cpp
  json_tree.cpp
  line_notes.cpp
  places.cpp
  scalars.cpp
  tree_walker.cpp
  walk_calls.cpp
  walk_tokens.cpp)
