#include "analysis/charts.hpp"
#include "analysis/figures.hpp"
#include "analysis/html.hpp"
#include "analysis/profile_page_style.hpp"
#include "analysis/profile_wording.hpp"
#include "analysis/registrations.hpp"
#include "analysis/reports.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t rows_on_page = 15;

std::string page_paragraph(std::string_view text) { return concat("<p>", html_text(text), "</p>\n"); }

std::string page_section(std::string_view heading, std::string_view content) {
  return concat("<section>\n<h2>", heading, "</h2>\n", content, "</section>\n");
}

std::string page_columns(std::string_view sections) {
  return concat("<div class=columns>\n", sections, "</div>\n");
}

std::string key_figures(const Profile& profile) {
  std::string markup;
  const auto add = [&markup](std::string_view name, std::string_view value) {
    markup += concat("<div><dt>", name, "</dt><dd>", value, "</dd></div>\n");
  };
  add("records", count_text(profile.records));
  add("raw", size_text(profile.bytes));
  if (!profile.codecs.empty() && profile.stored_bytes) add("stored", size_text(*profile.stored_bytes));
  add("record size, p50", size_text(profile.record_size_at(50)));
  add("p99", size_text(profile.record_size_at(99)));
  add("maximum", size_text(profile.record_size_at(100)));
  return concat("<section>\n<dl class=figures>\n", markup, "</dl>\n</section>\n");
}

std::string what_if_section(const Profile& profile) {
  std::string content = what_if_bars(*profile.what_if);
  for (const std::string& note : what_if_notes(profile)) content += page_paragraph(note);
  return page_section("What if", content);
}

std::string settings_section(const Profile& profile) {
  std::string content = page_paragraph(references_text(profile)) + page_paragraph(buffer_text(profile)) +
                        page_paragraph(registration_text(profile));
  if (!profile.registrations.empty()) {
    const std::optional<std::string> setting = registration_setting(profile.registrations);
    if (profile.is_spark && setting) content += html_lines(*setting);
    for (const auto& [name, language] :
         {std::pair("Scala", Language::scala), std::pair("Java", Language::java)}) {
      content += concat("<details><summary>As ", name, " source</summary>",
                        html_lines(registrator_source(profile, language)), "</details>\n");
    }
  }
  return page_section("Kryo's settings", content);
}

std::string record_sections(const Profile& profile) {
  std::string markup = page_section("Where the bytes go",
                                    "<p class=faint>Each field lies below its owner, and is as wide as its "
                                    "bytes. Click one to zoom in, and one "
                                    "above it to zoom out.</p>\n" +
                                        byte_picture(profile));
  if (profile.what_if) markup += what_if_section(profile);
  markup += settings_section(profile);
  std::string histograms = page_section("Record sizes", size_histogram(profile));
  if (!profile.shuffles.empty() && !profile.only_partition) {
    histograms += page_section("Partitions", partition_histogram(profile.largest_shuffle()->second) +
                                                 page_paragraph(partitions_text(profile)));
  }
  markup += page_columns(histograms);
  markup += page_columns(page_section("By class", table_html(class_table(profile, rows_on_page))) +
                         page_section("By field", table_html(path_table(profile, rows_on_page))));
  markup += page_section("Records", table_html(record_table(profile, Profile::most_records, SIZE_MAX)));
  if (!profile.heaviest_keys.empty())
    markup += page_section("Keys", table_html(key_table(profile, Profile::most_records)));
  return markup;
}

}  // namespace

std::string profile_page(const Profile& profile) {
  const std::string title = "Profile of " + inputs_text(profile);
  const std::string body =
      concat("<h1>", html_text(title), "</h1>\n<p class=faint>", html_text(format_text(profile)), "</p>\n",
             key_figures(profile), profile.records > 0 ? record_sections(profile) : "");
  return render_page({title, body, profile_style, profile_script});
}

}  // namespace kryopp::detail
