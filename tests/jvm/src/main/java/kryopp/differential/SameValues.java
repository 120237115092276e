package kryopp.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** Compares two dumps, whatever the order of their keys, and so the places of their references. */
final class SameValues {
  private final JsonNode leftRoot;
  private final JsonNode rightRoot;
  private final Map<JsonNode, Set<JsonNode>> begun = new IdentityHashMap<>();

  private SameValues(JsonNode left, JsonNode right) {
    leftRoot = left;
    rightRoot = right;
  }

  static boolean inDumps(byte[] left, byte[] right) throws IOException {
    var reader = new ObjectMapper().readerFor(JsonNode.class);
    Iterator<JsonNode> lefts = reader.readValues(reader.createParser(new String(left, UTF_8)));
    Iterator<JsonNode> rights = reader.readValues(reader.createParser(new String(right, UTF_8)));
    while (lefts.hasNext() && rights.hasNext()) {
      SameValues records = new SameValues(lefts.next(), rights.next());
      if (!records.agree(records.leftRoot, records.rightRoot)) {
        return false;
      }
    }
    return lefts.hasNext() == rights.hasNext();
  }

  private static JsonNode resolved(JsonNode root, JsonNode value) {
    return value.has("@ref") ? root.at(value.get("@ref").asText()) : value;
  }

  private boolean agree(JsonNode leftValue, JsonNode rightValue) {
    JsonNode left = resolved(leftRoot, leftValue);
    JsonNode right = resolved(rightRoot, rightValue);
    if (!left.isContainerNode() || left.getNodeType() != right.getNodeType()) {
      return left.equals(right);
    }
    if (!begun
        .computeIfAbsent(left, unused -> Collections.newSetFromMap(new IdentityHashMap<>()))
        .add(right)) {
      return true;
    }
    boolean agrees = left.size() == right.size();
    for (Iterator<String> keys = left.fieldNames(); agrees && keys.hasNext(); ) {
      String key = keys.next();
      agrees = agree(left.get(key), right.path(key));
    }
    for (int i = 0; agrees && left.isArray() && i < left.size(); i++) {
      agrees = agree(left.get(i), right.get(i));
    }
    return agrees;
  }
}
