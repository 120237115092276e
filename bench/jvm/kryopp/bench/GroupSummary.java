package kryopp.bench;

import java.io.Serializable;

/** What a group comes to, as in bench/spark/worker.cpp; or several groups, added up. */
public class GroupSummary implements Serializable {
  private static final long serialVersionUID = 1L;

  public long groups;
  public long records;
  public long checksum;

  /** The last step is not linear, so the sum over all groups changes if a record is misplaced. */
  static GroupSummary of(long user, Iterable<UserAction> group) {
    GroupSummary summary = new GroupSummary();
    long sum = 0;
    for (UserAction action : group) {
      sum += hash(action);
      summary.records++;
    }
    summary.groups = 1;
    summary.checksum = mix(mix(sum, user), summary.records);
    return summary;
  }

  GroupSummary add(GroupSummary other) {
    groups += other.groups;
    records += other.records;
    checksum += other.checksum;
    return this;
  }

  static long hash(UserAction action) {
    long numbers = mix(mix(mix(0, action.userId), action.itemId), action.timestamp);
    long withType = mix(numbers, action.actionType.hashCode());
    return mix(mix(withType, action.device.hashCode()), action.channel.hashCode());
  }

  static long mix(long hash, long number) {
    long product = (hash ^ number) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }

  @Override
  public String toString() {
    return String.format("%d groups, %d records, checksum %016x", groups, records, checksum);
  }
}
