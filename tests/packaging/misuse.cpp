// Each #ifdef is a test: with that macro, the first compile error is "kryopp: " and the comment.

#include <map>

#include <kryopp/layout.hpp>
#include <kryopp/writer.hpp>

using namespace kryopp;

struct Pair {
  int left = 0;
  int right = 0;
};

struct Other {
  int value = 0;
};

struct Abstract {
  virtual ~Abstract() = 0;
};

constexpr auto kryopp_describe(Tag<Abstract>) { return object("a.Abstract"); }

constexpr auto kryopp_describe(Tag<Pair>) {
#ifdef REPEATED_FIELD  // two fields of one class have the same name
  return object("a.Pair", field<"left", &Pair::left>, field<"left", &Pair::right>);
#endif
#ifdef FOREIGN_MEMBER  // this field's member belongs to another struct
  return object("a.Pair", field<"value", &Other::value>);
#endif
#ifdef UNRELATED_BASE  // extends<Base> needs a base class
  return object("a.Pair", extends<Abstract>);
#endif
#ifdef REPEATED_TAG  // two fields of one class have the same tag
  return object("a.Pair", field<"left", &Pair::left>.tag(1), field<"right", &Pair::right>.tag(1));
#endif
#if !defined(REPEATED_TAG) && !defined(REPEATED_FIELD) && !defined(FOREIGN_MEMBER) && !defined(UNRELATED_BASE)
  return object("a.Pair", field<"left", &Pair::left>, field<"right", &Pair::right>);
#endif
}

void misuse(Writer& writer, [[maybe_unused]] SetupBuilder& builder) {
  writer.write(Pair{});
#ifdef UNDESCRIBED  // this type has no description
  writer.write(Other{});
#endif
#ifdef BARE_VECTOR  // say which JVM container this is
  writer.write(std::vector<int>{});
#endif
#ifdef BARE_MAP  // say which JVM map this is
  writer.write(std::map<int, int>{});
#endif
#ifdef UNSIGNED_NUMBER  // the JVM has no such number
  writer.write(1U);
#endif
#ifdef STRING_LITERAL  // a JVM String is a std::string
  writer.write("text");
#endif
#ifdef RAW_POINTER  // a raw pointer does not say who owns it
  writer.write(&writer);
#endif
#ifdef UNFIT_TAG  // this tag does not fit this type
  writer.write<jvm::HashMap<>>(std::vector<int>{});
#endif
#ifdef TWO_NULLS  // the JVM has one null
  writer.write(std::optional<std::unique_ptr<Pair>>{});
#endif
#ifdef ABSTRACT_POINTEE  // list the classes that this pointer can point to
  writer.write(std::unique_ptr<Abstract>{});
#endif
#ifdef TOO_FEW_TAGS  // jvm::OneOf<...> needs a tag for each alternative
  writer.write<jvm::OneOf<Auto>>(std::variant<int, double>{});
#endif
#ifdef ARRAY_OF_VARIANTS  // an array of variants needs its element class
  writer.write<jvm::Array<>>(std::vector<std::variant<int, double>>{});
#endif
#ifdef VARYING_ROOT  // this type can be one of several JVM classes
  writer.write_object<scala::List<>>(std::vector<int>{});
#endif
#ifdef FIXED_OUTSIDE  // jvm::Fixed is for the elements, keys or values
  writer.write<jvm::Fixed<>>(Pair{});
#endif
#ifdef FIXED_VARIANT  // this type can be one of several JVM classes, so jvm::Fixed
  writer.write<jvm::ArrayList<jvm::Fixed<>>>(std::vector<std::variant<int, double>>{});
#endif
#ifdef FLOATING_DURATION  // a time or a duration must count whole ticks
  writer.write(std::chrono::duration<double>{});
#endif
#ifdef WRONG_STEP  // this step's member has another type
  builder.add<Pair>(layout(step::write_double<"left", &Pair::left>));
#endif
}
