// What each instruction does, after chapter 6 of the JVM specification. The code is not verified first, so
// every use of the stack and the locals is checked.

#include <algorithm>
#include <array>
#include <numeric>

#include "interp/arithmetic.hpp"
#include "interp/machine.hpp"
#include "interp/models/model.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

using namespace opcode;

// Nothing means that the next instruction follows.
using Outcome = std::optional<Action>;

bool compares(int condition, std::int64_t left, std::int64_t right) {
  const std::array results{left == right, left != right, left<right, left >= right, left> right,
                           left <= right};
  return results.at(static_cast<std::size_t>(condition));
}

class Executor {
 public:
  Executor(Machine& machine, Frame& frame)
      : machine_(machine),
        heap_(machine.heap),
        parts_(machine.heap.parts),
        classes_(machine.classes),
        frame_(frame),
        user_(*frame.method->ref.owner) {}

  Action run() {
    constexpr std::size_t highest_stack = 1024;
    Method& method = *frame_.method;
    if (method.decoded.empty()) {
      machine_.budget.allocate(method.code.size() * sizeof(Instruction));
      method.decoded.resize(method.code.size());
    }
    for (;; frame_.pc = next_) {
      if (frame_.pc >= method.decoded.size()) fail_class_file("a jump leaves its method");
      Instruction& known = method.decoded[frame_.pc];
      if (known.next == 0) known = decode(method, frame_.pc, machine_.budget);
      now_ = &known;
      next_ = known.next;
      machine_.budget.spend(1 + known.keys.size() / 8);
      machine_.count_instruction();
      if (frame_.stack.size() > highest_stack) throw Unknown{"has too many operands"};
      if (Outcome outcome = perform()) return std::move(*outcome);
    }
  }

 private:
  Outcome perform() {
    const std::uint8_t op = now_->op;
    if (op <= ldc2_w) return load_constant();
    if (op <= aload) return push(local(), effect().pushes);
    if (op <= saload) return load_element();
    if (op <= astore) return store(take(effect().pops));
    if (op <= sastore) return store_element();
    if (op <= swap) return shuffle();
    if (op == iinc)
      return store((local().is_opaque() ? local() : *calculate(iadd, local(), Word::of_integer(now_->number)))
                       .derived_from(parts_.steer(local())));
    if (op <= dcmpg) return compute();
    if (op == jsr || op == jsr_w || op == ret) throw Unknown{"has a subroutine, as only code for Java 5 can"};
    if (!now_->targets.empty()) return branch();
    if (now_->returns()) return give(take(effect().pops));
    if (op <= putstatic) return use_static();
    if (op <= putfield) return use_field();
    if (now_->is_call()) return call();
    if (op == new_object) return make_object();
    if (op == newarray || op == anewarray || op == multianewarray) return make_array();
    return use_object(take());
  }

  StackEffect effect() { return effect_of(*now_, user_, classes_); }

  Word& local() {
    if (now_->index >= frame_.locals.size())
      fail_class_file("it uses a local variable that it does not have");
    return frame_.locals[now_->index];
  }

  Outcome store(Word value) {
    if (PartUse& part = parts_.exactly(value); part.variable.method == nullptr)
      part.variable = {frame_.method, now_->index, next_};
    local() = value;
    return {};
  }

  // A long or a double is its value, and then an empty word.
  Outcome push(Word value, std::size_t width = 1) {
    if (width > 0) frame_.stack.push_back(value);
    if (width > 1) frame_.stack.emplace_back();
    return {};
  }

  void require(std::size_t count) const {
    if (frame_.stack.size() < count) fail_class_file("an instruction lacks its operands");
  }

  Word take(std::size_t width = 1) {
    require(width);
    if (width == 0) return {};
    const Word value = frame_.stack[frame_.stack.size() - width];
    frame_.stack.resize(frame_.stack.size() - width);
    return value;
  }

  Action null_pointer() { return machine_.raise_new("java.lang.NullPointerException"); }

  // The instruction is run again when the class is ready.
  Outcome prepare(Class& type, bool initialises) {
    constexpr std::string_view missing = "java.lang.NoClassDefFoundError";
    if (type.state == Class::State::fresh && machine_.is_absent(type, missing))
      return machine_.raise_new(missing, type.name);
    std::optional<Invocation> first = initialises ? machine_.initialisation(type) : std::nullopt;
    if (!first) return {};
    frame_.pc_after_call = frame_.pc;
    frame_.result_width = 0;
    return invoke(std::move(*first));
  }

