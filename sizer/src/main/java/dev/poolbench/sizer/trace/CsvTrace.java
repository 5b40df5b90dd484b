package dev.poolbench.sizer.trace;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolbench.measure.io.CsvHeader;
import dev.poolbench.measure.io.Numbers;
import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.trace.CsvLayout.Source;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A trace in CSV, read a row at a time. */
final class CsvTrace {
  private static final long MOST_MEGABYTES = 4096;
  private static final int CHARACTERS_BEFORE_ROWS = 1 << 20;
  private static final int ROWS_THAT_SHOW_THE_MARK = 10_000;

  /** A load test may label each request by its address. */
  private static final int MOST_LABELS = 1000;

  /** Seconds since 1970, or a time of day with no fraction. */
  private static final Pattern WHOLE_SECONDS =
      Pattern.compile("\\d{10}|.*\\d:\\d\\d:\\d\\d(?![.,:]\\d).*");

  /** Its line is its last one. */
  private record Row(long line, CSVRecord cells) {
    String at(@Nullable CsvColumn column) {
      return column != null && column.index() < cells.size() ? cells.get(column.index()) : "";
    }
  }

  private final Path file;
  private final CsvHeader header;
  private final CsvLayout layout;
  private final TimeCells offsets;
  private final TimeCells durations;
  private final TimeCells cpuTimes;
  private final TraceBuilder tasks;
  private final @Nullable CsvColumn metric;
  private final @Nullable CsvColumn thread;
  private final @Nullable CsvColumn message;
  private final JmeterSamples samples = new JmeterSamples();
  private final Set<String> labels = new HashSet<>();
  private final RandomGenerator random = new SplittableRandom(0);
  private @Nullable ArrivalCells times;
  private boolean endsInWholeSeconds;
  private long lastLine;

  private CsvTrace(Path file, CsvHeader header) {
    this.file = file;
    this.header = header;
    layout = CsvLayout.of(file, header.names());
    Numbers numbers = new Numbers(header.format().getDelimiterString().equals(","));
    offsets = new TimeCells(layout.time(), numbers);
    durations = new TimeCells(layout.duration(), numbers);
    cpuTimes = new TimeCells(requireNonNullElse(layout.cpu(), layout.duration()), numbers);
    metric = CsvColumn.exactly(header.names(), "metric_name").orElse(null);
    thread = CsvColumn.exactly(header.names(), "threadName").orElse(null);
    message = CsvColumn.exactly(header.names(), "responseMessage").orElse(null);
    tasks = new TraceBuilder(file);
    lastLine = header.linesBefore() + 1L;
  }

  static Trace read(Path file) throws IOException {
    try (BufferedReader text = new BufferedReader(TextFile.open(file, MOST_MEGABYTES))) {
      char[] top = new char[CHARACTERS_BEFORE_ROWS];
      text.mark(top.length + 1);
      CsvHeader header = CsvLayout.findHeader(file, new String(top, 0, IOUtils.read(text, top)));
      text.reset();
      for (int line = 0; line <= header.linesBefore(); line++) {
        text.readLine();
      }
      return new CsvTrace(file, header).read(CSVParser.parse(text, header.format()));
    } catch (UncheckedIOException e) {
      throw new BadInputException(file + ", below the header: " + e.getMessage());
    }
  }

  private Trace read(CSVParser parser) {
    List<Row> first = remainingRows(parser).limit(ROWS_THAT_SHOW_THE_MARK).toList();
    for (Row row : first) {
      offsets.observe(row.at(layout.time()));
      durations.observe(row.at(layout.duration()));
      cpuTimes.observe(row.at(layout.cpu()));
    }
    endsInWholeSeconds =
        layout.timeIsEnd()
            && first.stream()
                .allMatch(row -> WHOLE_SECONDS.matcher(row.at(layout.time())).matches());
    first.forEach(this::add);
    remainingRows(parser).forEach(this::add);
    if (times != null && layout.source() == Source.OTHER) {
      times.assumption().ifPresent(tasks::note);
    }
    layout.notes().forEach(tasks::note);
    if (endsInWholeSeconds) {
      tasks.note(
          "The times are whole seconds, so each task ends at a random moment of its second. Shorter bursts do not show.");
    }
    Trace trace = tasks.build();
    if (times != null && times.areTimesOfDay() && hasGapOfHalfADay(trace)) {
      throw new BadInputException(file + ": the arrivals seem to pass midnight; give them dates");
    }
    return trace;
  }

