package dev.poolbench.sizer.trace;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.io.CsvHeader;
import dev.poolbench.measure.model.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a trace hold what.
 *
 * @param time each task's arrival, or its end
 */
record CsvLayout(
    Source source,
    CsvColumn time,
    boolean timeIsEnd,
    CsvColumn duration,
    @Nullable CsvColumn cpu,
    @Nullable CsvColumn kind) {
  private static final List<String> ARRIVAL = List.of("arrival", "timestamp", "offset");
  private static final List<String> DURATION = List.of("duration", "elapsed");

  /** Who wrote the file. A load test's tool has columns of its own, which are in milliseconds. */
  enum Source {
    JMETER("timeStamp", "elapsed", "label"),
    K6("timestamp", "metric_value", "metric_name"),
    OTHER("", "", "");

    private final String time;
    private final String duration;
    private final String label;

    Source(String time, String duration, String label) {
      this.time = time;
      this.duration = duration;
      this.label = label;
    }

    static Source of(List<String> names) {
      return Stream.of(JMETER, K6)
          .filter(
              tool ->
                  Stream.of(tool.time, tool.duration, tool.label)
                      .allMatch(name -> CsvColumn.exactly(names, name).isPresent()))
          .findFirst()
          .orElse(OTHER);
    }
  }

  /** Throws {@link BadInputException}, which names the missing column if there is just one. */
  static CsvHeader findHeader(Path file, String top) {
    Optional<CsvHeader> whole = CsvHeader.find(top, line -> isHeader(line.names()));
    if (whole.isPresent()) {
      return whole.get();
    }
    Optional<CsvHeader> part =
        CsvHeader.find(
            top,
            line ->
                line.names().size() > 1
                    && (isTerse(timesIn(line.names()))
                        != isTerse(CsvColumn.named(line.names(), DURATION))));
    throw new BadInputException(
        part.map(
                header ->
                    "%s, line %d: the header has no column %s"
                        .formatted(
                            file,
                            header.linesBefore() + 1,
                            isTerse(timesIn(header.names()))
                                ? "duration"
                                : "arrival or end_timestamp"))
            .orElse(
                "%s: neither a Flight Recorder file, nor CSV with the columns arrival and duration named in its first %d lines"
                    .formatted(file, CsvHeader.MOST_LINES_BEFORE)));
  }

  /** A title can have both words too, but not in two cells that say little else. */
  private static boolean isHeader(List<String> names) {
    List<CsvColumn> times = timesIn(names);
    List<CsvColumn> durations = CsvColumn.named(names, DURATION);
    return Source.of(names) != Source.OTHER
        || (isTerse(times) && isTerse(durations) && times.stream().noneMatch(durations::contains));
  }

  private static boolean isTerse(List<CsvColumn> found) {
    return !found.isEmpty() && found.get(0).isTerse();
  }

  private static List<CsvColumn> timesIn(List<String> names) {
    List<CsvColumn> arrivals = CsvColumn.named(names, ARRIVAL);
    return arrivals.isEmpty() ? CsvColumn.ends(names) : arrivals;
  }

  static CsvLayout of(Path file, List<String> names) {
    Source source = Source.of(names);
    if (source != Source.OTHER) {
      CsvColumn duration = CsvColumn.exactly(names, source.duration).orElseThrow();
      return new CsvLayout(
          source,
          CsvColumn.exactly(names, source.time).orElseThrow(),
          /* timeIsEnd= */ source == Source.K6,
          new CsvColumn(duration.index(), duration.name() + " (ms)"),
          null,
          CsvColumn.exactly(names, source == Source.K6 ? "name" : source.label).orElse(null));
    }
    CsvColumn time = only(file, timesIn(names)).orElseThrow();
    return new CsvLayout(
        source,
        time,
        CsvColumn.ends(names).contains(time),
        only(file, CsvColumn.named(names, DURATION)).orElseThrow(),
        only(file, CsvColumn.named(names, List.of("cpu"))).orElse(null),
        only(file, CsvColumn.named(names, List.of("kind"))).orElse(null));
  }

  private static Optional<CsvColumn> only(Path file, List<CsvColumn> found) {
    if (found.size() > 1) {
      throw new BadInputException(
          "%s: the columns %s could mean the same; rename all but one"
              .formatted(
                  file, found.stream().map(it -> "'" + it.name() + "'").collect(joining(" and "))));
    }
    return found.stream().findFirst();
  }

  /** What is assumed in reading the columns so, a sentence each. */
  List<String> notes() {
    if (source != Source.OTHER) {
      return List.of(
          "The file is %s. Each request counts as one task, although its time includes the network and any wait."
              .formatted(source == Source.K6 ? "k6's" : "JMeter's"));
    }
    List<String> notes = new ArrayList<>();
    if (timeIsEnd) {
      notes.add("A task arrives at '%s' less its duration.".formatted(time.name()));
    } else if (time.saysOnly("timestamp")) {
      notes.add(
          "The column '%s' is taken for the start of each task. If it is the end, name it end_timestamp."
              .formatted(time.name()));
    } else if (!time.saysOnly("arrival")) {
      notes.add("The column '%s' is taken for the arrival.".formatted(time.name()));
    }
    if (!duration.saysOnly("duration")) {
      notes.add("The column '%s' is taken for the duration.".formatted(duration.name()));
    }
    return notes;
  }
}
