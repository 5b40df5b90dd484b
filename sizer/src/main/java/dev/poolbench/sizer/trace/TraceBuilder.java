package dev.poolbench.sizer.trace;

import static java.util.concurrent.TimeUnit.DAYS;

import dev.poolbench.measure.model.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Collects a file's tasks in any order. */
final class TraceBuilder {
  static final double UNKNOWN = Double.NaN;

  private static final int MOST_ROWS = 50_000_000;
  private static final int MOST_KINDS = 10_000;
  private static final int MOST_DAYS = 400;

  private final Path file;
  private final Map<String, Short> kindsByName = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private long[] arrivals = new long[16];
  private float[] durations = new float[16];
  private float[] cpu = new float[16];
  private short[] kinds = new short[16];
  private int size;
  private int withoutDuration;

  /** The rows whose duration is only how long they had run when the recording ended. */
  private final BitSet running = new BitSet();

  TraceBuilder(Path file) {
    this.file = file;
  }

  /** A task that never ran has an {@link #UNKNOWN} duration, and is given another's. */
  void add(long arrival, double duration, double cpuNanos, String kind) {
    if (size == arrivals.length) {
      grow();
    }
    arrivals[size] = arrival;
    durations[size] = (float) duration;
    cpu[size] = (float) cpuNanos;
    kinds[size] = kindsByName.computeIfAbsent(kind, any -> (short) kindsByName.size());
    size++;
    withoutDuration += Double.isNaN(duration) ? 1 : 0;
    require(kindsByName.size() <= MOST_KINDS, "more kinds than the limit of " + MOST_KINDS);
  }

  void addRunning(long arrival, long nanosSoFar, String kind) {
    running.set(size);
    add(arrival, (double) nanosSoFar, UNKNOWN, kind);
  }

