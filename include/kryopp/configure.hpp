#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/setup.hpp>

// An application's own code sets its Kryo up. These follow that code in the builder's `classes()`, in an
// interpreter that can reach nothing else, and add its calls to the builder. They throw if they cannot follow
// it. Each returns what it had to assume, such as that a class is absent, as sentences to show to the user.
namespace kryopp {

/// The JVM's `-D` options. A property that is not here is taken as unset.
using SystemProperties = std::map<std::string, std::string, std::less<>>;

/// Follows those that `spark.kryo.registrator` names, unless calls on the builder have stood in for them.
std::vector<std::string> run_registrators(SetupBuilder& builder, const SystemProperties& properties = {});

/// Follows a method that returns a `Kryo`, takes one or stores one in a field: `com.example.Codecs.newKryo`.
std::vector<std::string> run_configuration(SetupBuilder& builder, std::string_view method,
                                           const SystemProperties& properties = {});

}  // namespace kryopp
