#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "job/job_report.hpp"
#include "report/table.hpp"

// The sentences and tables that the terminal report and the page share. All of it is plain text.
namespace kryopp::detail::job {

/// Small broadcasts and parallelized collections are sampled only to prove advice on them.
bool is_shown(const Dataset& dataset);
/// Those that are shown: the stages by shuffled bytes, or else caches and broadcasts by size.
std::vector<const Dataset*> datasets_of(const JobReport& report, bool are_stages);

std::span<const doctor::Finding> causes_of(const JobReport& report);
std::span<const doctor::Finding> other_findings_of(const JobReport& report);

/// `stage 3`, `cached RDD 7`
std::string name_of(const Dataset& dataset);
/// `stage 3 (map at Job.scala:12)`
std::string title_of(const Dataset& dataset);
std::string cpu_text(std::uint64_t micros);

std::string job_title(const JobReport& report);
/// Its release, serializer and totals.
std::string job_summary(const JobReport& report);
std::string failure_text(const JobReport& report);
/// The options of `spark-submit`, on lines that a shell joins.
std::vector<std::string> option_lines(const JobAdvice& advice);

Table outcome_table(const JobReport& report);
std::vector<std::string> outcome_notes(const JobReport& report);
Table dataset_table(const JobReport& report, bool are_stages, std::size_t rows);

std::string size_sentence(const Dataset& dataset);
/// Empty if its partitions are not known.
std::string skew_text(const Dataset& dataset);
bool is_skewed(const Dataset& dataset);
/// What its sample has, or why it has no profile.
std::string sample_text(const JobReport& report, const Dataset& dataset);
/// Empty unless the folder holds other applications.
std::string others_text(const JobReport& report);

}  // namespace kryopp::detail::job