  Outcome load_constant() {
    const std::uint8_t op = now_->op;
    Word value = Word::of_integer(now_->number);
    if (op >= iconst_m1 && op < fconst_0)
      value = Word::of_integer(op < lconst_0 ? op - iconst_m1 - 1 : op - lconst_0);
    if (op >= fconst_0 && op < bipush) value = Word::of_real(op - (op < dconst_0 ? fconst_0 : dconst_0));
    if (op >= ldc) value = machine_.constant(user_, now_->index);
    if (value.object != nullptr && value.object->nature == Nature::mirror) {
      if (Outcome outcome = prepare(*value.object->denoted, false)) return outcome;
    }
    return push(value, effect().pushes);
  }

  Outcome shuffle() {
    const StackEffect words = effect();
    Words& stack = frame_.stack;
    require(words.pops);
    if (now_->op <= pop2) return push(take(words.pops), 0);
    if (now_->op == swap) {
      std::swap(stack.back(), stack[stack.size() - 2]);
      return {};
    }
    const Words copied(stack.end() - static_cast<std::ptrdiff_t>(words.pushes - words.pops), stack.end());
    stack.insert(stack.end() - static_cast<std::ptrdiff_t>(words.pops), copied.begin(), copied.end());
    return {};
  }

  Outcome compute() {
    const std::uint8_t op = now_->op;
    const StackEffect words = effect();
    const bool is_unary = (op >= ineg && op < ishl) || (op >= i2l && op <= i2s);
    const std::size_t right_width = is_unary ? 0 : words.pops / 2;
    const Word right = take(right_width);
    const Word left = take(words.pops - right_width);
    const PartTag tag = parts_.steer(left, parts_.steer(right));
    if (left.is_opaque() || right.is_opaque())
      return push((left.is_opaque() ? left : right).derived_from(tag), words.pushes);
    const std::optional<Word> result = calculate(op, left, right);
    return result ? push(result->derived_from(tag), words.pushes)
                  : machine_.raise_new("java.lang.ArithmeticException", "/ by zero");
  }

  // Two equal strings or boxes may be one object on the JVM.
  Object* doubt_of_identity(Word left, Word right) {
    if (left.object == nullptr || right.object == nullptr || left.object == right.object) return nullptr;
    const Object& first = *left.object;
    const Object& second = *right.object;
    const bool is_value = first.nature == Nature::string || first.nature == Nature::box;
    const bool may_be_shared = is_value
                                   ? first.type == second.type && are_equal(left, right, classes_)
                                   : first.nature == second.nature && (!first.is_exact || !second.is_exact);
    return may_be_shared ? machine_.opaque({"compares the identity of two equal values"}) : nullptr;
  }

  Outcome branch() {
    const std::uint8_t op = now_->op;
    const std::size_t count = effect().pops;
    const Word right = take(count > 1 ? 1 : 0);
    const Word left = take(count > 0 ? 1 : 0);
    const PartTag tag = parts_.steer(left, parts_.steer(right));
    if (tag && ends_loop(*frame_.method, *now_)) parts_[tag].is_count = true;
    const bool is_of_objects = op == if_acmpeq || op == if_acmpne || op == ifnull || op == ifnonnull;
    Object* doubt = left.is_opaque() ? left.object : right.is_opaque() ? right.object : nullptr;
    if (doubt == nullptr && is_of_objects) doubt = doubt_of_identity(left, right);
    if (doubt != nullptr) return machine_.pass_over(frame_, *now_, doubt);
    if (op == tableswitch || op == lookupswitch) {
      const auto key = std::ranges::find(now_->keys, left.int32());
      next_ =
          now_->targets[key == now_->keys.end() ? 0 : static_cast<std::size_t>(key - now_->keys.begin()) + 1];
    } else if (is_of_objects ? (left.object == right.object) == (op == if_acmpeq || op == ifnull)
                             : count == 0 || compares((op - ifeq) % 6, left.bits, right.bits)) {
      next_ = now_->targets[0];
    }
    return {};
  }

  Outcome check_element(Word array, Word index) {
    if (array.object == nullptr) return null_pointer();
    if (array.is_opaque() || index.is_opaque()) return {};
    if (array.object->nature != Nature::array) fail_class_file("it takes an object for an array");
    if (index.bits >= 0 && index.bits < length_of(*array.object)) return {};
    return machine_.raise_new("java.lang.ArrayIndexOutOfBoundsException");
  }

  // With an index that is not known, any element may be got at.
  Object* doubt_of_element(Word array, Word index) {
    if (array.is_opaque()) return array.object;
    if (array.object->node != nullptr) heap_.load(*array.object);
    if (index.is_opaque()) heap_.lose(array, index.object);
    return array.object->lost;
  }

