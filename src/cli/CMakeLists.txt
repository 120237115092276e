target_sources(kryopp-cli PRIVATE
  add_on.cpp
  check.cpp
  completion.cpp
  convert.cpp
  doctor.cpp
  dump.cpp
  gen.cpp
  interruption.cpp
  job_process.cpp
  main.cpp
  option_groups.cpp
  output_guard.cpp
  profile.cpp
  progress_line.cpp
  run.cpp
  setup_command.cpp
  surroundings.cpp)
