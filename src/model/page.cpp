#include "model/page.hpp"

#include <kryopp/error.hpp>

namespace kryopp::detail {

void fail_paged() {
  throw Error(ErrorKind::limit, "this collection is too large to be written with another kind of serializer",
              "Give the target the source's serializer for it, or convert the record on the JVM.");
}

}  // namespace kryopp::detail