  Outcome load_element() {
    const Word index = take();
    const Word array = take();
    if (Outcome outcome = check_element(array, index)) return outcome;
    Object* doubt = doubt_of_element(array, index);
    const Words& items = array.object->items;
    const auto place = static_cast<std::size_t>(index.bits);
    const Word value = doubt != nullptr ? Word::of(doubt) : place < items.size() ? items[place] : Word();
    const PartTag tag = parts_.steer(index, array.any_tag());
    return push(value.any_tag() ? value : value.derived_from(tag), effect().pushes);
  }

  Outcome store_element() {
    Word value = take(effect().pops - 2);
    const Word index = take();
    const Word array = take();
    if (Outcome outcome = check_element(array, index)) return outcome;
    parts_.steer(index);
    if (Object* doubt = doubt_of_element(array, index)) {
      heap_.lose(value, doubt);
      return {};
    }
    // Bytes, chars and shorts are cut to size, by instructions that are in the same order.
    if (const int narrow = now_->op - (sastore - 2); narrow >= 0 && !value.is_opaque())
      value.bits = calculate(static_cast<std::uint8_t>(i2b + narrow), value, {})->bits;
    Words& items = array.object->items;
    const auto place = static_cast<std::size_t>(index.bits);
    heap_.will_change(*array.object, place < items.size() ? 0 : place + 1 - items.size());
    if (place >= items.size()) items.resize(place + 1);
    items[place] = value;
    return {};
  }

  Outcome use_static() {
    const auto& [field, type, width] = classes_.field_at(user_, now_->index);
    if (Outcome outcome = prepare(*field.owner, true)) return outcome;
    if (now_->op == getstatic) return push(machine_.get_static(field), width);
    heap_.set_static(field, take(width));
    if (!field.is_declared)
      heap_.lose(*field.value, machine_.opaque({concat("sets a field of ", field.owner->name)}));
    return {};
  }

  Outcome use_field() {
    const auto& [field, type, width] = classes_.field_at(user_, now_->index);
    const Word value = take(now_->op == putfield ? width : 0);
    const Word owner = take();
    if (owner.object == nullptr) return null_pointer();
    if (now_->op == getfield)
      return push(
          owner.is_opaque() ? owner.derived_from(parts_.use(owner)) : heap_.get_field(*owner.object, field),
          width);
    owner.is_opaque() ? heap_.lose(value, owner.object) : heap_.set_field(*owner.object, field, value);
    return {};
  }

  Outcome call() {
    const MethodRef& method = classes_.method_at(user_, now_->index);
    const bool has_receiver = now_->op != invokestatic && now_->op != invokedynamic;
    const std::size_t first = has_receiver ? 1 : 0;
    Words arguments(first + method.parameters.size());
    for (std::size_t i = arguments.size(); i-- > 0;)
      arguments[i] = take(i < first ? 1 : width_of(method.parameters[i - first]));
    if (now_->op == invokedynamic)
      return push(link_site(method, std::move(arguments)), width_of(method.result));
    frame_.pc_after_call = next_;
    frame_.result_width = width_of(method.result);
    const Dispatch dispatch = !has_receiver               ? Dispatch::without_receiver
                              : now_->op == invokespecial ? Dispatch::exact
                                                          : Dispatch::on_receiver;
    return invoke({dispatch, &method, std::move(arguments)});
  }

  Word link_site(const MethodRef& site, Words arguments) {
    if (const std::optional<Handle> body = lambda_body(classes_, user_, now_->index)) {
      Object* lambda = heap_.make(Nature::lambda, site.result, std::move(arguments), Access::immutable);
      lambda->is_exact = false;
      lambda->state = Lambda{&site, *body};
      return Word::of(lambda);
    }
    const Bootstrap& bootstrap = bootstrap_at(user_, now_->index);
    const MethodRef& maker = *handle_at(classes_, user_, bootstrap.handle).method;
    if (maker.name == "makeConcatWithConstants" && !bootstrap.arguments.empty())
      return joined(site, bootstrap, arguments)
          .derived_from(std::accumulate(arguments.begin(), arguments.end(), PartTag(),
                                        [this](PartTag tag, Word each) { return parts_.use(each, tag); }));
    if (maker.owner->name == "scala.runtime.SymbolLiteral" && !bootstrap.arguments.empty()) {
      if (const auto name = text_of(machine_.constant(user_, bootstrap.arguments[0]), ""))
        return Word::of(scala_symbol(machine_, *name));
    }
    Object* reason = machine_.opaque({concat("calls ", name_of(maker), ", which kryopp cannot follow")});
    for (const Word argument : arguments) heap_.lose(argument, reason);
    return Word::of(reason);
  }

