// Scala's library, of 2.12 and 2.13 alike, but for its collections.

#include <algorithm>
#include <array>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr std::string_view class_tag = "scala.reflect.ClassTag";
constexpr std::string_view tags = "scala.reflect.ClassTag scala.reflect.ClassTag$GenericClassTag";
constexpr std::string_view references =
    "scala.runtime.IntRef scala.runtime.LongRef scala.runtime.BooleanRef scala.runtime.ObjectRef "
    "scala.runtime.DoubleRef scala.runtime.FloatRef scala.runtime.ShortRef scala.runtime.ByteRef";
constexpr std::string_view tuples =
    "scala.Tuple2 scala.Tuple3 scala.Tuple4 scala.Tuple5 scala.Tuple6 scala.util.Success scala.util.Failure";

Action give_tag(const Call& call, std::string_view class_name) {
  // Those of the primitives and of the top and bottom types are manifests.
  const bool is_generic = call.method().owner->name == "scala.reflect.ClassTag$" &&
                          !is_primitive_name(class_name) && class_name != "java.lang.Object" &&
                          !class_name.starts_with("scala.runtime.N");
  Object* tag =
      call.heap().make(Nature::instance, is_generic ? "scala.reflect.ClassTag$GenericClassTag" : class_tag,
                       {}, Access::immutable);
  tag->denoted = &call.machine().classes.named(class_name);
  tag->is_exact = is_generic;
  return give(tag);
}

const std::string& tagged_name(const Call& call) {
  if (call.object(0).denoted == nullptr) call.give_up();
  return call.object(0).denoted->name;
}

// Such as `Predef.Map` and `package.List`, which give the companion that they are declared as.
Action give_companion(const Call& call) {
  if (!call.method().result.ends_with('$')) call.give_up();
  return give(scala_object(call.machine(), call.method().result));
}

// What 2.12 passes to `map` and its kin. Any other, such as `breakOut`, changes the result's type.
Action give_usual_builder(const Call& call) {
  return give(
      call.heap().make(Nature::instance, "scala.collection.generic.CanBuildFrom", {}, Access::immutable));
}

Action part(const Call& call, std::size_t index) {
  const Words& items = call.object(0).items;
  if (index >= items.size()) call.give_up(call.object(0).lost);
  const Word value = items[index];
  const bool unboxes = primitive_named(call.method().result) != nullptr && value.object != nullptr &&
                       value.object->nature == Nature::box;
  return give(unboxes ? value.object->items[0] : value);
}

Action keep_parts(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  self.items = call.from(1);
  for (std::size_t i = 1; i < call.size(); ++i) self.items[i - 1] = call.heap().boxed(call[i], call.type(i));
  self.access = Access::immutable;
  return give();
}

Action make_reference(const Call& call) {
  Class& type = *call.method().owner;
  Object* made = call.heap().make(Nature::instance, type);
  made->fields[&call.machine().classes.field(type, "elem")] = call.size() > 0 ? call[0] : Word();
  return give(made);
}

bool is_fatal(const Call& call, Word exception) {
  if (exception.object == nullptr || exception.is_opaque()) call.give_up(exception.object);
  Classes& classes = call.machine().classes;
  return std::ranges::any_of(classes.supertypes(*exception.object->type), [](const Class* type) {
    constexpr auto fatal = std::to_array<std::string_view>(
        {"java.lang.VirtualMachineError", "java.lang.ThreadDeath", "java.lang.InterruptedException",
         "java.lang.LinkageError", "scala.runtime.NonLocalReturnControl"});
    return std::ranges::count(fatal, type->name) > 0;
  });
}

Action give_outcome(const Call& call, bool is_success, Word value) {
  return give(call.heap().make(Nature::instance, is_success ? "scala.util.Success" : "scala.util.Failure",
                               {value}, Access::immutable));
}

Action attempt(const Call& call, Words arguments, bool wraps) {
  return call.function(1).call(
      std::move(arguments),
      [call, wraps](Word value) {
        if (call.type(1) == "scala.PartialFunction" && !is_defined(value)) return give(call[0]);
        return wraps ? give_outcome(call, true, value) : give(value);
      },
      [call](Word exception) {
        return is_fatal(call, exception) ? raise(exception.object) : give_outcome(call, false, exception);
      });
}

