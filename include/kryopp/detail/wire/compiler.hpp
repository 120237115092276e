#pragma once

#include <bit>

static_assert(std::endian::native == std::endian::little, "kryopp needs a little-endian machine.");
static_assert(sizeof(void*) == 8, "kryopp needs a 64-bit machine.");

// A cursor stays in registers only if everything that touches it is inlined. Debug builds are spared
// the cost, which is long compiles and large stack frames.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define KRYOPP_INLINE [[gnu::always_inline]] inline
#define KRYOPP_INLINE_LAMBDA __attribute__((always_inline))
#else
#define KRYOPP_INLINE inline
#define KRYOPP_INLINE_LAMBDA
#endif

#define KRYOPP_NOINLINE [[gnu::noinline]]
#define KRYOPP_COLD [[gnu::cold, gnu::noinline]]
