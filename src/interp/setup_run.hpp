#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "interp/models/kryo_state.hpp"

namespace kryopp::detail {

/// The code that sets a Kryo up, and all that it depends on. With no code it is just that recipe's Kryo.
struct SetupCode {
  Recipe before;
  SystemProperties properties = {};
  std::string registrators = {};  ///< Between commas.
  std::string method = {};        ///< Or else `CLASS.METHOD`.
};

namespace interp {

/// A machine that has run such code. Each run of the same code gives its objects the same numbers.
class SetupRun {
  Recipe recipe_;
  ClassLibrary library_;

 public:
  /// Throws an `Error` or an `Unknown` if the code cannot be followed.
  SetupRun(const std::shared_ptr<const SetupCode>& code, const RunLimits& limits);

  const KryoState& state() const;
  Recipe final_recipe();

  Machine machine;
  Object* kryo = nullptr;

 private:
  void registrators(const std::string& names);
  void configuration(std::string_view class_name, std::string_view method_name);
  void check_kryo() const;
  Word call(Invocation invocation);
  Word initialise(Class& type);
  Words arguments_for(const MethodRef& method);
  Word instance_of(Class& type);
};

}  // namespace interp
}  // namespace kryopp::detail
