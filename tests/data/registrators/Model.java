package reg;

import java.util.ArrayList;
import java.util.List;

/** The classes that the registrators register. */
public final class Model {
  public static class A {}

  public static class B {}

  public static class C {}

  public static class D {}

  public static class E {}

  public enum Colour {
    RED,
    GREEN {}
  }

  /** Every case writes one. */
  public static class Parcel {
    public int id;
    public String name;
    public String note;
    public Label label;
    public List<String> tags;

    public static Parcel sample() {
      Parcel parcel = new Parcel();
      parcel.id = 300;
      parcel.name = "box";
      parcel.label = new Label();
      parcel.label.text = "fragile";
      parcel.tags = new ArrayList<>(List.of("aa", "bb"));
      return parcel;
    }
  }

  public static class Label {
    public String text;
  }
}
