target_sources(kryopp-job PRIVATE
  doctor_request.cpp
  job_advice.cpp
  job_comparison.cpp
  job_folder.cpp
  job_json.cpp
  job_page.cpp
  job_report.cpp
  job_text.cpp
  job_wording.cpp
  reports.cpp
  source_profile.cpp)
