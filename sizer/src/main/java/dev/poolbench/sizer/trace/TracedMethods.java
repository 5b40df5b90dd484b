package dev.poolbench.sizer.trace;

import static dev.poolbench.sizer.trace.TraceBuilder.UNKNOWN;
import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toSet;

import dev.poolbench.measure.model.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedThread;

/**
 * Rebuilds the tasks of the JDK's pools from Java 25's method traces. Calls of {@code execute} are
 * the arrivals, and a worker's two hooks enclose each task. Nothing ties an arrival to its task or
 * its pool, so they are paired in order, once the other pools have had theirs.
 */
final class TracedMethods {
  /** A task that starts this soon after an arrival is taken to be that one. */
  private static final long WAKING_NANOS = MILLISECONDS.toNanos(10);

  /** A task that starts this soon after its worker's last one has been waiting. */
  private static final long BACK_TO_BACK_NANOS = MICROSECONDS.toNanos(100);

  /** So many such tasks, for each of ours, can be chance, and move few arrivals. */
  private static final double HARMLESS_BACKLOG = 0.02;

  private record Hook(long nanos, boolean before) {}

  private record Worker(String pool, List<Hook> hooks) {}

  private record Run(long start, long duration) {}

  private final List<Long> arrivals = new ArrayList<>();
  private final Map<Long, Long> lastAborts = new HashMap<>();
  private final Map<Long, Worker> workers = new HashMap<>();

  void add(RecordedEvent event, long start) {
    RecordedMethod method = event.getValue("method");
    String type = method.getType().getName();
    long thread = event.getThread().getJavaThreadId();
    // Java 25 traces no call that an exception passes through, so an abort stands for its execute.
    if (type.equals(ThreadPoolExecutor.AbortPolicy.class.getName())) {
      arrivals.add(start);
      lastAborts.put(thread, start);
    }
    if (!type.equals(ThreadPoolExecutor.class.getName())) {
      return;
    }
    switch (method.getName()) {
      case "execute" -> {
        long abort = lastAborts.getOrDefault(thread, Long.MIN_VALUE);
        if (abort < start || abort > start + event.getDuration().toNanos()) {
          arrivals.add(start);
        }
      }
      case "beforeExecute" ->
          hooksOf(event.getThread()).add(new Hook(start + event.getDuration().toNanos(), true));
      case "afterExecute" -> hooksOf(event.getThread()).add(new Hook(start, false));
      default -> {}
    }
  }

  private List<Hook> hooksOf(RecordedThread thread) {
    return workers
        .computeIfAbsent(
            thread.getJavaThreadId(),
            any -> new Worker(RecordedNames.poolOf(thread.getJavaName()), new ArrayList<>()))
        .hooks();
  }

  Set<String> names() {
    return workers.values().stream().map(Worker::pool).collect(toSet());
  }

  TraceBuilder tasksOf(String pool, Path file) {
    List<Run> runs = new ArrayList<>();
    List<Run> otherPools = new ArrayList<>();
    workers
        .values()
        .forEach(worker -> addRuns(worker, worker.pool().equals(pool) ? runs : otherPools));
    refuseIfOthersHadABacklog(pool, runs.size(), file);
    runs.sort(comparingLong(Run::start));
    otherPools.sort(comparingLong(Run::start));
    List<Long> own = arrivalsWithout(otherPools, runs.size());
    if (own.size() < runs.size() / 2) {
      throw new BadInputException(
          "%s: %d tasks ran in %s, but only %d came through ThreadPoolExecutor.execute; trace that method too"
              .formatted(file, runs.size(), pool, own.size()));
    }
    TraceBuilder tasks = new TraceBuilder(file);
    for (int i = 0; i < own.size(); i++) {
      tasks.add(
          own.get(i), i < runs.size() ? (double) runs.get(i).duration() : UNKNOWN, UNKNOWN, "");
    }
    if (!otherPools.isEmpty()) {
      tasks.note(
          "A method trace does not say which pool a task was given to. All arrivals count, but for those just"
              + " before a task started in another pool.");
    }
    return tasks;
  }

  /** The tasks of a backlog start long after they arrive, so nothing tells whose they were. */
  private void refuseIfOthersHadABacklog(String pool, int ownTasks, Path file) {
    Map<String, Integer> waited = new HashMap<>();
    for (Worker worker : workers.values()) {
      List<Hook> hooks = worker.hooks();
      for (int i = 1; i < hooks.size() && !worker.pool().equals(pool); i++) {
        if (hooks.get(i).before()
            && hooks.get(i).nanos() - hooks.get(i - 1).nanos() < BACK_TO_BACK_NANOS
            && waited.merge(worker.pool(), 1, Integer::sum) > 2 + HARMLESS_BACKLOG * ownTasks) {
          throw new BadInputException(
              "%s: tasks waited in %s too, and a method trace cannot tell their arrivals from those of %s; record with Recorded.decorator instead"
                  .formatted(file, worker.pool(), pool));
        }
      }
    }
  }

  private static void addRuns(Worker worker, List<Run> runs) {
    List<Hook> hooks = worker.hooks();
    hooks.sort(comparingLong(Hook::nanos));
    for (int i = 1; i < hooks.size(); i++) {
      Hook first = hooks.get(i - 1);
      if (first.before() && !hooks.get(i).before()) {
        runs.add(new Run(first.nanos(), hooks.get(i).nanos() - first.nanos()));
      }
    }
  }

  private List<Long> arrivalsWithout(List<Run> otherPools, int fewest) {
    Collections.sort(arrivals);
    BitSet left = new BitSet();
    int next = 0;
    for (Run run : otherPools) {
      for (; next < arrivals.size() && arrivals.get(next) <= run.start(); next++) {
        left.set(next);
      }
      int latest = left.length() - 1;
      if (latest >= 0 && run.start() - arrivals.get(latest) < WAKING_NANOS) {
        left.clear(latest);
      }
    }
    left.set(next, arrivals.size());
    // A scheduled pool runs tasks that never came through execute, and so has taken some of ours.
    int taken = arrivals.size() - left.cardinality();
    long owed = Math.min(taken, fewest - left.cardinality());
    long seen = 0;
    for (int i = left.nextClearBit(0);
        owed > 0 && i < arrivals.size();
        i = left.nextClearBit(i + 1)) {
      left.set(i, seen * owed % taken < owed);
      seen++;
    }
    return left.stream().mapToObj(arrivals::get).toList();
  }
}
