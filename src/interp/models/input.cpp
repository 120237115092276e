// Kryo's `Input`, and the streams that a serializer puts around it.

#include "interp/models/input.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

using Wire = WireCall::Method;

Action ask(const Call& call, const WireCall& wire, Continuation then = {}) {
  return reading_from(call, 0).ask(call, wire, std::move(then));
}

bool is_data_stream(const Call& call) { return call.object(0).type->name == "java.io.DataInputStream"; }
Kind kind_named(const Call& call, std::string_view type) {
  if (primitive_named(type) == nullptr) call.give_up();
  return primitive_named(type)->kind;
}

// The last argument of all that have a form is `optimizePositive`.
IntegerForm form_of(const Call& call) {
  if (call.type(call.size() - 1) != "boolean") return IntegerForm::fixed;
  call.heap().parts.steer(call.last());
  const bool is_positive = call.flag(call.size() - 1);
  if (call.method().name.starts_with("readVar"))
    return is_positive ? IntegerForm::var_positive : IntegerForm::var_any_sign;
  return is_positive ? IntegerForm::positive : IntegerForm::any_sign;
}

Action read_number(const Call& call) {
  const Kind kind = kind_named(call, call.method().result);
  const bool is_wide = kind != Kind::boolean && kind != Kind::int8;
  return ask(call, {is_wide && is_data_stream(call) ? Wire::big_endian : Wire::number, kind, form_of(call)});
}

Continuation computing(const Call& call, std::function<Word(Word)> compute) {
  return [&parts = call.heap().parts, compute = std::move(compute)](Word value) {
    const PartTag tag = parts.use(value);
    return give((value.is_opaque() ? value : compute(value)).derived_from(tag));
  };
}

Action read_unsigned_byte(const Call& call) {
  return ask(call, {Wire::number, Kind::int8},
             computing(call, [](Word byte) { return Word::of_integer(byte.bits & 0xff); }));
}

// Kryo 4's unsafe streams do not override this one.
Action read_unsigned_short(const Call& call) {
  const bool is_big_endian =
      is_data_stream(call) || reading_from(call, 0).plan.recipe().dialect == &kryo4_dialect;
  return ask(call, {is_big_endian ? Wire::big_endian : Wire::number, Kind::int16},
             computing(call, [](Word number) { return Word::of_integer(number.bits & 0xffff); }));
}

Action read_scaled(const Call& call) {
  if (call[1].is_opaque()) call.give_up(call[1].object);
  const bool is_float = call.returns("float");
  return ask(call, {Wire::number, is_float ? Kind::int32 : Kind::int64, form_of(call)},
             computing(call, [is_float, precision = call[1]](Word number) {
               return Word::of_real(
                   is_float ? double{static_cast<float>(number.bits) / static_cast<float>(precision.real())}
                            : static_cast<double>(number.bits) / precision.real());
             }));
}

Action read_string(const Call& call) {
  if (call.returns("java.lang.String")) return ask(call, {is_data_stream(call) ? Wire::utf : Wire::string});
  return ask(call, {Wire::string}, [call](Word text) {
    const PartTag tag = call.heap().parts.use(text);
    if (text.object == nullptr || text.is_opaque()) return give(text);
    Object* builder = call.heap().make(Nature::instance, "java.lang.StringBuilder");
    builder->text = text.object->text;
    builder->tag = tag;
    return give(builder);
  });
}

Action ask_for_numbers(const Call& call, Kind kind, Word count, Continuation then = {}) {
  Reading& reading = reading_from(call, 0);
  reading.count = count;
  call.heap().parts.count(count);
  // While a layout is being found no value is known, and a length that comes just before is still followed.
  if (count.is_opaque() && !(reading.is_symbolic && count.tag)) call.give_up(count.object);
  if (count.int32() < 0)
    return call.machine().raise_new("java.lang.NegativeArraySizeException", std::to_string(count.int32()));
  return ask(call,
             {.method = Wire::numbers,
              .kind = kind,
              .form = form_of(call),
              .count = static_cast<std::uint32_t>(count.bits)},
             std::move(then));
}

Action read_array(const Call& call) {
  if (!is_array(call.method().result)) call.give_up();
  return ask_for_numbers(call, kind_named(call, component_of(call.method().result)), call[1]);
}

Action skip(const Call& call) {
  if (call[1].bits > INT32_MAX) call.give_up();
  return ask_for_numbers(call, Kind::int8, call[1],
                         [count = call[1]](Word /*bytes*/) { return give(count); });
}

