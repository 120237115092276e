#include "advice/registration_text.hpp"
#include "profile/charts.hpp"
#include "profile/kryo_wording.hpp"
#include "profile/profile_page_style.hpp"
#include "profile/profile_wording.hpp"
#include "profile/recommendation.hpp"
#include "profile/reports.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t rows_on_page = 15;
constexpr std::size_t parts_on_page = 5;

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

std::string page_paragraphs(const std::vector<std::string>& texts) {
  std::string markup;
  for (const std::string& text : texts) markup += page_paragraph(text);
  return markup;
}

std::string page_settings(const std::vector<std::string>& settings) {
  return settings.empty() ? "" : html_lines(joined(settings, "\n"));
}

std::string recommendation_section(const Profile& profile, const Recommendation& advice) {
  std::string content;
  if (profile.what_if) {
    content = concat("<h2>", html_text(advice.verdict), "</h2>\n", page_settings(advice.settings),
                     page_paragraphs(advice.notes));
  }
  for (const std::string& text : hazard_texts(profile))
    content += concat("<p class=bad>", html_text(text), "</p>\n");
  return content.empty() ? "" : concat("<section>\n", content, "</section>\n");
}

std::string settings_section(const Profile& profile, const Recommendation& advice) {
  std::string content =
      page_paragraphs({references_text(profile), buffer_text(profile), registration_text(profile)});
  if (profile.job.is_spark && profile.needs.can_be_met() && !advice.registers())
    content += page_settings(registration_settings(profile, profile.needs_registrator()));
  content += page_paragraphs(registration_notes(profile));
  if (profile.needs.can_be_met() && profile.registrations.adds_classes()) {
    for (const auto& [name, language] :
         {std::pair("Scala", Language::scala), std::pair("Java", Language::java)}) {
      content += concat("<details><summary>The registrator in ", name, "</summary>",
                        html_lines(registrator_source(profile.registrations, language, profile.job.is_spark)),
                        "</details>\n");
    }
  }
  return page_section("Kryo's settings", content);
}

std::string advice_sections(const Profile& profile, const Recommendation& advice) {
  std::string markup;
  if (profile.what_if) {
    markup = page_section(
        "What if", what_if_bars(*profile.what_if, advice.row) + page_paragraphs(what_if_notes(profile)));
  }
  return profile.holds_pickles ? markup : markup + settings_section(profile, advice);
}

std::string picture_section(const Profile& profile, std::size_t& boxes) {
  return page_section(
      "Where the bytes go",
      "<p class=faint>Each field lies below its owner, and is as wide as its bytes. Click one to "
      "zoom in, and one above it to zoom out.</p>\n" +
          byte_picture(profile, boxes));
}

std::string detail_sections(const Profile& profile, bool is_sample = false) {
  std::string histograms = page_section("Record sizes", size_histogram(profile));
  if (!profile.shuffles.empty() && !profile.only_partition) {
    histograms += page_section("Partitions", partition_histogram(profile.largest_shuffle()->second) +
                                                 page_paragraph(partitions_text(profile)));
  }
  std::string markup = page_columns(histograms);
  markup += page_columns(page_section("By class", table_html(class_table(profile, rows_on_page))) +
                         page_section("By field", table_html(path_table(profile, rows_on_page))));
  markup += page_section("Records", table_html(record_table(profile, Profile::most_records, SIZE_MAX)));
  if (!profile.heaviest_keys.empty())
    markup += page_section("Keys", table_html(key_table(profile, Profile::most_records, is_sample)));
  return markup;
}

std::string record_sections(const Profile& profile) {
  const Recommendation advice = profile.what_if ? recommendation_for(profile) : Recommendation{};
  std::string markup = recommendation_section(profile, advice) + key_figures(profile);
  std::size_t boxes = 0;
  if (profile.parts.empty())
    return concat(markup, picture_section(profile, boxes), advice_sections(profile, advice),
                  detail_sections(profile));
  markup +=
      advice_sections(profile, advice) + page_section("Parts", table_html(part_table(profile, rows_on_page)));
  for (const Profile& part : std::span(profile.parts).first(std::min(parts_on_page, profile.parts.size()))) {
    markup += concat("<h1 class=part>", html_text(part.name), "</h1>\n<p class=faint>",
                     html_text(format_text(part)), "</p>\n", key_figures(part), picture_section(part, boxes),
                     detail_sections(part));
  }
  return markup;
}

}  // namespace

std::string weight_sections(const Profile& profile, std::size_t& boxes) {
  return picture_section(profile, boxes) + detail_sections(profile, true);
}

std::string profile_page(const Profile& profile) {
  const std::string title = "Profile of " + inputs_text(profile);
  const std::string body =
      concat("<h1>", html_text(title), "</h1>\n<p class=faint>", html_text(format_text(profile)), "</p>\n",
             profile.records > 0 ? record_sections(profile) : key_figures(profile));
  return render_page({title, body, profile_style, profile_script});
}

}  // namespace kryopp::detail
