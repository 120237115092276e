// The steady state of a flat record allocates nothing.

#include <cstdlib>
#include <new>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace kryopp::test {
namespace {

/// Of 2000 calls, after one that warms up.
std::size_t allocations_of(const std::function<void()>& action) {
  action();
  const std::size_t before = allocations;
  for (int i = 0; i < 2000; ++i) action();
  return allocations - before;
}

class NullSink final : public Sink {
  void write(Bytes /*bytes*/) override {}
};

TEST(Allocations, AreCounted) {
  Buffer kept;
  EXPECT_GE(allocations_of([&] { kept = hex("00"); }), 2000U);
}

TEST(Allocations, NoneToWriteOrReadAFlatRecord) {
  for (const SetupBuilder& builder : {spark("4.1"), spark("4.1").add<Click>()}) {
    for (const auto& setup : four_setups(builder)) {
      for (const Click& value : {click(1), Click{.page = repeated("页面😀", 40)}}) {
        NullSink sink;
        Writer writer(setup, sink);
        EXPECT_EQ(allocations_of([&] { put(writer, value); }), 0U);

        const Buffer bytes = encode(setup, value);
        Reader reader(setup, bytes);
        Click read;
        EXPECT_EQ(allocations_of([&] {
                    reader.open(bytes);
                    get(reader, read);
                  }),
                  0U);
      }
    }
  }
}

}  // namespace
}  // namespace kryopp::test