  private void grow() {
    require(size < MOST_ROWS, "more tasks than the limit of " + MOST_ROWS);
    int room = Math.min(MOST_ROWS, size + size / 4);
    arrivals = Arrays.copyOf(arrivals, room);
    durations = Arrays.copyOf(durations, room);
    cpu = Arrays.copyOf(cpu, room);
    kinds = Arrays.copyOf(kinds, room);
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  Trace build() {
    require(size - withoutDuration >= 2, "a trace needs at least two tasks that ran");
    if (withoutDuration > 0) {
      note(
          ("%d of the %d tasks did not run, because they were rejected or still queued."
                  + " They are replayed with run times that are taken from other tasks.")
              .formatted(withoutDuration, size));
    }
    estimateRunningTasks();
    if (withoutDuration > 0) {
      lendDurations();
    }
    long[] sorted = Arrays.copyOf(arrivals, size);
    Arrays.sort(sorted);
    double span = (double) sorted[size - 1] - sorted[0];
    require(span > 0, "all the tasks arrive at the same time");
    require(
        span <= DAYS.toNanos(MOST_DAYS),
        "the arrivals span more than "
            + MOST_DAYS
            + " days; check their unit, and for a stray row");

    shortenOutliers(sorted[0], span);

    // The JDK sorts no array by another, so each row looks up its place among the sorted arrivals.
    float[] sortedDurations = new float[size];
    float[] sortedCpu = new float[size];
    short[] sortedKinds = new short[size];
    int[] taken = new int[size];
    for (int row = 0; row < size; row++) {
      int first = firstPlaceOf(arrivals[row], sorted);
      int place = first + taken[first];
      taken[first]++;
      sortedDurations[place] = durations[row];
      sortedCpu[place] = cpu[row];
      sortedKinds[place] = kinds[row];
    }
    if (CpuContention.remove(sorted, sortedDurations, sortedCpu, sortedKinds, kindsByName.size())) {
      note(
          "Tasks that mostly compute were slower beside others. They were waiting for a"
              + " core, so that delay is left out of their times.");
    }
    return new Trace(
        sorted,
        sortedDurations,
        sortedCpu,
        sortedKinds,
        List.copyOf(kindsByName.keySet()),
        notes,
        0);
  }

  private void estimateRunningTasks() {
    if (running.isEmpty()) {
      return;
    }
    double longestEnded =
        IntStream.range(0, size)
            .filter(row -> ran(row) && !running.get(row))
            .mapToDouble(row -> durations[row])
            .max()
            .orElse(0);
    double oldest = running.stream().mapToDouble(row -> durations[row]).max().orElseThrow();
    long unended = running.stream().filter(row -> durations[row] > 2 * longestEnded).count();
    if (unended > 0) {
      note(
          "%d of the %d tasks had not ended when the recording did. They count as up to %.1f s, but may take far longer and need more workers; record for longer to find out."
              .formatted(unended, size, oldest / 1e9));
    }
    running.stream().map(row -> kinds[row]).distinct().forEach(this::estimateRunningTasksOf);
  }

  /**
   * A task that was still running gets the time of a random one that ran longer, as in the
   * Kaplan-Meier estimate. If that one was still running too, it gets what that one got.
   */
  private void estimateRunningTasksOf(int kind) {
    int[] rows = IntStream.range(0, size).filter(row -> kinds[row] == kind && ran(row)).toArray();
    double[] seen = IntStream.of(rows).mapToDouble(row -> durations[row]).sorted().toArray();
    double meanCpu =
        IntStream.of(rows)
            .filter(row -> !running.get(row))
            .mapToDouble(row -> cpu[row])
            .average()
            .orElse(UNKNOWN);
    RandomGenerator random = new SplittableRandom(0);
    Map<Double, Double> estimates = new HashMap<>();
    Comparator<Integer> oldestFirst = Comparator.comparingDouble(row -> -durations[row]);
    for (int row : IntStream.of(rows).filter(running::get).boxed().sorted(oldestFirst).toList()) {
      double soFar = durations[row];
      int longer = Math.min(Arrays.binarySearch(seen, soFar) + 1, seen.length - 1);
      double drawn = seen[random.nextInt(longer, seen.length)];
      double estimate = estimates.getOrDefault(drawn, drawn);
      estimates.put(soFar, estimate);
      durations[row] = (float) estimate;
      cpu[row] = (float) meanCpu;
    }
  }

  /**
   * A rare task that outlasts the trace holds one worker throughout. At its full length it would
   * count as if another like it came in each such span.
   */
  private void shortenOutliers(long firstArrival, double span) {
    int[] rows = IntStream.range(0, size).filter(row -> durations[row] > 2 * span).toArray();
    if (rows.length == 0 || rows.length > size / 100) {
      return;
    }
    int first = rows[0];
    String kind = List.copyOf(kindsByName.keySet()).get(kinds[first]);
    note(
        "A task%s that arrives after %.1f s takes %.0f s, which is longer than the trace. It holds one worker%s."
            .formatted(
                kind.isEmpty() ? "" : " of the kind " + kind,
                (arrivals[first] - firstArrival) / 1e9,
                durations[first] / 1e9,
                rows.length == 1 ? "" : ", and so does each of " + (rows.length - 1) + " more"));
    for (int row : rows) {
      cpu[row] *= (float) (span / durations[row]);
      durations[row] = (float) span;
    }
  }

  /** Unlike {@code Arrays.binarySearch}, finds the first among equals. */
  private static int firstPlaceOf(long arrival, long[] sorted) {
    int low = 0;
    int high = sorted.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < arrival) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Draws from an even sample of the tasks of the same kind that ran, or else of all that ran. */
  private void lendDurations() {
    Map<Short, RowSample> byKind = new HashMap<>();
    RowSample anyKind = new RowSample();
    for (int row = 0; row < size; row++) {
      if (ran(row)) {
        byKind.computeIfAbsent(kinds[row], any -> new RowSample()).offer(row);
        anyKind.offer(row);
      }
    }
    for (int row = 0; row < size; row++) {
      if (!ran(row)) {
        int sampled = byKind.getOrDefault(kinds[row], anyKind).draw();
        durations[row] = durations[sampled];
        cpu[row] = cpu[sampled];
      }
    }
  }

  private boolean ran(int row) {
    return !Float.isNaN(durations[row]);
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(file + ": " + otherwise);
    }
  }
}