  // In the recipe, 1 stands for the next argument and 2 for the next constant.
  Word joined(const MethodRef& site, const Bootstrap& bootstrap, const Words& arguments) {
    const auto constant = [&](std::size_t index) {
      return text_of(machine_.constant(user_, bootstrap.arguments[index]), "");
    };
    std::string text;
    std::size_t argument = 0;
    std::size_t constants = 1;
    for (const char c : constant(0).value_or("\1")) {
      std::optional<std::string> part = std::string(1, c);
      if (c == 2) part = constants < bootstrap.arguments.size() ? constant(constants++) : std::nullopt;
      if (c == 1 && argument >= arguments.size()) fail_class_file("a concatenation lacks an argument");
      if (c == 1 && arguments[argument].is_opaque()) return arguments[argument];
      if (c == 1) part = text_of(arguments[argument], site.parameters[argument]);
      argument += c == 1 ? 1 : 0;
      if (!part) return Word::of(machine_.opaque({"makes text of an object"}));
      machine_.budget.allocate(part->size());
      text += *part;
    }
    return Word::of(heap_.string(std::move(text)));
  }

  Outcome make_object() {
    Class& type = classes_.class_at(user_, now_->index);
    if (Outcome outcome = prepare(type, true)) return outcome;
    return push(Word::of(heap_.make(Nature::instance, type)));
  }

  Word new_array(Class& type, std::span<const Word> lengths) {
    if (!is_array(type.name)) fail_class_file("an array has too many dimensions");
    Object* array = heap_.array(type, lengths[0].int32());
    if (lengths.size() > 1) heap_.load(*array);
    for (Word& item : lengths.size() > 1 ? std::span(array->items) : std::span<Word>())
      item = new_array(classes_.named(component_of(type.name)), lengths.subspan(1));
    return Word::of(array);
  }

  Outcome make_array() {
    // By the numbers that `newarray` has for them.
    constexpr std::string_view primitives = "....ZCFDBSIJ";
    const auto code = static_cast<std::size_t>(now_->number);
    if (now_->op == newarray ? code >= primitives.size() : now_->op == multianewarray && code == 0)
      fail_class_file("it makes an array of no type");
    const std::string named =
        now_->op == newarray ? concat('[', primitives[code]) : user_.pool->class_name(now_->index);
    Class& type = classes_.named(now_->op == anewarray ? array_of(classes_.named(named).name, 1) : named);
    if (Outcome outcome = prepare(type, false)) return outcome;
    Words lengths(effect().pops);
    for (std::size_t i = lengths.size(); i-- > 0;) lengths[i] = take();
    for (const Word length : lengths) {
      parts_.count(length);
      if (length.is_opaque())
        return push(Word::of(machine_.opaque({"makes an array of a length", length.object})));
      if (length.int32() < 0) return machine_.raise_new("java.lang.NegativeArraySizeException");
    }
    return push(new_array(type, lengths));
  }

  Outcome use_object(Word value) {
    const std::uint8_t op = now_->op;
    if (op == checkcast || op == instance_of) return test_type(value);
    if (value.object == nullptr) return null_pointer();
    if (op == arraylength)
      return push((value.is_opaque() ? value : Word::of_integer(length_of(*value.object)))
                      .derived_from(parts_.use(value)));
    if (op != athrow) return {};  // There is one thread, so a monitor does nothing.
    if (value.is_opaque()) throw Unknown{"throws an exception", value.object};
    return raise(value.object);
  }

  Outcome test_type(Word value) {
    if (now_->op == instance_of) value = value.derived_from(parts_.steer(value));
    if (value.object == nullptr || value.is_opaque()) return push(value);
    Class& type = classes_.class_at(user_, now_->index);
    std::optional<bool> fits = classes_.is_subtype(*value.object->type, type);
    if (fits == false && !value.object->is_exact) fits.reset();
    // Where a cast is in doubt, the job has shown that it holds.
    if (now_->op == checkcast)
      return fits == false ? machine_.raise_new("java.lang.ClassCastException") : push(value);
    if (fits) return push(Word::of_integer(*fits ? 1 : 0));
    return push(Word::of(
        machine_.opaque({concat("asks whether a ", value.object->type->name, " is a ", type.name)})));
  }

  Machine& machine_;
  Heap& heap_;
  Parts& parts_;
  Classes& classes_;
  Frame& frame_;
  Class& user_;
  const Instruction* now_ = nullptr;
  std::size_t next_ = 0;
};

}  // namespace

Action execute(Machine& machine, Frame& frame) { return Executor(machine, frame).run(); }

}  // namespace kryopp::detail::interp