  private static boolean hasGapOfHalfADay(Trace trace) {
    return IntStream.range(1, trace.size())
        .anyMatch(row -> trace.arrival(row) - trace.arrival(row - 1) > HOURS.toNanos(12));
  }

  private Stream<Row> remainingRows(CSVParser parser) {
    return parser.stream()
        .map(
            cells ->
                checked(new Row(header.linesBefore() + 1 + parser.getCurrentLineNumber(), cells)))
        .filter(this::isTask);
  }

  /** Two stray quotes make one cell of all the rows between them. */
  private Row checked(Row row) {
    long firstLine = lastLine + 1;
    lastLine = row.line();
    if (row.line() > firstLine
        && (row.at(layout.kind()).lines().count() > 1
            || row.cells().stream()
                .flatMap(cell -> cell.lines().skip(1))
                .anyMatch(this::isLikeARow))) {
      throw new BadInputException(
          "%s, line %d: a quote opens here and closes on line %d, which makes one cell of the rows between"
              .formatted(file, firstLine, row.line()));
    }
    return row;
  }

  private boolean isLikeARow(String line) {
    String[] cells = line.split(Pattern.quote(header.format().getDelimiterString()), -1);
    return Stream.of(layout.time(), layout.duration())
        .allMatch(it -> it.index() < cells.length && cells[it.index()].matches("\\s*\\d.*"));
  }

  /** False for an empty row, a comment, the header of an appended file, and k6's other metrics. */
  private boolean isTask(Row row) {
    String time = row.at(layout.time());
    boolean skipped =
        time.isEmpty()
            ? row.cells().stream().allMatch(String::isBlank)
            : time.equals(layout.time().name());
    boolean comment = row.cells().get(0).startsWith("#") && row.at(layout.duration()).isEmpty();
    return !skipped
        && !comment
        && (layout.source() != Source.K6 || row.at(metric).equalsIgnoreCase("http_req_duration"));
  }

  private void add(Row row) {
    try {
      checkCells(row);
      if (times == null) {
        times = new ArrivalCells(offsets, row.at(layout.time()));
      }
      long time = times.nanos(row.at(layout.time()));
      double duration = length(durations, row.at(layout.duration()));
      String kind = row.at(layout.kind());
      if (layout.source() != Source.JMETER
          || samples.isRequest(row.at(thread), kind, row.at(message), (double) time, duration)) {
        tasks.add(
            layout.timeIsEnd() ? arrivalBefore(time, duration) : time,
            duration,
            layout.cpu() == null ? TraceBuilder.UNKNOWN : length(cpuTimes, row.at(layout.cpu())),
            layout.source() == Source.OTHER ? kind : limited(kind));
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(file + ", line " + row.line() + ": " + e.getMessage());
    }
  }

  private void checkCells(Row row) {
    for (int i = header.names().size(); i < row.cells().size(); i++) {
      if (!row.cells().get(i).isEmpty()) {
        throw new IllegalArgumentException(
            "more cells than the header has; if commas mark decimals, quote the numbers or separate by semicolons");
      }
    }
    if (row.cells().size() <= Math.max(layout.time().index(), layout.duration().index())) {
      throw new IllegalArgumentException("too few cells for an arrival and a duration");
    }
  }

  /** A task that never ran has no duration, which rounds to zero. */
  private long arrivalBefore(long end, double duration) {
    return end
        + (endsInWholeSeconds ? random.nextLong(SECONDS.toNanos(1)) : 0)
        - Math.round(duration);
  }

  /** Further labels are no kind. */
  private String limited(String label) {
    if (labels.size() < MOST_LABELS) {
      labels.add(label);
    }
    return labels.contains(label) ? label : "";
  }

  private static double length(TimeCells column, String cell) {
    double nanos = column.nanos(cell);
    if (nanos < 0 || nanos > HOURS.toNanos(24)) {
      throw new IllegalArgumentException("'" + cell + "' is negative, or over the limit of a day");
    }
    return nanos;
  }
}
