// Gives the user that Redisson has stored another email. See MendingTest.java.
// usage: kryopp-mend-user CLASSPATH EMAIL < OLD > NEW

#include <iostream>

#include <kryopp/classpath.hpp>
#include <kryopp/dynamic.hpp>
#include <kryopp/record_builder.hpp>

int main(int count, char** arguments) try {
  if (count != 3) return 2;
  const kryopp::Setup setup = kryopp::redisson().classes(kryopp::classpath(arguments[1])).build();
  kryopp::StreamSource input(std::cin);
  kryopp::Record stored;
  if (!kryopp::ValueReader(setup, input).read(stored)) return 1;

  kryopp::RecordBuilder builder(setup);
  const kryopp::Value user = builder.edit(stored);
  builder.set(user, "email", builder.string(arguments[2]));

  kryopp::StreamSink output(std::cout);
  kryopp::ValueWriter writer(setup, output);
  writer.write(builder.build(user));
  writer.flush();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
