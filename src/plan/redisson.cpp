// Redisson's Kryo5Codec, as of Redisson 4.8.

#include <array>

#include <kryopp/setup.hpp>

#include "plan/plan.hpp"

namespace kryopp {
namespace {

// The codec adds these after it has registered its allowed classes.
constexpr auto redisson_defaults = std::to_array<detail::DefaultSerializer>({
    {"java.util.Collections$UnmodifiableCollection", "JavaSerializer"},
    {"java.util.Collections$UnmodifiableMap", "JavaSerializer"},
    {"java.util.Collections$SynchronizedCollection", "JavaSerializer"},
    {"java.util.Collections$SynchronizedMap", "JavaSerializer"},
    {"java.util.Collections$CheckedCollection", "JavaSerializer"},
    {"java.util.Collections$CheckedMap", "JavaSerializer"},
    {"java.util.EnumMap", "JavaSerializer"},
    {"java.lang.Throwable", "JavaSerializer", true},
    {"java.net.SocketAddress", "JavaSerializer", true},
    {"java.net.InetAddress", "JavaSerializer", true},
    {"java.util.UUID", "UUIDSerializer"},
    {"java.net.URI", "URISerializer"},
    {"java.util.regex.Pattern", "PatternSerializer"},
    {"java.util.concurrent.atomic.AtomicBoolean", "AtomicBooleanSerializer"},
    {"java.util.concurrent.atomic.AtomicInteger", "AtomicIntegerSerializer"},
    {"java.util.concurrent.atomic.AtomicLong", "AtomicLongSerializer"},
    {"java.util.concurrent.atomic.AtomicReference", "AtomicReferenceSerializer"},
    {"java.util.concurrent.ConcurrentHashMap$KeySetView", "KeySetViewSerializer"},
});

}  // namespace

SetupBuilder redisson() {
  SetupBuilder builder = kryo5().registration_required(false);
  detail::Framework& framework = detail::BuilderAccess::recipe(builder).framework;
  framework.preset = "redisson";
  framework.late_defaults.assign(redisson_defaults.begin(), redisson_defaults.end());
  return builder;
}

}  // namespace kryopp
