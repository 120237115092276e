#pragma once

#include <kryopp/detail/typed/select.hpp>

// These two compile the reading and writing of a described struct in one source file, and not in each that
// uses it. The first goes in its header, after all the descriptions that it needs, and the second in that
// source file. Both stand outside any namespace, and name the settings of the program's `WriterFor` and
// `ReaderFor`:
//
//   KRYOPP_DECLARE_CODE(kryopp::kryo4_unsafe, true, shop::Order);
#define KRYOPP_DECLARE_CODE(format, references, ...)                  \
  extern template struct kryopp::detail::StepwiseFields<__VA_ARGS__>; \
  extern template struct kryopp::detail::CompiledFields<              \
      __VA_ARGS__, kryopp::detail::CompiledSettings<format, references>>

#define KRYOPP_DEFINE_CODE(format, references, ...)            \
  template struct kryopp::detail::StepwiseFields<__VA_ARGS__>; \
  template struct kryopp::detail::CompiledFields<__VA_ARGS__,  \
                                                 kryopp::detail::CompiledSettings<format, references>>
