# Compiles tables/NAME.tsv into TARGET as kryopp::detail::NAME, a string_view, with '-' and '.' as '_'.
function(kryopp_embed_table target name)
  set(table "${PROJECT_SOURCE_DIR}/tables/${name}.tsv")
  set(source "${PROJECT_BINARY_DIR}/tables/${name}.cpp")
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  file(READ "${table}" text)
  file(SIZE "${table}" size)
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <string_view>
namespace kryopp::detail {
extern constexpr std::string_view @symbol@{R"table(@text@)table", @size@};
}
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${source}")
endfunction()
