package kryopp.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;

/**
 * An executor's workers. A task that waits on a pipe cannot be interrupted, so a thread of the pool
 * kills the workers of cancelled tasks. It also ends those that are idle for long.
 */
final class WorkerPool {
  static final WorkerPool SHARED = new WorkerPool();

  private static final long WATCH_MILLIS = 100;

  /** A process, and what it has agreed with this side. */
  static final class Member {
    final WorkerProcess process;

    /** Null until the worker has said hello. */
    volatile WorkerKryo kryo;

    volatile boolean isLate;

    private final SparkEnv env = SparkEnv.get();
    private final List<Object> key;

    /** For its hello, or while it is idle for its next task. */
    private long deadline;

    private Member(WorkerProcess process, List<Object> key) {
      this.process = process;
      this.key = key;
    }

    private void allow(long millis) {
      deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private boolean isOverdue() {
      return System.nanoTime() - deadline > 0;
    }
  }

  private final List<Member> idle = new ArrayList<>();
  private final Map<Member, TaskContext> busy = new IdentityHashMap<>();
  private boolean isWatched;

  private WorkerPool() {}

  /** The worker is killed when the task ends, unless it has been given back by then. */
  Member take(Call call, TaskContext task) throws IOException {
    // Another application or class loader may mean other classes under the same names.
    List<Object> key =
        Arrays.asList(call.command, SparkEnv.get(), Thread.currentThread().getContextClassLoader());
    Member member = takeIdle(key);
    if (member == null) {
      member = new Member(new WorkerProcess(call.command), key);
      member.allow(call.startMillis);
    }
    lend(member, task);
    return member;
  }

  private synchronized Member takeIdle(List<Object> key) {
    for (int i = idle.size() - 1; i >= 0; i--) {
      if (idle.get(i).key.equals(key) && idle.get(i).process.isAlive()) {
        return idle.remove(i);
      }
    }
    return null;
  }

  private void lend(Member member, TaskContext task) {
    synchronized (this) {
      busy.put(member, task);
      if (!isWatched) {
        Thread watcher = new Thread(this::watch, "kryopp worker pool");
        watcher.setDaemon(true);
        watcher.start();
        isWatched = true;
      }
    }
    task.addTaskCompletionListener(
        ended -> {
          discard(member, task);
        });
  }

  synchronized void giveBack(Member member, TaskContext task, long idleMillis) {
    if (busy.remove(member, task)) {
      member.allow(idleMillis);
      idle.add(member);
    }
  }

  private void discard(Member member, TaskContext task) {
    synchronized (this) {
      if (!busy.remove(member, task)) {
        return;
      }
    }
    member.process.kill();
  }

  private void watch() {
    try {
      for (boolean hasMembers = true; hasMembers; ) {
        Thread.sleep(WATCH_MILLIS);
        List<Runnable> endings = new ArrayList<>();
        hasMembers = sweep(endings);
        endings.forEach(Runnable::run);
      }
    } catch (InterruptedException interrupted) {
      synchronized (this) {
        isWatched = false;
      }
    }
  }

  private synchronized boolean sweep(List<Runnable> endings) {
    for (Member member : new ArrayList<>(busy.keySet())) {
      member.isLate = member.kryo == null && member.isOverdue();
      if (member.isLate || member.env.isStopped() || busy.get(member).isInterrupted()) {
        busy.remove(member);
        endings.add(member.process::kill);
      }
    }
    for (Member member : new ArrayList<>(idle)) {
      if (member.isOverdue() || member.env.isStopped() || !member.process.isAlive()) {
        idle.remove(member);
        endings.add(member.process::hangUp);
      }
    }
    isWatched = !busy.isEmpty() || !idle.isEmpty();
    return isWatched;
  }
}
