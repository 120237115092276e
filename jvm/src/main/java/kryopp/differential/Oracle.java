package kryopp.differential;

import java.util.List;

/** What the JVM does under some settings. Each answer is null where it fails. */
final class Oracle {
  private final Settings settings;
  private final ClassLoader loader;
  private Peer peer;

  Oracle(Settings settings, ClassLoader loader) {
    this.settings = settings;
    this.loader = loader;
    peer = Peer.of(settings, loader);
  }

  /** A record's bytes, and the record that the JVM reads from them. */
  record Trip(byte[] bytes, Object copy) {}

  Trip roundTrip(Object record) {
    try {
      byte[] bytes = peer.write(record);
      List<Object> copies = peer.readAll(bytes);
      // Only the lengths must agree, as reading may reorder a hash table.
      boolean whole = copies.size() == 1 && peer.write(copies.get(0)).length == bytes.length;
      return whole ? new Trip(bytes, copies.get(0)) : null;
    } catch (RuntimeException | LinkageError | StackOverflowError | OutOfMemoryError e) {
      peer = Peer.of(settings, loader);
      return null;
    }
  }

  List<Object> readAll(byte[] bytes) {
    try {
      return peer.readAll(bytes);
    } catch (RuntimeException e) {
      peer = Peer.of(settings, loader);
      return null;
    }
  }
}
