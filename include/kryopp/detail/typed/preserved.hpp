#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <kryopp/detail/typed/sequences.hpp>
#include <kryopp/preserved.hpp>

// The body of a `Preserved`. It leaves a value of the tag's own class to the body of its content.
namespace kryopp::detail {

/// Stands in for a set or a map while it is read, and notes the order of its keys.
template <class T>
struct KeyRecorder {
  using value_type = typename T::value_type;

  static const typename T::key_type& key_of(const auto& element) {
    if constexpr (requires { typename T::mapped_type; }) {
      return element.first;
    } else {
      return element;
    }
  }

  auto begin() const { return container.begin(); }
  auto end() const { return container.end(); }
  std::size_t size() const { return container.size(); }
  void clear() {
    container.clear();
    order.clear();
  }
  void insert(auto place, ElementOf<T>&& element) {
    order.push_back(key_of(element));
    container.insert(place, std::move(element));
  }

  T& container;
  KeyOrder<T>& order;
};

/// All its addresses are added before the first is looked for.
class AddressSet {
 public:
  void add(const void* address);
  bool contains(const void* address);

 private:
  std::vector<const void*> addresses_;
  bool is_sorted_ = false;
};

/// What a `Preserved` keeps of a value that was not as its tag says. `form` may be null.
FormHandle keep_form(TypedReadState& state, const Registration& type, ClassForm* form,
                     std::string_view tag_class);

/// Null if the form was read under another tag.
const ClassForm* form_for(const FormHandle& handle, std::string_view tag_class);

/// The elements of a set or a map: first those that were read, in that order, and then the new ones.
template <class T>
struct InReadOrder : std::vector<std::reference_wrapper<const typename T::value_type>> {
  using value_type = typename T::value_type;
  static_assert(
      requires(T& container, value_type&& element) { container.insert(std::move(element)).second; },
      "kryopp: a Preserved set or map needs unique keys: use a std::vector in place of a multiset");

  KRYOPP_NOINLINE InReadOrder(const T& container, const KeyOrder<T>& order)
      : std::vector<std::reference_wrapper<const value_type>>(container.begin(), container.end()) {
    std::size_t count = 0;
    for (const auto& key : order) {
      if (const auto found = container.find(key); found != container.end()) (*this)[count++] = *found;
    }
    if (count == 0 || count == container.size()) return;
    AddressSet taken;
    for (std::size_t i = 0; i < count; ++i) taken.add(std::addressof((*this)[i].get()));
    for (const value_type& element : container) {
      if (!taken.contains(std::addressof(element))) (*this)[count++] = element;
    }
  }
};

template <class Inner>
struct PreservedBody : Inner {
  static constexpr bool has_provenance = true;
  static constexpr bool is_collection = requires { typename Inner::Items; };
  // A sorted collection may have a comparator to keep.
  static constexpr bool is_compiled = Inner::is_compiled && !requires { requires Inner::is_sorted; };

  KRYOPP_INLINE static bool is_plain(const CodecState& state, const auto& value) {
    return !value.form_ && Inner::is_plain(state, value);
  }

  KRYOPP_NOINLINE static const Registration& class_of(CodecState& state, const auto& value) {
    const ClassForm* form = form_of(value);
    if (form == nullptr) return Inner::class_of(state, content_of(value));
    const Registration* type = nullptr;
    if constexpr (is_collection) {
      type = &class_for_size(state, *form, value.size());
    } else {
      type = &class_named(state, form->class_name);
    }
    if (!Inner::accepts(state, *type, false)) fail_unpreserved(form->class_name, "class");
    return *type;
  }

  static Identity singleton(CodecState& state, const auto& value) {
    if constexpr (is_collection) {
      if (form_of(value) != nullptr) {
        if (!value.empty()) return {};
        const Registration& type = class_of(state, value);
        return has_one_instance(state, type) ? Identity{&type, 0} : Identity{};
      }
    }
    return Inner::singleton(state, content_of(value));
  }

  template <class Mode, class Value>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& type, const Value& value) {
    if constexpr (is_collection && Keyed<Value>) {
      write_collection(encoder, type, form_of(value), InReadOrder(content_of(value), value.order_));
    } else if constexpr (is_collection) {
      write_collection(encoder, type, form_of(value), content_of(value));
    } else if constexpr (requires { Inner::can_specialise; }) {
      Inner::write_as(encoder, type, content_of(value));
    } else {
      Inner::write(encoder, type, content_of(value));
    }
  }

  template <class Mode, class Value>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& type, Value& value) {
    TypedReadState& state = typed_state(decoder);
    if constexpr (is_stepwise<Mode>) {
      const std::uint32_t number = decoder.object_count() - 1;
      ClassForm form;
      read_content(decoder, type, value, &form);
      keep(state, type, &form, value);
      // Scala's one Nil is shared in most records, and needs no help to stay so.
      value.kryopp_provenance = state.watches_copies() && singleton(state, value).type == nullptr
                                    ? state.provenance_of(number)
                                    : Provenance{};
    } else {
      read_content(decoder, type, value, nullptr);
      keep(state, type, nullptr, value);
      value.kryopp_provenance = {};
    }
  }

 private:
  template <class Value>
  static const typename Value::Content& content_of(const Value& value) {
    return value;
  }

  static const ClassForm* form_of(const auto& value) {
    return value.form_ ? form_for(value.form_, Inner::declared.name) : nullptr;
  }

  template <class Mode, class Value>
  KRYOPP_INLINE static void read_content(Decoder<Mode>& decoder, const Registration& type, Value& value,
                                         [[maybe_unused]] ClassForm* form) {
    using T = typename Value::Content;
    T& content = value;
    if constexpr (is_collection && Keyed<T>) {
      value.order_.clear();
      KeyRecorder<T> recorder{content, value.order_};
      Inner::read(decoder, type, recorder, form);
    } else if constexpr (is_collection) {
      Inner::read(decoder, type, content, form);
    } else {
      Inner::read(decoder, type, content);
    }
  }

  template <class Value>
  static bool is_in_own_order(const Value& value) {
    auto element = value.begin();
    for (const auto& key : value.order_) {
      if (value.find(key) != element++) return false;
    }
    return true;
  }

  template <class Value>
  KRYOPP_NOINLINE static void keep(TypedReadState& state, const Registration& type, ClassForm* form,
                                   Value& value) {
    bool is_usual = &type == &Inner::class_of(state, content_of(value));
    if constexpr (is_collection) is_usual = is_usual && (form == nullptr || Inner::is_usual(*form));
    if constexpr (is_collection && Keyed<Value>) {
      // New keys then take their places among the old.
      if ((is_usual ? Inner::has_own_order : sorts_keys(state, type)) && is_in_own_order(value))
        value.order_.clear();
    }
    value.form_ = is_usual ? FormHandle() : keep_form(state, type, form, Inner::declared.name);
  }

  template <class Mode>
  KRYOPP_INLINE static void write_collection(Encoder<Mode>& encoder, const Registration& type,
                                             [[maybe_unused]] const ClassForm* form, const auto& elements) {
    // A field's own serializer writes every class alike.
    if constexpr (is_stepwise<Mode> && !Inner::Items::is_bound) {
      if (form != nullptr) return Inner::write_as(encoder, type, *form, elements);
    }
    Inner::write(encoder, type, elements);
  }
};

}  // namespace kryopp::detail
