#pragma once

#include <string>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// The JVM serializer that writes this class: the one that it was registered with, or its default.
std::string serializer_of(const Plan& plan, const Registration& type);

/// Whether kryopp knows a serializer of this name, which is shortened as in the catalogue.
bool is_known_serializer(std::string_view name, const Recipe& recipe);

/// With a name of the application's replaced by what it stands for, and a row of the dialect's own chosen.
SerializerChoice resolved(const Plan& plan, SerializerChoice serializer);

/// The resolved serializer of a class that typed code names, and so need not be on the classpath. A
/// `new Kryo()` would give it `usual`.
SerializerChoice expected_serializer(const Plan& plan, const Registration& type, std::string_view usual);

/// Works out how this class is written. Use `Plan::layout`, which remembers the answer.
Layout link_layout(const Plan& plan, const Registration& type);

/// Whether a hand-written serializer's code has given this layout, and each step is one of the class's
/// fields.
bool has_flat_steps(const Layout& layout);

}  // namespace kryopp::detail
