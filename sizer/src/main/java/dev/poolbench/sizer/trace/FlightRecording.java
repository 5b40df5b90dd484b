package dev.poolbench.sizer.trace;

import static dev.poolbench.sizer.trace.TraceBuilder.UNKNOWN;

import dev.poolbench.measure.model.BadInputException;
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
    return recording.traceOf(pool);
  }

  private void add(RecordedEvent event) {
    long start = nanosOf(event.getStartTime());
    switch (event.getEventType().getName()) {
      case "dev.poolbench.Task" -> addTask(event, start);
      case "jdk.MethodTrace" -> jdkPools.add(event, start);
      default -> {}
    }
  }

  private static long nanosOf(Instant time) {
    return ChronoUnit.NANOS.between(Instant.EPOCH, time);
  }

  private void addTask(RecordedEvent event, long start) {
    // It came before the recording, or a policy queued it after a rejection that is recorded.
    if (event.getLong("wait") == NOT_AVAILABLE) {
      return;
    }
    boolean rejected = event.getBoolean("rejected");
    long arrival = start - event.getDuration("wait").toNanos();
    String kind = RecordedNames.kindOf(event.getClass("kind").getName());
    String pool = event.getString("pool");
    // Java 17 can lose a name of over 16 characters. A worker's own name then tells.
    if (pool == null && rejected) {
      rejectedByUnnamed.add(Map.entry(arrival, kind));
      return;
    }
    if (pool == null) {
      pool = RecordedNames.poolOf(event.getThread().getJavaName());
      unnamed.add(pool);
    }
    ourPools
        .computeIfAbsent(pool, any -> new TraceBuilder(file))
        .add(
            arrival,
            rejected ? UNKNOWN : (double) event.getDuration().toNanos(),
            rejected || event.getLong("cpu") == NOT_AVAILABLE
                ? UNKNOWN
                : (double) event.getDuration("cpu").toNanos(),
            kind);
  }

  private Trace traceOf(@Nullable String chosen) {
    Set<String> pools = new TreeSet<>(ourPools.keySet());
    pools.addAll(jdkPools.names());
    if (pools.isEmpty()) {
      throw new BadInputException(
          file
              + ": the recording has no tasks; it needs the event dev.poolbench.Task, or jdk.MethodTrace on"
              + " ThreadPoolExecutor's execute, beforeExecute and afterExecute");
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
