#pragma once

#include <string_view>

#include <kryopp/detail/typed/runtime.hpp>

// Redisson gives the JDK's views and EnumMap to Java serialization, elements and all. Typed code has such a
// container converted, and reads and writes it under a *flat* setup: the same, but with Kryo's own forms for
// these.
namespace kryopp::detail {

/// The serializer that a class has in the flat setup. Empty unless it is such a container.
std::string_view flat_serializer(std::string_view class_name);

void read_java_container(Decoder<Stepwise>& decoder, const Registration& type, const ContainerSink& sink,
                         ClassForm* form);
void write_java_container(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                          const ContainerSource& source);

}  // namespace kryopp::detail
