#pragma once

#include <string>
#include <string_view>

#include <kryopp/dynamic.hpp>
#include <kryopp/exact_json.hpp>

#include "support/bytes.hpp"

namespace kryopp::test {

inline std::string exact_view(const Setup& setup, Bytes bytes) {
  MemorySink sink;
  ExactJsonWriter writer(setup, sink);
  ValueReader reader(setup, bytes);
  for (Record record; reader.read(record);) writer.write(record);
  writer.finish();
  return sink.received.text();
}

template <class Writer = ValueWriter>
Buffer bytes_of_json(const Setup& setup, std::string_view json, JsonReaderOptions options = {}) {
  TrickleSource source(bytes_of(json), 7);
  JsonReader reader(setup, source, std::move(options));
  Writer writer(setup);
  for (Record record; reader.read(record);) writer.write(record);
  return Buffer(writer.bytes());
}

}  // namespace kryopp::test
