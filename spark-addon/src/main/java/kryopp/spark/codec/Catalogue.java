package kryopp.spark.codec;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import java.util.regex.Pattern;
import kryopp.spark.internal.Notices;

/** Finds the codec that mirrors a serializer. A subclass of a serializer is not that serializer. */
final class Catalogue {
  private static final String KRYO = "com.esotericsoftware.kryo.serializers.";
  private static final String CHILL = "com.twitter.chill.";

  /** Those that write a few numbers or strings, and no other object. */
  private static final Pattern LEAVES =
      Pattern.compile(
          "(DefaultSerializers\\$(BigInteger|BigDecimal|Date|Currency|Locale"
              + "|CollectionsEmpty(List|Map|Set))"
              + "|TimeSerializers\\$\\w+"
              + "|chill\\.Tuple[12](Int|Long|Double){1,2}"
              + "|chill\\.java\\.(UUID|SqlDate|SqlTime|Timestamp|Locale|URI))Serializer");

  private static final Pattern PRODUCTS =
      Pattern.compile("chill\\.(Tuple\\d+|Some|Left|Right)Serializer");

  private Catalogue() {}

  static Codec codec(Codecs codecs, Class<?> type, Registration registration) {
    // Where registration is required, Kryo remembers names from one record to the next.
    boolean isStateful =
        registration.getId() == DefaultClassResolver.NAME && codecs.kryo.isRegistrationRequired();
    Serializer<?> serializer = registration.getSerializer();
    Codec codec = isStateful ? null : mirror(codecs, type, registration);
    if (codec == null) {
      Notices.inform(
          "kryopp leaves the records that hold a "
              + type.getName()
              + " to Kryo. Its serializer is "
              + serializer.getClass().getName()
              + ".");
      codec = new ForeignCodec();
    }
    return codec.bind(type, registration, codecs.hasReferences);
  }

  private static Codec mirror(Codecs codecs, Class<?> type, Registration registration) {
    Serializer<?> serializer = registration.getSerializer();
    String name = shortName(serializer.getClass().getName());
    if (name.equals("DefaultSerializers$EnumSerializer")) {
      return new EnumCodec(serializer);
    }
    if (registration.getType() != type && !registration.getType().isPrimitive()) {
      return null;
    }
    switch (name) {
      case "FieldSerializer":
        return FieldsCodec.of(codecs, type, (FieldSerializer<?>) serializer);
      case "DefaultSerializers$StringSerializer":
        return new StringCodec();
      case "DefaultArraySerializers$StringArraySerializer":
        return ObjectArrayCodec.ofStrings(codecs, type);
      case "DefaultArraySerializers$ObjectArraySerializer":
        return ObjectArrayCodec.of(codecs, type, serializer);
      case "CollectionSerializer":
        return CollectionCodec.of(codecs, type, serializer);
      case "MapSerializer":
        return MapCodec.of(codecs, type, serializer);
      case "chill.TraversableSerializer":
        return new TraversableCodec(codecs, serializer);
      case "chill.ObjectSerializer":
      case "chill.SingletonSerializer":
        return new SingletonCodec(serializer);
      default:
        return mirrorOfFamily(codecs, type, serializer, name);
    }
  }

  private static Codec mirrorOfFamily(
      Codecs codecs, Class<?> type, Serializer<?> serializer, String name) {
    for (Primitive kind : Primitive.values()) {
      if (name.equals("DefaultSerializers$" + kind.word + "Serializer")) {
        return type == kind.type || type == kind.box ? new BoxCodec(kind) : null;
      }
      if (name.equals("DefaultArraySerializers$" + kind.word + "ArraySerializer")) {
        return type.getComponentType() == kind.type
            ? new PrimitiveArrayCodec(kind, codecs.isUnsafe)
            : null;
      }
    }
    if (PRODUCTS.matcher(name).matches()) {
      return name.equals("chill." + type.getSimpleName() + "Serializer")
          ? ProductCodec.of(codecs, type)
          : null;
    }
    return LEAVES.matcher(name).matches() ? new LeafCodec(serializer) : null;
  }

  private static String shortName(String name) {
    if (name.startsWith(KRYO)) {
      return name.substring(KRYO.length());
    }
    return name.startsWith(CHILL) ? "chill." + name.substring(CHILL.length()) : "";
  }
}
