#include <kryopp/detail/typed/select.hpp>

namespace kryopp::detail {

KRYOPP_COMMON_MEMBER_CODE(template);

}  // namespace kryopp::detail
