package dev.poolbench.sizer.trace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * A JVM's first recording stalls it, and makes it compile its code again. Tasks are then slow and
 * arrive in a heap, which would look like the hardest part of the traffic.
 */
final class RecordingStart {
  private static final long LONGEST_NANOS = SECONDS.toNanos(3);
  private static final long SHORTEST_RECORDING_NANOS = SECONDS.toNanos(3);
  private static final long SHORTEST_STALL_NANOS = MILLISECONDS.toNanos(50);
  private static final int FEWEST_TASKS = 100;
  private static final int MUCH_WORSE = 2;

  private RecordingStart() {}

  /** If it stays, it is still not taken for the hardest stretch. */
  static Trace leftOutIfDisturbed(Trace trace) {
    long nanos = Math.min(LONGEST_NANOS, trace.span() / 3);
    int rows =
        (int) IntStream.range(0, trace.size()).takeWhile(row -> trace.arrival(row) < nanos).count();
    if (trace.span() < SHORTEST_RECORDING_NANOS
        || Math.min(rows, trace.size() - rows) < FEWEST_TASKS
        || trace.arrival(rows) == trace.span()) {
      return trace;
    }
    boolean wasSlow = p99(trace, 0, rows) > MUCH_WORSE * p99(trace, rows, trace.size());
    boolean stalled =
        longestGap(trace, 0, rows)
            > Math.max(SHORTEST_STALL_NANOS, MUCH_WORSE * longestGap(trace, rows, trace.size()));
    return wasSlow || stalled
        ? trace.from(
            rows,
            "The recording's first %.1f s are left out. They were unlike the rest, as they are when starting a recording disturbs the JVM."
                .formatted(nanos / 1e9))
        : trace.unsettledFor(nanos);
  }

  private static long p99(Trace trace, int from, int to) {
    Histogram times = new Histogram(2);
    IntStream.range(from, to).forEach(row -> times.recordValue(trace.duration(row)));
    return times.getValueAtPercentile(99);
  }

  private static long longestGap(Trace trace, int from, int to) {
    return IntStream.range(from + 1, to)
        .mapToLong(row -> trace.arrival(row) - trace.arrival(row - 1))
        .max()
        .orElse(0);
  }
}