Word outcome(const Call& call) { return part(call, 0).value; }
bool is_success(const Call& call) { return call.object(0).type->name == "scala.util.Success"; }

Action get_scala_property(const Call& call) {
  const std::optional<std::string> text = system_property(call, 1);
  if (call.returns("boolean")) return give_truth(text.has_value());
  const Words found = text ? Words{Word::of(call.heap().string(*text))} : Words();
  if (call.size() == 2) return give(make_option(call.machine(), found));
  return text ? give(found[0]) : call.function(2).call({});
}

Action require(const Call& call) {
  if (call.flag(1)) return give();
  return call.machine().raise_new(call.method().name == "require" ? "java.lang.IllegalArgumentException"
                                                                  : "java.lang.AssertionError");
}

constexpr auto scala_rows = std::to_array<ModelRow>({
    {"scala.Predef$ scala.package$",
     "Map() Set() List() Seq() Nil() Vector() IndexedSeq() Iterable() Iterator() Range() $colon$colon()",
     give_companion},
    {"scala.Predef$",
     "refArrayOps intArrayOps longArrayOps doubleArrayOps floatArrayOps byteArrayOps genericArrayOps "
     "ArrowAssoc intWrapper augmentString implicitly identity "
     "locally",
     give_last},
    {"scala.Predef$", "Integer2int Long2long Double2double Boolean2boolean",
     [](const Call& call) {
       return call[1].object == nullptr || call[1].is_opaque() ? give(call[1])
                                                               : give(call.object(1, Nature::box).items[0]);
     }},
    {"scala.Predef$", "int2Integer long2Long double2Double boolean2Boolean",
     [](const Call& call) { return give(call.heap().boxed(call[1], call.type(1))); }},
    {"scala.Predef$", "$conforms()", give_usual_builder},
    {"scala.$less$colon$less$", "refl()", give_usual_builder},
    {"scala.Predef$", "require assert", require},
    {"scala.Predef$", "println print", do_nothing},
    {"scala.runtime.Statics", "releaseFence", do_nothing},
    {"scala.collection.Seq$ scala.collection.Iterable$ scala.collection.Traversable$ "
     "scala.collection.IndexedSeq$ "
     "scala.collection.Set$ scala.collection.immutable.Seq$ scala.collection.immutable.List$ "
     "scala.collection.immutable.Iterable$ scala.collection.immutable.Vector$ "
     "scala.collection.immutable.IndexedSeq$ "
     "scala.collection.immutable.Set$ scala.collection.immutable.Map$ scala.collection.mutable.Buffer$ "
     "scala.collection.mutable.ArrayBuffer$ scala.collection.mutable.ListBuffer$",
     "canBuildFrom()", give_usual_builder},
    {"scala.Array$", "canBuildFrom(L)", give_last},

    {"scala.reflect.ClassTag$ scala.reflect.ManifestFactory$", "apply(L) classType(L)",
     [](const Call& call) { return give_tag(call, call.denoted(1).name); }},
    {"scala.reflect.ClassTag$", "Boolean Byte Char Short Int Long Float Double",
     [](const Call& call) { return give_tag(call, lower_case(call.method().name)); }},
    {"scala.reflect.ClassTag$", "Any AnyRef Object",
     [](const Call& call) { return give_tag(call, "java.lang.Object"); }},
    {"scala.reflect.package$", "classTag", give_last},
    {"scala.Predef$", "manifest", give_last},
    {tags, "runtimeClass()", [](const Call& call) { return call.give_class(tagged_name(call)); }},
    {tags, "wrap()", [](const Call& call) { return give_tag(call, array_of(tagged_name(call), 1)); }},
    {tags, "newArray(I)",
     [](const Call& call) {
       if (call.integer(1) < 0) call.give_up();
       return give(
           call.heap().array(call.machine().classes.named(array_of(tagged_name(call), 1)), call[1].int32()));
     }},
    {"scala.reflect.ClassTag$", "Unit", [](const Call& call) { return give_tag(call, "void"); }},
    {"scala.runtime.ScalaRunTime$", "anyValClass",
     [](const Call& call) {
       if (call.object(2).denoted == nullptr) call.give_up();
       return give(call.heap().mirror(*call.object(2).denoted));
     }},
    {"scala.runtime.ScalaRunTime$", "arrayClass",
     [](const Call& call) { return call.give_class(array_of(call.denoted(1).name, 1)); }},

    {tuples, "<init>", keep_parts},
    {"scala.Tuple2$mcII$sp scala.Tuple2$mcIJ$sp scala.Tuple2$mcJI$sp scala.Tuple2$mcJJ$sp "
     "scala.Tuple2$mcID$sp "
     "scala.Tuple2$mcJD$sp scala.Tuple2$mcDD$sp",
     "<init>", keep_parts},
    {tuples,
     "_1() _2() _3() _4() _5() _6() _1$mcI$sp() _2$mcI$sp() _1$mcJ$sp() _2$mcJ$sp() _1$mcD$sp() _2$mcD$sp()",
     [](const Call& call) { return part(call, static_cast<std::size_t>(call.method().name[1] - '1')); }},
    {"scala.util.Success scala.util.Failure java.util.Map$Entry", "value() exception() getKey()",
     [](const Call& call) { return part(call, 0); }},
    {"java.util.Map$Entry", "getValue()", [](const Call& call) { return part(call, 1); }},
    {"scala.Predef$ArrowAssoc$", "$minus$greater $u2192",
     [](const Call& call) { return give(make_pair(call.heap(), "scala.Tuple2", call[0], call[1])); }},
    {"scala.MatchError", "<init>", do_nothing},
    {"scala.Enumeration", "<init>", do_nothing},
    {"scala.Enumeration", "Value",
     [](const Call& call) { return give(call.heap().make(Nature::instance, "scala.Enumeration$Val")); }},
    {"scala.sys.package$", "props()",
     [](const Call& call) { return give(call.heap().make(Nature::instance, "scala.sys.SystemProperties")); }},
    {"scala.sys.SystemProperties", "get(L) getOrElse contains(L)", get_scala_property},
    {references, "create zero", make_reference},

    {"scala.util.Try$", "apply", [](const Call& call) { return attempt(call, {}, true); }},
    {"scala.util.Success", "map flatMap",
     [](const Call& call) { return attempt(call, {outcome(call)}, call.method().name == "map"); }},
    {"scala.util.Success", "foreach",
     [](const Call& call) { return call.function(1).call({outcome(call)}); }},
    {"scala.util.Success", "get() getOrElse", [](const Call& call) { return give(outcome(call)); }},
    {"scala.util.Success", "orElse recover", give_first},
    {"scala.util.Failure", "map flatMap foreach", give_first},
    {"scala.util.Failure", "recover", [](const Call& call) { return attempt(call, {outcome(call)}, true); }},
    {undefined_class, "apply", give_first},
    {"scala.util.Failure", "getOrElse", [](const Call& call) { return call.function(1).call({}); }},
    {"scala.util.Failure", "orElse", [](const Call& call) { return attempt(call, {}, false); }},
    {"scala.util.Failure", "get()",
     [](const Call& call) {
       const Word exception = outcome(call);
       if (exception.object == nullptr || exception.is_opaque()) call.give_up(exception.object);
       return raise(exception.object);
     }},
    {"scala.util.Success scala.util.Failure", "isSuccess() isFailure()",
     [](const Call& call) { return give_truth(is_success(call) == (call.method().name == "isSuccess")); }},
    {"scala.util.Success scala.util.Failure", "toOption()",
     [](const Call& call) {
       return give(make_option(call.machine(), is_success(call) ? Words{outcome(call)} : Words()));
     }},
    {"scala.util.control.NonFatal$", "apply",
     [](const Call& call) { return give_truth(!is_fatal(call, call[1])); }},
    {"scala.util.control.NonFatal$", "unapply",
     [](const Call& call) {
       return give(make_option(call.machine(), is_fatal(call, call[1]) ? Words() : Words{call[1]}));
     }},
});

}  // namespace

std::span<const ModelRow> scala_models() { return scala_rows; }

}  // namespace kryopp::detail::interp
