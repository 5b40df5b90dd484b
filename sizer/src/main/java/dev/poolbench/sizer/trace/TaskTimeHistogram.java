package dev.poolbench.sizer.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.load.Work;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.HdrHistogram.DoubleHistogram;
import org.HdrHistogram.DoubleHistogramIterationValue;
import org.HdrHistogram.EncodableHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.HistogramLogReader;
import org.jspecify.annotations.Nullable;

/** Task times as one series of an HdrHistogram log recorded them. */
public final class TaskTimeHistogram {
  private static final String UNTAGGED = "(none)";
  private static final int QUANTILES = 10_000;
  private static final long SHORTEST_INTERVAL_MILLIS = 100;

  private final DoubleHistogram values = new DoubleHistogram(3);
  private final long nanosPerValue;
  private double busiestRate;

  private TaskTimeHistogram(long nanosPerValue) {
    this.nanosPerValue = nanosPerValue;
  }

  /**
   * Reads a log of whole numbers or of fractions.
   *
   * @param tag picks among several series in one log
   * @param nanosPerValue the log's unit, which it does not record
   */
  public static TaskTimeHistogram read(Path file, @Nullable String tag, long nanosPerValue)
      throws IOException {
    Map<String, TaskTimeHistogram> byTag = merged(file, nanosPerValue);
    TaskTimeHistogram times =
        tag == null && byTag.size() == 1
            ? byTag.values().iterator().next()
            : byTag.get(requireNonNullElse(tag, ""));
    if (times == null) {
      throw new BadInputException(
          file + ": choose a series with --hlog-tag, from " + String.join(", ", byTag.keySet()));
    }
    if (times.values.getMean() * nanosPerValue < 1000) {
      throw new BadInputException(
          file + ": the mean would be under 1 us; give the log's unit with --hlog-unit");
    }
    if (times.values.getMaxValue() * nanosPerValue > MINUTES.toNanos(1)) {
      throw new BadInputException(file + ": a task would take over a minute; check --hlog-unit");
    }
    return times;
  }

  /** Tasks of which up to {@code cpuNanos} is computing, and the rest blocking. */
  public Function<RandomGenerator, Work> tasks(long cpuNanos) {
    Work[] quantiles =
        IntStream.range(0, QUANTILES)
            .mapToDouble(i -> values.getValueAtPercentile(100 * (i + 0.5) / QUANTILES))
            .mapToLong(value -> Math.round(value * nanosPerValue))
            .mapToObj(nanos -> new Work(Math.min(cpuNanos, nanos), Math.max(0, nanos - cpuNanos)))
            .toArray(Work[]::new);
    return random -> quantiles[random.nextInt(QUANTILES)];
  }

  /** Tasks a second in the log's busiest interval, or 0 if its intervals have no length. */
  public double busiestRate() {
    return busiestRate;
  }

  private void add(EncodableHistogram interval) {
    long before = values.getTotalCount();
    if (interval instanceof DoubleHistogram fractions) {
      for (DoubleHistogramIterationValue bin : fractions.recordedValues()) {
        double value = fractions.medianEquivalentValue(bin.getValueIteratedTo());
        values.recordValueWithCount(value, bin.getCountAtValueIteratedTo());
      }
    } else {
      Histogram whole = (Histogram) interval;
      for (HistogramIterationValue bin : whole.recordedValues()) {
        double value = (double) whole.medianEquivalentValue(bin.getValueIteratedTo());
        values.recordValueWithCount(value, bin.getCountAtValueIteratedTo());
      }
    }
    long millis = interval.getEndTimeStamp() - interval.getStartTimeStamp();
    if (millis >= SHORTEST_INTERVAL_MILLIS) {
      busiestRate = Math.max(busiestRate, (values.getTotalCount() - before) * 1e3 / millis);
    }
  }

  private static Map<String, TaskTimeHistogram> merged(Path file, long nanosPerValue)
      throws IOException {
    // The reader needs the last line to end, and none to be empty.
    String text =
        TextFile.read(file)
            .lines()
            .filter(line -> !line.isBlank())
            .collect(joining("\n", "", "\n"));
    Map<String, TaskTimeHistogram> byTag = new TreeMap<>();
    long intervals = 0;
    try (HistogramLogReader log =
        new HistogramLogReader(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      for (EncodableHistogram interval = log.nextIntervalHistogram();
          interval != null;
          interval = log.nextIntervalHistogram()) {
        byTag
            .computeIfAbsent(
                requireNonNullElse(interval.getTag(), UNTAGGED),
                any -> new TaskTimeHistogram(nanosPerValue))
            .add(interval);
        intervals++;
      }
    } catch (RuntimeException e) {
      throw new BadInputException(
          file + ", interval " + (intervals + 1) + ": not a histogram; the file may be truncated");
    }
    // The reader takes a line that it cannot parse for the end of the file.
    if (intervals
        < text.lines().filter(line -> line.contains("HIST") && !line.startsWith("#")).count()) {
      throw new BadInputException(
          file
              + ", interval "
              + (intervals + 1)
              + ": a line here is not in HdrHistogram's log format");
    }
    byTag.values().removeIf(times -> times.values.getTotalCount() == 0);
    if (byTag.isEmpty()) {
      throw new BadInputException(file + ": not an HdrHistogram log, or one without values");
    }
    return byTag;
  }
}
