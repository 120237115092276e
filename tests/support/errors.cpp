#include "support/errors.hpp"

namespace kryopp::test {

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

testing::AssertionResult is_error(const std::optional<Error>& error, ErrorKind kind, std::string_view part) {
  if (!error) return testing::AssertionFailure() << "nothing was thrown";
  if (error->kind() == kind) return contains(error->what(), part);
  return testing::AssertionFailure() << "the kind is " << static_cast<int>(error->kind()) << ": "
                                     << error->what();
}

}  // namespace kryopp::test
