#include "plan/plan.hpp"

#include <algorithm>
#include <utility>

#include "model/class_names.hpp"
#include "plan/linker.hpp"

namespace kryopp::detail {
namespace {

constexpr std::int32_t first_rare_id = 1 << 16;

}  // namespace

Plan::Plan(Recipe recipe)
    : recipe_(std::move(recipe)), classes_(recipe_.classes, recipe_.framework.class_tables) {
  for (const DefaultSerializer& built_in : dialect().built_in_classes) {
    apply({.class_name = std::string(built_in.supertype), .serializer = {std::string(built_in.serializer)}},
          0);
  }
  for (const RegisterCall& call : recipe_.framework.calls_before) apply(call, 0);
  const std::vector<DefaultRule>& rules = recipe_.default_rules;
  for (std::size_t call = 0, made = 0; call < recipe_.calls.size(); ++call) {
    while (made < rules.size() && rules[made].earlier_calls <= call) ++made;
    apply(recipe_.calls[call], made);
  }
  for (const RegisterCall& call : recipe_.framework.calls_after) apply(call, rules.size());
  for (const Primitive& primitive : jvm_primitives) boxes_.push_back(find_registered(primitive.name));
  for (const auto& [id, type] : by_id_) {
    if (id >= first_rare_id) break;
    common_classes_.resize(type->wire_class + 1);
    common_classes_.back() = type;
  }
}

// The four overloads of Kryo.register, and DefaultClassResolver.register.
void Plan::apply(const RegisterCall& call, std::size_t default_rules) {
  const std::string_view name = unboxed_name(call.class_name);
  const auto known = by_name_.find(name);
  if (known != by_name_.end() && !(call.replaces && call.id)) {
    SerializerChoice& current = known->second->serializer;
    // A table's row names the class's default. Unless that is a late one, the job got the same.
    const auto& late = recipe_.framework.late_defaults;
    const bool same_default =
        current.name.empty() && !current.custom &&
        std::ranges::count(late, call.serializer.name, &DefaultSerializer::serializer) == 0;
    if (call.replaces || same_default) current = call.serializer;
    if (call.replaces) known->second->default_rules = 0;
    return;
  }
  while (by_id_.contains(lowest_free_id_)) ++lowest_free_id_;
  const std::int32_t id = call.id.value_or(lowest_free_id_);
  Registration& added = registered_.emplace_back();
  added.name = name;
  added.wire_class = static_cast<std::uint32_t>(id) + first_class_id;
  added.serializer = call.serializer;
  added.default_rules = call.replaces ? 0 : default_rules;
  by_name_[added.name] = &added;
  // Kryo lets a second class take an id, and the first then writes bytes that read as the second.
  if (Registration* robbed = std::exchange(by_id_[id], &added)) robbed->is_refused = true;
}

WireFormat Plan::format() const {
  if (recipe_.unsafe) return dialect().unsafe;
  WireFormat safe = dialect().safe;
  safe.fixed_width_integers |= recipe_.fast_output;
  return safe;
}

const Registration* Plan::find_registered(std::string_view name) const {
  const auto found = by_name_.find(unboxed_name(name));
  return found == by_name_.end() ? nullptr : found->second;
}

const Registration* Plan::find_by_id(std::int32_t id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

const Registration& Plan::registration(std::string_view name) const {
  if (const Registration* registered = find_registered(name)) return *registered;
  if (name == "java.util.RegularEnumSet" || name == "java.util.JumboEnumSet") {
    if (const Registration* family = find_registered("java.util.EnumSet")) return *family;
  }
  const std::lock_guard lock(mutex_);
  if (const auto found = unregistered_.find(name); found != unregistered_.end()) return found->second;
  unregistered_quota_.take(2 * name.size());
  WireFormat name_format = format();
  if (dialect().marks_end_of_any_name) name_format.longest_ascii_string = UINT16_MAX;
  Output encoded(name_format, {.initial = name.size()});
  encoded.write_string(name);
  Registration& added = unregistered_[std::string(name)];
  added.name = name;
  added.encoded_name.assign(encoded.bytes().begin(), encoded.bytes().end());
  added.is_refused = recipe_.registration_required;
  return added;
}

const Registration& Plan::class_of_constant(const Registration& enum_class,
                                            std::string_view body_class) const {
  const bool goes_by_name = enum_class.wire_class == named_class && !enum_class.is_refused;
  return goes_by_name && !body_class.empty() ? registration(body_class) : enum_class;
}

const Registration& Plan::bind(const SerializerChoice& serializer, const Registration& type) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = bound_.try_emplace({&serializer, &type});
  if (is_new) {
    entry->second.name = type.name;
    entry->second.serializer = serializer;
    entry->second.default_rules = 0;
  }
  return entry->second;
}

const std::shared_ptr<const SerializerChoice>& Plan::keep(
    const std::string& key, std::shared_ptr<const SerializerChoice> serializer) const {
  const std::lock_guard lock(mutex_);
  if (const auto found = kept_.find(key); found != kept_.end()) return found->second;
  unregistered_quota_.take(2 * key.size());
  return kept_[key] = std::move(serializer);
}

// Each thread comes here before it reads the two members, and only the first writes them.
void Plan::leave_rolled(const Registration& type, BodyTraits traits) const {
  const std::lock_guard lock(mutex_);
  if (!type.is_unrolled) return;
  type.is_unrolled = false;
  type.traits = traits;
}

const Layout& Plan::link(const Registration& type) const {
  Layout layout = link_layout(*this, type);
  const std::lock_guard lock(mutex_);
  if (type.layout.load(std::memory_order_relaxed) == nullptr) {
    type.layout.store(&layouts_.emplace_back(std::move(layout)), std::memory_order_release);
  }
  return *type.layout.load(std::memory_order_relaxed);
}

}  // namespace kryopp::detail
