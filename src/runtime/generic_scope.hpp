#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include <kryopp/detail/runtime/collection_head.hpp>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// Where and how a value goes on the wire.
struct Placement {
  Slot slot = Slot::any;
  const Registration* type = nullptr;    ///< Unless the slot is *any*.
  const GenericType* generic = nullptr;  ///< What the value's serializer is told of its type arguments.
  const SerializerChoice* serializer = nullptr;  ///< If it is not that of the value's class.
  /// Whether `type` may come from a type variable. Kryo 5 binds some of those wrongly, which does no harm
  /// to an object that it has written before, as a reference does not look at the class.
  bool is_inferred = false;
};

/// The type variables that are bound at the current place in a record. In Kryo 5 a binding lasts while its
/// object is being written, and so reaches every object within.
class GenericScope {
 public:
  explicit GenericScope(const Plan& plan)
      : plan_(&plan), may_keep_(plan.optimizes_generics() && !plan.dialect().reads_generics) {}

  /// Whether an object's arguments can outlast it, as in Kryo 4. Then each record needs `begin_record`.
  bool may_keep() const { return may_keep_; }
  void begin_record() { kept_.clear(); }
  /// At a reference to an earlier object, for which Kryo 4 has told the serializer of other arguments.
  KRYOPP_INLINE void pass_reference(const Layout& layout) {
    if (layout.parameters.are_kept) kept_[&layout].clear();
  }

  /// Binds the variables of an object that begins. Pass the result to `leave` when it ends.
  KRYOPP_INLINE std::size_t enter(const Layout& layout, const GenericType* generic) {
    const std::size_t mark = undo_.empty() ? 0 : undo_.size();
    if (layout.parameters.are_kept) [[unlikely]] {
      bind_kept(layout, generic);
    } else if (generic != nullptr && !generic->arguments.empty()) {
      bind(layout, *generic);
    }
    return mark;
  }
  KRYOPP_INLINE void leave(std::size_t mark) {
    if (!undo_.empty()) unbind(mark);
  }

  /// Of a field or another part.
  Placement place(const Step& step) const {
    return step.may_narrow ? narrowed(step) : place_as_declared(step);
  }
  KRYOPP_INLINE static Placement place_as_declared(const Step& step) {
    return {step.slot, step.type, step.generic.get(), step.serializer.get(),
            step.generic && step.slot != Slot::any};
  }

  /// Of a container's elements, keys or values, whose class `step.type_argument` may give.
  KRYOPP_INLINE Placement place_element(const GenericType* container, const Step& step) const {
    return container == nullptr && step.type == nullptr ? Placement() : place_typed_element(container, step);
  }

  /// Of an element of a Kryo 5 collection, once its head is known. A fixed serializer is told no arguments.
  static Placement place_framed(const GenericType* container, const Step& step,
                                const ElementFraming& framing) {
    return {framing.slot(), framing.type, step.type != nullptr ? nullptr : last_argument(container),
            step.serializer.get(), step.type == nullptr && framing.slot() != Slot::any};
  }

  /// A variable that is no longer bound may be here with null.
  const std::map<TypeVariable, const GenericType*>& bindings() const { return bound_; }

 private:
  /// What all but a key are told, also where a subclass has more arguments than `Collection` or `Map`.
  static const GenericType* last_argument(const GenericType* container) {
    return container == nullptr || container->arguments.empty() ? nullptr : &container->arguments.back();
  }

  void bind(const Layout& layout, const GenericType& generic);
  void bind_kept(const Layout& layout, const GenericType* generic);
  void unbind(std::size_t mark);
  const GenericType* resolve(const GenericType& type) const;
  const GenericType* resolve_final(const GenericType& type) const;
  Placement place_typed_element(const GenericType* container, const Step& step) const;
  Placement narrowed(const Step& step) const;

  const Plan* plan_;
  bool may_keep_;
  /// What each such class has been told in this record. Empty if that was not always the same.
  std::map<const Layout*, std::vector<const GenericType*>> kept_;
  std::map<TypeVariable, const GenericType*> bound_;
  std::vector<std::pair<TypeVariable, const GenericType*>> undo_;
};

}  // namespace kryopp::detail
