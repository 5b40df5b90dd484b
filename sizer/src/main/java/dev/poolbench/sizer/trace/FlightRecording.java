package dev.poolbench.sizer.trace;

import static dev.poolbench.sizer.trace.TraceBuilder.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.trace.TaskSteps.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** The tasks in a Flight Recorder file: our pools' events, or the JDK pool's traced methods. */
final class FlightRecording {
  private static final long NOT_AVAILABLE = Long.MIN_VALUE;

  private final Path file;
  private final Map<String, TraceBuilder> ourPools = new TreeMap<>();
  private final Set<String> unnamed = new TreeSet<>();
  private final List<Map.Entry<Long, String>> rejectedByUnnamed = new ArrayList<>();
  private final TracedMethods jdkPools = new TracedMethods();

  private final TaskSteps steps = new TaskSteps();
  private long lastNanos = Long.MIN_VALUE;

  private FlightRecording(Path file) {
    this.file = file;
  }

  static Trace read(Path file, @Nullable String pool) {
    FlightRecording recording = new FlightRecording(file);
    try (RecordingFile events = new RecordingFile(file)) {
      while (events.hasMoreEvents()) {
        recording.add(events.readEvent());
      }
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException | InternalError e) {
      throw new BadInputException(
          file + ": the recording is damaged or still being written: " + e.getMessage());
    }
    recording.addUnfinishedTasks();
    return RecordingStart.leftOutIfDisturbed(recording.traceOf(pool));
  }

  private void add(RecordedEvent event) {
    long start = nanosOf(event.getStartTime());
    lastNanos = Math.max(lastNanos, start + event.getDuration().toNanos());
    switch (event.getEventType().getName()) {
      case "dev.poolbench.Task" -> addTask(event, start);
      case "dev.poolbench.TaskStep" -> addStep(event, start);
      case "jdk.MethodTrace" -> jdkPools.add(event, start);
      default -> {}
    }
  }

  private static long nanosOf(Instant time) {
    return ChronoUnit.NANOS.between(Instant.EPOCH, time);
  }

  /** The task came before the recording, or a policy queued it after a recorded rejection. */
  private static boolean hasNoArrival(RecordedEvent event) {
    return event.getLong("wait") == NOT_AVAILABLE;
  }

  private static Step stepOf(RecordedEvent event, long start, boolean started) {
    // The first format has no methods, and Java 17 can lose a string of over 16 characters.
    String method =
        event.hasField("method") ? requireNonNullElse(event.getString("method"), "") : "";
    return new Step(
        event.getString("pool"),
        event.getThread() == null ? "" : requireNonNullElse(event.getThread().getJavaName(), ""),
        RecordedNames.kindOf(event.getClass("kind").getName())
            + (method.isEmpty() ? "" : "." + method.strip()),
        start - event.getDuration("wait").toNanos(),
        start,
        started);
  }

  private void addStep(RecordedEvent event, long start) {
    if (!hasNoArrival(event)) {
      steps.add(event.getLong("id"), stepOf(event, start, event.getBoolean("started")));
    }
  }

  private void addTask(RecordedEvent event, long start) {
    if (hasNoArrival(event)) {
      return;
    }
    Step task = stepOf(event, start, !event.getBoolean("rejected"));
    if (!task.started()) {
      addUnstarted(task);
      return;
    }
    if (event.hasField("id")) {
      steps.end(event.getLong("id"), event.getInt("steps"));
    }
    poolOf(task)
        .add(
            task.arrival(),
            (double) event.getDuration().toNanos(),
            event.getLong("cpu") == NOT_AVAILABLE
                ? UNKNOWN
                : (double) event.getDuration("cpu").toNanos(),
            task.kind());
  }

  private void addUnfinishedTasks() {
    for (Step task : steps.unfinished()) {
      if (task.started()) {
        poolOf(task).addRunning(task.arrival(), lastNanos - task.nanos(), task.kind());
      } else {
        addUnstarted(task);
      }
    }
  }

  private void addUnstarted(Step task) {
    if (task.pool() == null) {
      rejectedByUnnamed.add(Map.entry(task.arrival(), task.kind()));
    } else {
      poolOf(task).add(task.arrival(), UNKNOWN, UNKNOWN, task.kind());
    }
  }

  /** If the pool's name is lost, its worker's name tells. */
  private TraceBuilder poolOf(Step task) {
    String pool = task.pool();
    if (pool == null) {
      pool = RecordedNames.poolOf(task.thread());
      unnamed.add(pool);
    }
    return ourPools.computeIfAbsent(pool, any -> new TraceBuilder(file));
  }

  private Trace traceOf(@Nullable String chosen) {
    Set<String> pools = new TreeSet<>(ourPools.keySet());
    pools.addAll(jdkPools.names());
    if (pools.isEmpty()) {
      throw new BadInputException(
          file
              + ": the recording has no tasks. Check that tasks ran through a poolbench pool or"
              + " Recorded.decorator meanwhile. It needs the event dev.poolbench.Task, or"
              + " jdk.MethodTrace on ThreadPoolExecutor's execute, beforeExecute and"
              + " afterExecute");
    }
    String pool = chosen == null && pools.size() == 1 ? pools.iterator().next() : chosen;
    if (pool == null || !pools.contains(pool)) {
      throw new BadInputException(
          file + ": choose a pool with --trace-pool, from " + String.join(", ", pools));
    }
    TraceBuilder tasks = ourPools.get(pool);
    if (tasks != null && unnamed.contains(pool)) {
      rejectedByUnnamed.forEach(
          task -> tasks.add(task.getKey(), UNKNOWN, UNKNOWN, task.getValue()));
    }
    return (tasks != null ? tasks : jdkPools.tasksOf(pool, file)).build();
  }
}
