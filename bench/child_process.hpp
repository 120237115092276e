#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace bench {

// A program with pipes for its standard input and output. It must exit when its input ends.
class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Each throws if the program has stopped.
  void write_line(const std::string& line);
  std::string read_line();
  std::string read(std::size_t size);

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<std::FILE, CloseFile>;

  static void open_pipe(File& read_end, File& write_end);
  [[noreturn]] void throw_stopped() const;

  std::string program_;
  File to_child_;
  File from_child_;
  pid_t pid_ = 0;
};

}  // namespace bench
