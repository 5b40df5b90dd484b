package dev.poolbench.sizer.trace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.io.CsvHeader;
import dev.poolbench.measure.io.Numbers;
import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.model.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A trace in CSV, read a row at a time. */
final class CsvTrace {
  private static final List<String> ARRIVAL = List.of("arrival", "timestamp", "offset");
  private static final List<String> DURATION = List.of("duration", "elapsed");

  private static final long MOST_MEGABYTES = 4096;
  private static final int CHARACTERS_BEFORE_ROWS = 1 << 20;
  private static final int ROWS_THAT_SHOW_THE_MARK = 10_000;

  private record Row(long line, CSVRecord cells) {
    String at(@Nullable CsvColumn column) {
      return column != null && column.index() < cells.size() ? cells.get(column.index()) : "";
    }
  }

  private final Path file;
  private final CsvHeader header;
  private final CsvColumn arrival;
  private final CsvColumn duration;
  private final @Nullable CsvColumn cpu;
  private final @Nullable CsvColumn kind;
  private final TimeCells offsets;
  private final TimeCells durations;
  private final TimeCells cpuTimes;
  private final TraceBuilder tasks;
  private @Nullable ArrivalCells arrivals;

  private CsvTrace(Path file, CsvHeader header) {
    this.file = file;
    this.header = header;
    arrival = only(CsvColumn.named(header.names(), ARRIVAL));
    duration = only(CsvColumn.named(header.names(), DURATION));
    cpu = optional("cpu");
    kind = optional("kind");
    Numbers numbers = new Numbers(header.format().getDelimiterString().equals(","));
    offsets = new TimeCells(arrival, numbers);
    durations = new TimeCells(duration, numbers);
    cpuTimes = new TimeCells(cpu != null ? cpu : duration, numbers);
    tasks = new TraceBuilder(file);
  }

  static Trace read(Path file) throws IOException {
    try (BufferedReader text = new BufferedReader(TextFile.open(file, MOST_MEGABYTES))) {
      char[] top = new char[CHARACTERS_BEFORE_ROWS];
      text.mark(top.length + 1);
      CsvHeader header =
          CsvHeader.find(new String(top, 0, IOUtils.read(text, top)), CsvTrace::isHeader)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "%s: neither a Flight Recorder file, nor CSV with the columns arrival and duration named in its first %d lines"
                              .formatted(file, CsvHeader.MOST_LINES_BEFORE)));
      text.reset();
      for (int line = 0; line <= header.linesBefore(); line++) {
        text.readLine();
      }
      return new CsvTrace(file, header).read(CSVParser.parse(text, header.format()));
    } catch (UncheckedIOException e) {
      throw new BadInputException(file + ", below the header: " + e.getMessage());
    }
  }

  /** A title can have both words too, but not in two cells that say little else. */
  private static boolean isHeader(CsvHeader line) {
    List<CsvColumn> arrivals = CsvColumn.named(line.names(), ARRIVAL);
    List<CsvColumn> durations = CsvColumn.named(line.names(), DURATION);
    return !arrivals.isEmpty()
        && !durations.isEmpty()
        && arrivals.stream().noneMatch(durations::contains)
        && arrivals.get(0).isTerse()
        && durations.get(0).isTerse();
  }

  private @Nullable CsvColumn optional(String word) {
    List<CsvColumn> found = CsvColumn.named(header.names(), List.of(word));
    return found.isEmpty() ? null : only(found);
  }

  private CsvColumn only(List<CsvColumn> found) {
    if (found.size() > 1) {
      throw new BadInputException(
          "%s: the columns %s could mean the same; rename all but one"
              .formatted(
                  file, found.stream().map(it -> "'" + it.name() + "'").collect(joining(" and "))));
    }
    return found.get(0);
  }

  private Trace read(CSVParser parser) {
    List<Row> first = remainingRows(parser).limit(ROWS_THAT_SHOW_THE_MARK).toList();
    for (Row row : first) {
      offsets.observe(row.at(arrival));
      durations.observe(row.at(duration));
      cpuTimes.observe(row.at(cpu));
    }
    first.forEach(this::add);
    remainingRows(parser).forEach(this::add);
    if (arrivals != null) {
      arrivals.assumption().ifPresent(tasks::note);
    }
    for (CsvColumn column : List.of(arrival, duration)) {
      String meaning = column.equals(arrival) ? "arrival" : "duration";
      if (!column.saysOnly(meaning)) {
        tasks.note("The column '%s' is taken for the %s.".formatted(column.name(), meaning));
      }
    }
    Trace trace = tasks.build();
    if (arrivals != null && arrivals.areTimesOfDay() && hasGapOfHalfADay(trace)) {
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
        .map(cells -> new Row(header.linesBefore() + 1 + parser.getCurrentLineNumber(), cells))
        .filter(this::isTask);
  }

  /** False for an empty row, a comment, and the header of a file that was appended. */
  private boolean isTask(Row row) {
    boolean skipped =
        row.at(arrival).isEmpty()
            ? row.cells().stream().allMatch(String::isBlank)
            : row.at(arrival).equals(arrival.name());
    boolean comment = row.cells().get(0).startsWith("#") && row.at(duration).isEmpty();
    return !skipped && !comment;
  }

  private void add(Row row) {
    try {
      for (int i = header.names().size(); i < row.cells().size(); i++) {
        if (!row.cells().get(i).isEmpty()) {
          throw new IllegalArgumentException(
              "more cells than the header has; if commas mark decimals, quote the numbers or separate by semicolons");
        }
      }
      if (row.cells().size() <= Math.max(arrival.index(), duration.index())) {
        throw new IllegalArgumentException("too few cells for an arrival and a duration");
      }
      if (arrivals == null) {
        arrivals = new ArrivalCells(offsets, row.at(arrival));
      }
      tasks.add(
          arrivals.nanos(row.at(arrival)),
          length(durations, row.at(duration)),
          cpu == null ? TraceBuilder.UNKNOWN : length(cpuTimes, row.at(cpu)),
          row.at(kind));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(file + ", line " + row.line() + ": " + e.getMessage());
    }
  }

  private static double length(TimeCells column, String cell) {
    double nanos = column.nanos(cell);
    if (nanos < 0 || nanos > HOURS.toNanos(24)) {
      throw new IllegalArgumentException("'" + cell + "' is negative, or over the limit of a day");
    }
    return nanos;
  }
}
