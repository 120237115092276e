// A file that the program writes is whole or absent, whatever ends the program.

#include <csignal>

#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

Arguments as_spark_job(Arguments arguments) {
  arguments.insert(arguments.end(), {"--spark", "4.1", "--classpath", data_path("app-2.13.jar")});
  return arguments;
}

std::string many_clicks() { return data_path("streams/spark41-article-1000-clicks-unregistered.bin"); }

TEST(OutputFile, IsLeftAsItWasByAFullDisk) {
  for (Arguments arguments : {Arguments{"convert", many_clicks(), "-o"},
                              {"gen", "com.example.events.Order", "-o"},
                              {"setup", "--record", "com.example.events.UserSession", "-o"},
                              {"profile", many_clicks(), "--html"},
                              {"doctor", data_path("spark-defaults.conf"), "--html"}}) {
    const TemporaryFolder folder;
    arguments.push_back(folder.write("out", bytes_of("<precious>")));
    // The first 512 bytes are taken, and then writing fails.
    EXPECT_TRUE(fails(run_kryopp_after("ulimit -f 1", as_spark_job(arguments)), 1, "cannot write"))
        << arguments[0];
    EXPECT_EQ(folder.names(), Arguments{"out"}) << arguments[0];
    EXPECT_EQ(read_file(arguments.back()).text(), "<precious>") << arguments[0];
  }
}

TEST(OutputFile, IsRemovedWhenASignalEndsTheProgram) {
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE}) {
    const TemporaryFolder folder;
    // The pipe stays open, and the signal comes once the program has read more than a pipe can hold.
    const std::string feed_and_signal = "ulimit -c 0; cd '" + folder.path() +
                                        "'; mkfifo in; (for i in 1 2 3; do cat '" + many_clicks() +
                                        "'; done; kill -" + std::to_string(signal) + " $$) >in & exec <in";
    EXPECT_EQ(run_kryopp_after(feed_and_signal, as_spark_job({"convert", "-", "-o", "out"})).status, -signal);
    EXPECT_EQ(folder.names(), Arguments{"in"});
  }
}

TEST(StandardOutput, ThatIsFullIsAnError) {
  for (const Arguments& arguments : {Arguments{"dump", many_clicks()},
                                     {"convert", many_clicks(), "-o", "-"},
                                     {"profile", many_clicks()}}) {
    EXPECT_TRUE(fails(run_kryopp_after("exec >/dev/full", as_spark_job(arguments)), 1,
                      "kryopp: cannot write standard output"));
  }
}

TEST(StandardOutput, ThatIsClosedEndsTheProgramQuietly) {
  const TemporaryFolder folder;
  const Outcome outcome =
      run_kryopp_after("cd '" + folder.path() + "'; mkfifo out; true <out & exec >out; wait",
                       as_spark_job({"dump", many_clicks()}));
  EXPECT_EQ(outcome.status, -SIGPIPE);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace kryopp::test
