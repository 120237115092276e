// A classpath, with the conversions that it lends to typed code.

#include <kryopp/dynamic.hpp>

#include "classpath/classpath.hpp"

namespace kryopp {
namespace {

template <class Target>
std::string converted_object(const Setup& setup, Bytes bytes) {
  Record record;
  ValueReader reader(setup, bytes);
  reader.read(record);
  Target writer(setup);
  writer.write(record);
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace

std::shared_ptr<const ClassSource> classpath(std::string_view entries, int java_release) {
  return detail::open_classpath(entries, java_release,
                                {converted_object<ValueWriter>, converted_object<JavaWriter>});
}

}  // namespace kryopp
