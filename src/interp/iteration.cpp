#include "interp/iteration.hpp"

#include <algorithm>

#include "interp/models/collections.hpp"

namespace kryopp::detail::interp {
namespace {

bool has_code_for(Classes& classes, Class& type, std::string_view method) {
  return std::ranges::any_of(classes.lineage(type),
                             [method](Class* each) { return each->find_method(method) != nullptr; });
}

}  // namespace

Object* content_by_iterator(Machine& machine, Object& object) {
  Classes& classes = machine.classes;
  const auto is_a = [&](const char* type) {
    return classes.is_subtype(*object.type, classes.named(type)) == true;
  };
  const bool is_map =
      has_code_for(classes, *object.type, "entrySet()Ljava/util/Set;") && is_a("java.util.Map");
  if (!is_map && !(has_code_for(classes, *object.type, "iterator()Ljava/util/Iterator;") &&
                   is_a("java.util.Collection")))
    return nullptr;
  const auto call = [&](Word receiver, const char* name, const char* descriptor) {
    if (receiver.object == nullptr || receiver.is_opaque())
      return Word::of(machine.heap.opaque("it has no iterator"));
    machine.allow_instructions(quiet_instructions);
    return machine.run(
        {Dispatch::on_receiver, &machine.method(*receiver.object->type, name, descriptor), {receiver}});
  };
  constexpr const char* gives_object = "()Ljava/lang/Object;";
  const Word self = Word::of(&object);
  const Word iterator =
      call(is_map ? call(self, "entrySet", "()Ljava/util/Set;") : self, "iterator", "()Ljava/util/Iterator;");
  Words items;
  for (Word has_next; !(has_next = call(iterator, "hasNext", "()Z")).is_opaque();) {
    if (has_next.bits == 0) {
      Object* content = make_collection(machine.heap, *object.type, {is_map ? Keying::by_key : Keying::none},
                                        std::move(items), Access::immutable);
      content->is_exact = false;
      return content;
    }
    const Word item = call(iterator, "next", gives_object);
    machine.budget.allocate(2 * sizeof(Word));
    items.push_back(
        is_map ? Word::of(make_pair(machine.heap, "java.util.Map$Entry", call(item, "getKey", gives_object),
                                    call(item, "getValue", gives_object)))
               : item);
  }
  return nullptr;
}

}  // namespace kryopp::detail::interp
