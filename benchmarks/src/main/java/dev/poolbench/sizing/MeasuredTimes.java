package dev.poolbench.sizing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;

import dev.poolbench.load.Work;
import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.model.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.HdrHistogram.EncodableHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.HistogramLogReader;
import org.jspecify.annotations.Nullable;

/** Task times as an HdrHistogram log recorded them. */
public final class MeasuredTimes {
  private static final String UNTAGGED = "(none)";

  private MeasuredTimes() {}

  /**
   * Tasks that take the logged times, of which up to {@code cpuNanos} is computing and the rest
   * blocking.
   *
   * @param tag picks among several series in one log
   * @param nanosPerValue the log's unit, which it does not record
   */
  public static Function<RandomGenerator, Work> read(
      Path file, @Nullable String tag, long nanosPerValue, long cpuNanos) throws IOException {
    Map<String, Histogram> byTag = merged(file);
    Histogram times =
        tag == null && byTag.size() == 1
            ? byTag.values().iterator().next()
            : byTag.get(requireNonNullElse(tag, ""));
    if (times == null) {
      throw new BadInputException(
          file + ": choose a series with --hlog-tag, from " + String.join(", ", byTag.keySet()));
    }
    if (times.getMean() * nanosPerValue < 1000) {
      throw new BadInputException(
          file + ": the mean would be under 1 us; give the log's unit with --hlog-unit");
    }
    if ((double) times.getMaxValue() * nanosPerValue > MINUTES.toNanos(1)) {
      throw new BadInputException(file + ": a task would take over a minute; check --hlog-unit");
    }
    NavigableMap<Long, Long> nanosByRank = new TreeMap<>();
    for (HistogramIterationValue bin : times.recordedValues()) {
      nanosByRank.put(
          bin.getTotalCountToThisValue(),
          times.medianEquivalentValue(bin.getValueIteratedTo()) * nanosPerValue);
    }
    return random -> {
      long nanos =
          requireNonNull(nanosByRank.higherEntry(random.nextLong(times.getTotalCount())))
              .getValue();
      return new Work(Math.min(cpuNanos, nanos), Math.max(0, nanos - cpuNanos));
    };
  }

  private static Map<String, Histogram> merged(Path file) throws IOException {
    // The reader needs the last line to end, and none to be empty.
    String text =
        TextFile.read(file)
            .lines()
            .filter(line -> !line.isBlank())
            .collect(joining("\n", "", "\n"));
    Map<String, Histogram> byTag = new TreeMap<>();
    long intervals = 0;
    try (HistogramLogReader log =
        new HistogramLogReader(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      for (EncodableHistogram interval = log.nextIntervalHistogram();
          interval != null;
          interval = log.nextIntervalHistogram()) {
        byTag
            .computeIfAbsent(
                requireNonNullElse(interval.getTag(), UNTAGGED), any -> new Histogram(3))
            .add((Histogram) interval);
        intervals++;
      }
    } catch (RuntimeException e) {
      throw new BadInputException(
          file
              + ", interval "
              + (intervals + 1)
              + ": not a histogram of whole numbers; the file may be truncated");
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
    byTag.values().removeIf(histogram -> histogram.getTotalCount() == 0);
    if (byTag.isEmpty()) {
      throw new BadInputException(file + ": not an HdrHistogram log, or one without values");
    }
    return byTag;
  }
}