Action read_into(const Call& call) {
  Object* target = call[1].object;
  if (target == nullptr || target->nature != Nature::array) call.give_up(call.doubt(1));
  const Word count = call.size() > 2 ? call[3] : Word::of_integer(length_of(*target));
  const std::int64_t start = call.size() > 2 ? call.integer(2) : 0;
  if (count.is_opaque()) call.give_up(count.object);
  if (start < 0 || count.bits > length_of(*target) - start)
    return call.machine().raise_new("java.lang.ArrayIndexOutOfBoundsException");
  return ask_for_numbers(call, Kind::int8, count, [call, target, start, count](Word read) {
    Heap& heap = call.heap();
    if (read.is_opaque() || heap.is_lost(*target)) {
      heap.lose(Word::of(target), read.is_opaque() ? read.object : target->lost);
      heap.lose(read, target->lost);
    } else if (target->is_new() && target->views.empty() && count.bits == length_of(*target)) {
      *target = *read.object;
    } else {
      heap.load(*target);
      heap.load(*read.object);
      heap.will_change(*target);
      std::ranges::transform(read.object->items, target->items.begin() + start,
                             [read](Word byte) { return byte.derived_from(read.tag); });
    }
    return give(count);
  });
}

Action has_more(const Call& call) {
  return ask(call, {Wire::has_more}, [is_negated = !call.method().name.starts_with("can")](Word answer) {
    return answer.is_opaque() ? give(answer) : give_truth((answer.bits != 0) != is_negated);
  });
}

Action wrap_input(const Call& call) {
  // A stream around anything else is of no concern.
  reading_from(call, call.size() - 1);
  if (call.size() > 2 && call[1].object != call.machine().reading->setup.kryo) call.give_up();
  call.object(0, Nature::instance).items = {Word::of(call.machine().reading->input)};
  return give();
}

// Each call of `read` can have one Java stream at a time.
Action ask_of_java_stream(const Call& call, Wire method) {
  Reading& reading = reading_from(call, 0);
  if (method == Wire::java_header) reading.reads.back().java_stream = call[0].object;
  if (reading.reads.back().java_stream != call[0].object) call.give_up();
  return ask(call, {.method = method, .count = static_cast<std::uint32_t>(reading.reads.size())});
}

constexpr std::string_view input = "@kryo.Input";
constexpr std::string_view data_inputs = "@kryo.KryoDataInput @kryo.KryoObjectInput @java.io.DataInputStream";
constexpr std::string_view all_inputs =
    "@kryo.Input @kryo.KryoDataInput @kryo.KryoObjectInput @java.io.DataInputStream";

constexpr auto input_rows = std::to_array<ModelRow>({
    {all_inputs,
     "readBoolean() readByte() readShort() readChar() readInt() readLong() readFloat() readDouble()",
     read_number},
    {input, "readInt(Z) readLong(Z) readVarInt(Z) readVarLong(Z)", read_number},
    {input, "readFloat(FZ) readDouble(DZ) readVarFloat readVarDouble", read_scaled},
    {all_inputs, "read() readByteUnsigned() readUnsignedByte()", read_unsigned_byte},
    {all_inputs, "readShortUnsigned() readUnsignedShort()", read_unsigned_short},
    {input, "readString() readStringBuilder()", read_string},
    {data_inputs, "readUTF()", read_string},
    {input, "readBytes(I) readBooleans readShorts readChars readInts readLongs readFloats readDoubles",
     read_array},
    {all_inputs, "readBytes(L) readBytes(LII) readFully read(L) read(LII)", read_into},
    {all_inputs, "skip skipBytes", skip},
    {input, "readVarIntFlag()", [](const Call& call) { return ask(call, {Wire::next_flag}); }},
    {input, "readVarIntFlag(Z)",
     [](const Call& call) { return ask(call, {Wire::flagged_int, Kind::int32, form_of(call)}); }},
    {input, "canReadInt canReadLong canReadVarInt canReadVarLong eof end", has_more},
    {input, "available position limit total", [](const Call& call) { return call.give_opaque(); }},
    {all_inputs, "close", do_nothing},
    {"@java.io.ObjectInputStream", "close", do_nothing},

    {data_inputs, "<init>", wrap_input},
    {"@java.io.ObjectInputStream", "<init>(L)",
     [](const Call& call) {
       // A subclass may find classes in its own way, but not read their descriptions so.
       for (const Class* type : call.machine().classes.lineage(*call.object(0).type)) {
         if (std::ranges::any_of(type->methods,
                                 [](const auto& entry) { return entry.first.starts_with("read"); }))
           call.give_up();
       }
       wrap_input(call);
       return ask_of_java_stream(call, Wire::java_header);
     }},
    {"@kryo.KryoObjectInput", "readObject()", [](const Call& call) { return ask(call, {Wire::object}); }},
    {"@java.io.ObjectInputStream", "readObject()",
     [](const Call& call) { return ask_of_java_stream(call, Wire::java_object); }},
});

}  // namespace

Reading& reading_from(const Call& call, std::size_t index) {
  Reading& reading = *call.machine().reading;
  const Object& stream = call.object(index, Nature::instance);
  const bool is_input =
      &stream == reading.input || (!stream.items.empty() && stream.items[0].object == reading.input);
  if (reading.reads.empty() || !is_input || reading.input->lost != nullptr) call.give_up();
  return reading;
}

std::span<const ModelRow> input_models() { return input_rows; }

}  // namespace kryopp::detail::interp
