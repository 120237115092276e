package kryopp.differential;

import java.util.List;

/** The real Kryo under some settings. It is not fit for use after it has thrown. */
interface Peer {
  int MAX_RECORD = 1 << 20;

  byte[] write(Object record);

  List<Object> readAll(byte[] bytes);

  static Peer of(Settings settings, ClassLoader loader) {
    return settings.engine() == Settings.Engine.KRYO5
        ? new Kryo5Peer(settings, loader)
        : new Kryo4Peer(settings, loader);
  }
}
