package kryopp.spark.live;

import java.util.Iterator;

/** Scala's collections, in ways that link under both Scala 2.12 and 2.13. */
final class Scala {
  private Scala() {}

  static <T> Iterator<T> iterator(scala.collection.Iterator<T> elements) {
    return new Iterator<T>() {
      @Override
      public boolean hasNext() {
        return elements.hasNext();
      }

      @Override
      public T next() {
        return elements.next();
      }
    };
  }

  /** Calls a method that returns a {@code Seq}, which is another class in each version. */
  @SuppressWarnings("unchecked")
  static <T> Iterable<T> sequence(Object owner, String method) throws ReflectiveOperationException {
    Object sequence = owner.getClass().getMethod(method).invoke(owner);
    return () -> iterator(((scala.collection.Iterable<T>) sequence).iterator());
  }
}
