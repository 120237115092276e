package kryopp.exchange;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;

/** The classes that are exchanged. The tests in tests/exchange describe each of them in C++. */
final class Model {
  private Model() {}

  static class Primitives {
    boolean flag;
    byte tiny;
    short small;
    char unit;
    int medium;
    long large;
    float single;
    double wide;
  }

  static class Boxes {
    Boolean flag;
    Byte tiny;
    Short small;
    Character unit;
    Integer medium;
    Long large;
    Float single;
    Double wide;
    Integer neverNull;
    Object open;
  }

  enum Color {
    RED,
    GREEN,
    BLUE
  }

  enum Operation {
    ADD {},
    KEEP,
    NEGATE {}
  }

  static class Signals {
    Color color;
    Color colorOrNull;
    Operation operation;
    Operation operationOrNull;
    Color[] colors;
    Operation[] operations;
    Object open;
  }

  static class Moments {
    Instant exact;
    Instant orNull;
    Instant millis;
    Object open;
  }

  static class PrimitiveArrays {
    boolean[] flags;
    byte[] bytes;
    short[] shorts;
    char[] units;
    int[] ints;
    long[] longs;
    float[] floats;
    double[] doubles;
  }

  static class ObjectArrays {
    String[] strings;
    Integer[] boxes;
    Point[] points;
    Click[] clicks;
    Object[] mixed;
  }

  static class NestedArrays {
    int[][] ints;
    Point[][] points;
    Click[][] clicks;
  }

  static class Click {
    long userId;
    int itemId;
    long ts;
    String page;
  }

  static final class Point {
    int x;
    int y;
  }

  static class Nested {
    Point point;
    Point pointOrNull;
    Click click;
    Click clickOrNull;
    String text;
    String textOrNull;
    transient int skipped;
  }

  abstract static class Shape {
    int layer;
  }

  static class Circle extends Shape {
    double radius;
  }

  static final class Square extends Shape {
    Point corner;
  }

  static class Drawing {
    Shape main;
    Shape[] others;
    Object label;
  }

  static class Account {
    int id;
    String owner;
  }

  static class Savings extends Account {
    long id;
    double balance;
  }

  static class Sharing {
    String text;
    String otherText;
    Point point;
    Point otherPoint;
    List<Click> clicks;
  }

  static class Branch {
    String name;
    Branch parent;
    List<Branch> children;
  }

  static final class Link {
    int number;
    Link next;
  }

  static class Packet {
    boolean flag;
    byte tiny;
    short small;
    char unit;
    int fixed;
    int signed;
    long varLong;
    float single;
    double wide;
    String text;
    Click any;
    Point orNull;
    Point sure;
  }

  static class JavaCollections {
    List<String> arrayList;
    List<Integer> linkedList;
    Set<Long> linkedSet;
    Set<String> treeSet;
  }

  static class JavaMaps {
    Map<String, Point> linked;
    Map<Integer, List<String>> tree;
  }

  static class ScalaFields {
    Option<String> some;
    Option<Option<Integer>> nested;
    scala.collection.immutable.List<Option<Integer>> options;
    scala.collection.immutable.List<scala.collection.immutable.List<String>> lists;
    Tuple2<String, Point> pair;
    Tuple3<Integer, String, Double> triple;
  }

  static class Mixed {
    int medium;
    long large;
    String text;
    long[] longs;
    List<Color> colors;
    List<Mixed> children;
  }
}
