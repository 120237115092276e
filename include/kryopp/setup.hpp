#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include <kryopp/detail/plan/recipe.hpp>

namespace kryopp {

/// The tag of a C++ type that has one natural JVM counterpart.
struct Auto {};

/// The steps of a custom layout, as `layout()` gives them.
template <class... Steps>
struct StepList {};

namespace detail {
class Plan;
struct BuilderAccess;
template <class... Steps>
struct CustomCall;
template <class T, class Tag>
struct Registrable;
}  // namespace detail

/// One of Kryo's serializers, to register a class with in place of its default.
enum class Serializer { field, compatible, compatible_chunked, tagged, version, java };

/// How a JVM's Kryo is set up, which its bytes do not say. Immutable: copy it and share it freely.
class Setup {
 public:
  WireFormat format() const noexcept;
  bool references() const noexcept;
  /// With auto-reset on, records stand alone, so their bytes may be reordered, split up or joined.
  bool auto_reset() const noexcept;
  bool registration_required() const noexcept;
  BufferSizes buffer() const noexcept;
  Limits limits() const noexcept;
  /// Whether its settings ask for Java serialization in place of Kryo, as Spark's `JavaSerializer` does.
  bool prefers_java() const noexcept;
  /// Whether both are copies of one setup. Two that were built apart are not, even if they are alike.
  bool is_same(const Setup& other) const noexcept { return plan_ == other.plan_; }

  std::optional<std::int32_t> id_of(std::string_view class_name) const;
  std::optional<std::string_view> class_with_id(std::int32_t id) const;

 private:
  friend class SetupBuilder;
  friend class detail::Plan;
  explicit Setup(std::shared_ptr<const detail::Plan> plan) : plan_(std::move(plan)) {}

  std::shared_ptr<const detail::Plan> plan_;
};

/// Collects the calls that the JVM makes on its Kryo. Start from `kryo4()`, `kryo5()`, `spark()`,
/// `redisson()` or `load_setup()`.
class SetupBuilder {
 public:
  /// Starts from the calls that made another setup.
  explicit SetupBuilder(const Setup& setup);

  /// `kryo.register`: the lowest free id, or the one given. A class that has an id keeps it.
  /// The name is spelled as `Class.getName()` does, and an array is a class of its own.
  SetupBuilder& add(std::string_view class_name, std::optional<std::int32_t> id = std::nullopt);
  SetupBuilder& add(std::string_view class_name, Serializer serializer,
                    std::optional<std::int32_t> id = std::nullopt);

  /// Registers the class that a C++ type is written as: `add<Click>()`, `add<Clicks, jvm::Array<>>()`.
  template <class T, class Tag = Auto>
  SetupBuilder& add(std::optional<std::int32_t> id = std::nullopt) {
    return add(detail::Registrable<T, Tag>::class_name(), id);
  }

  /// Registers it with another of Kryo's serializers: `add<Click>(Serializer::compatible)`.
  template <class T>
  SetupBuilder& add(Serializer serializer, std::optional<std::int32_t> id = std::nullopt) {
    return add(detail::Registrable<T, Auto>::class_name(), serializer, id);
  }

  /// Registers it with a custom layout, where the JVM has a hand-written serializer.
  template <class T, class... Steps>
  SetupBuilder& add(const StepList<Steps...>& /*layout*/, std::optional<std::int32_t> id = std::nullopt) {
    return add_call(detail::CustomCall<Steps...>::template make<T>(id));
  }

  /// Runs a function that makes such calls, as Spark runs a `KryoRegistrator`.
  template <std::invocable<SetupBuilder&> Registrator>
  SetupBuilder& registrator(Registrator&& make_calls) {
    recipe_.missing_registrator.clear();
    std::forward<Registrator>(make_calls)(*this);
    return *this;
  }

  SetupBuilder& unsafe(bool on);
  SetupBuilder& references(bool on);
  /// When off, a record may refer to the objects and class names of earlier ones.
  SetupBuilder& auto_reset(bool on);
  SetupBuilder& registration_required(bool on);
  SetupBuilder& buffer(BufferSizes sizes);
  SetupBuilder& limits(const Limits& limits);
  /// Where the dynamic API finds the application's classes; see `classpath()`.
  SetupBuilder& classes(std::shared_ptr<const ClassSource> source);

  Setup build() const;

 private:
  friend struct detail::BuilderAccess;

  explicit SetupBuilder(detail::Recipe recipe) : recipe_(std::move(recipe)) {}
  SetupBuilder& add_call(detail::RegisterCall call);

  detail::Recipe recipe_;
};

/// A plain `new Kryo()` of version 4: safe IO, references on, registration not required.
SetupBuilder kryo4();

/// A plain `new Kryo()` of version 5: safe IO, references off, registration required.
SetupBuilder kryo5();

/// The Kryo 5 of Redisson's default codec, `Kryo5Codec`. Classes that are added are its `allowedClasses`.
SetupBuilder redisson();

}  // namespace kryopp
