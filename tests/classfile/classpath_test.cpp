// Class layouts out of jars and folders.

#include <kryopp/classpath.hpp>

#include "classfile/class_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

using detail::ClassInfo;
namespace modifier = detail::modifier;

const std::string shop = "com.example.shop.";
const std::string point_member = "com/example/shop/Point.class";

ClassInfo shop_class(const std::string& name) {
  return classpath(data_path("app-java.jar"))->find(shop + name).value();
}
Buffer class_file(const std::string& name) {
  return read_file(class_folder() + "/com/example/shop/" + name + ".class");
}

std::string fields_of(const ClassInfo& info) {
  std::string listed;
  for (const detail::FieldInfo& field : info.fields) {
    if ((field.modifiers & modifier::is_static) != 0) listed += "static ";
    if ((field.modifiers & modifier::is_transient) != 0) listed += "transient ";
    if ((field.modifiers & modifier::is_synthetic) != 0) listed += "synthetic ";
    listed += field.type + ' ' + field.name + ", ";
  }
  return listed;
}

TEST(ClassFile, GivesSupertypesAndFinality) {
  EXPECT_EQ(shop_class("Leaf").superclass, shop + "Middle");
  EXPECT_EQ(shop_class("Leaf").interfaces, std::vector<std::string>{"java.lang.Cloneable"});
  EXPECT_EQ(shop_class("Circle").modifiers & modifier::is_final, 0);
  EXPECT_EQ(shop_class("Rect").modifiers & modifier::is_final, modifier::is_final);
}

TEST(ClassFile, GivesFieldsWithTheirModifiersAndTypes) {
  EXPECT_EQ(fields_of(shop_class("Base")),
            "static int instances, long id, java.lang.String zone, transient java.lang.String cache, ");
  EXPECT_EQ(fields_of(shop_class("Outer$Inner")), "int index, synthetic com.example.shop.Outer this$0, ");
  EXPECT_TRUE(contains(fields_of(shop_class("Grids")), "[[I ints, [[Ljava.lang.String; texts"));
  EXPECT_TRUE(contains(fields_of(shop_class("Names")), "int é"));
}

TEST(ClassFile, GivesEnumConstantsAndTheirBodies) {
  std::string listed;
  for (const detail::EnumConstant& constant : shop_class("Operation").constants) {
    listed += constant.name + '=' + constant.body_class + ' ';
  }
  EXPECT_EQ(listed, "PLUS=com.example.shop.Operation$1 FIRST= TIMES=com.example.shop.Operation$2 ");
}

TEST(ClassFile, GivesAnnotations) {
  EXPECT_EQ(shop_class("TaggedUser").fields.at(2).annotations.at(0).members.at("value"), "300");
  EXPECT_TRUE(
      contains(shop_class("Annotated").annotations.at(0).members.at("value"), "CompatibleFieldSerializer"));
}

TEST(ClassFile, EveryCutIsDamage) {
  const Buffer whole = class_file("Operation");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_ERROR(damaged, "", detail::parse_class_file(Buffer(whole.first(size)))) << size;
  }
}

TEST(ClassFile, AnyChangedByteIsReadOrIsDamage) {
  for (const char* name : {"Operation", "TaggedUser"}) {
    const Buffer whole = class_file(name);
    for (std::size_t i = 0; i < whole.size() * 2; ++i) {
      Buffer bytes = whole;
      bytes[i / 2] = static_cast<std::uint8_t>(i % 2 == 0 ? bytes[i / 2] ^ 1 : ~bytes[i / 2]);
      if (const auto error = error_from([&] { detail::parse_class_file(bytes); })) {
        ASSERT_TRUE(is_error(error, ErrorKind::damaged, "")) << name << ' ' << i;
      }
    }
  }
}

TEST(Classpath, TakesFoldersJarsAndWildcards) {
  for (const std::string& entries :
       {class_folder(), data_path("*"), ':' + data_path("app-2.13.jar") + "::" + class_folder()}) {
    const auto classes = classpath(entries);
    EXPECT_TRUE(contains(fields_of(classes->find(shop + "Point").value()), "int x, int y")) << entries;
    EXPECT_FALSE(classes->find(shop + "Missing"));
  }
}

TEST(Classpath, TheFirstEntryWithAClassWinsAndLaterOnesStayShut) {
  const TemporaryFolder folder;
  const std::string bad_jar = folder.write("bad.jar", bytes_of("not a zip file"));
  EXPECT_TRUE(classpath(class_folder() + ':' + bad_jar)->find(shop + "Point"));
  EXPECT_ERROR(io, "bad.jar on the classpath",
               classpath(bad_jar + ':' + class_folder())->find(shop + "Point"));
}

TEST(Classpath, AMissingEntryIsReportedAtOnce) {
  EXPECT_ERROR(bad_setup, "missing.jar on the classpath", classpath(data_path("missing.jar")));
  EXPECT_ERROR(bad_setup, "no such jar or folder", classpath(data_path("missing/*")));
}

TEST(Classpath, ADamagedClassIsNamed) {
  const TemporaryFolder folder;
  folder.write(point_member, class_file("Point").first(40));
  EXPECT_ERROR(damaged, point_member, classpath(folder.path())->find(shop + "Point"));
}

TEST(Classpath, ADamagedJarMemberIsNamed) {
  const TemporaryFolder folder;
  Buffer jar = read_file(data_path("app-java.jar"));
  jar.at(jar.text().find(point_member) + point_member.size() + 60) ^= 0x10U;
  EXPECT_ERROR(damaged, "cannot unpack " + point_member,
               classpath(folder.write("app.jar", jar))->find(shop + "Point"));
}

TEST(Classpath, AFileThatHoldsAnotherClassIsPassedOver) {
  const TemporaryFolder folder;
  folder.write(point_member, class_file("Circle"));
  EXPECT_FALSE(classpath(folder.path())->find(shop + "Point"));
}

TEST(Classpath, ANameDoesNotLeadOutOfItsFolder) {
  const TemporaryFolder folder;
  folder.write("classes/Inside.class", {});
  folder.write("Outside.class", bytes_of("reading this would throw"));
  const auto classes = classpath(folder.path("classes"));
  EXPECT_FALSE(classes->find("../Outside"));
  EXPECT_FALSE(classes->find(folder.path("Outside")));
}

}  // namespace
}  // namespace kryopp::test
