package dev.poolbench.measure.io;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads JMH's CSV, as JMH writes it and as a spreadsheet or an editor saves it. */
final class CsvResults {
  private final FileRows rows;
  private final CsvHeader header;
  private final Numbers numbers;
  private final Map<Integer, String> params;
  private final String absentParam;
  private final int benchmark;
  private final int mode;
  private final int threads;
  private final int samples;
  private final int score;
  private final int error;
  private final int unit;

  private CsvResults(FileRows rows, CsvHeader header) {
    this.rows = rows;
    this.header = header;
    numbers = new Numbers(header.format().getDelimiterString().equals(","));
    params = header.params();
    absentParam = header.isFromR() ? "NA" : "";
    benchmark = header.column("benchmark");
    mode = header.column("modes?");
    threads = header.column("threads");
    samples = header.column("samples");
    score = header.column("score|mean");
    error = header.column("(score|mean)[\\W_]*error.*");
    unit = header.column("units?");
  }

  static void read(String text, FileRows rows) throws IOException {
    CsvHeader header =
        CsvHeader.find(text)
            .orElseThrow(
                () ->
                    rows.problem(
                        1,
                        "not a JMH result: not JSON, a text table, or CSV with the columns Benchmark and Score"));
    Optional<String> fault = header.fault();
    if (fault.isPresent()) {
      throw rows.problem(header.linesBefore() + 1L, fault.get());
    }
    CsvResults reader = new CsvResults(rows, header);
    reader.forEachRecord(
        text,
        (line, record) -> {
          reader.numbers.observe(cell(record, reader.score));
          reader.numbers.observe(cell(record, reader.error));
        });
    reader.forEachRecord(text, (line, record) -> rows.add(line, reader.row(record)));
  }

  private void forEachRecord(String text, BiConsumer<Long, CSVRecord> action) throws IOException {
    BufferedReader below = new BufferedReader(new StringReader(text));
    long firstLine = header.linesBefore() + 2L;
    for (int i = 1; i < firstLine; i++) {
      below.readLine();
    }
    long line = firstLine;
    try (CSVParser parser = header.format().parse(below)) {
      for (CSVRecord record : parser) {
        if (!isEmptyFrom(record, 0)) {
          checkWidth(line, record);
          action.accept(line, record);
        }
        line = firstLine + parser.getCurrentLineNumber();
      }
    } catch (UncheckedIOException e) {
      throw rows.problem(
          line, "a quoted cell does not end where it should; the file may be truncated");
    } catch (NumberFormatException e) {
      throw rows.problem(line, String.valueOf(e.getMessage()));
    }
  }

  private void checkWidth(long line, CSVRecord record) {
    int width = header.names().size();
    if (record.size() < width || !isEmptyFrom(record, width)) {
      throw rows.problem(
          line,
          "%d cells under a header of %d; %s"
              .formatted(
                  record.size(),
                  width,
                  record.size() < width
                      ? "the file may be truncated"
                      : "a value may hold an unquoted separator"));
    }
  }

  private static boolean isEmptyFrom(CSVRecord record, int first) {
    for (int i = first; i < record.size(); i++) {
      if (!record.get(i).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private Row row(CSVRecord record) {
    NavigableMap<String, String> values = RowKey.newParams();
    params.forEach(
        (column, name) -> {
          String value = cell(record, column);
          if (!value.isEmpty() && !value.equals(absentParam)) {
            values.put(name, FileRows.paramValue(numbers.withoutGroupingPoints(value)));
          }
        });
    RowKey key =
        FileRows.key(
            cell(record, benchmark), cell(record, mode), (int) count(record, threads), values);
    Unit scoreUnit = Unit.parse(cell(record, unit));
    double value = numbers.read(cell(record, score));
    boolean idleCounter = !key.isPrimary() && scoreUnit.kind() == Unit.Kind.RATE && value == 0;
    return new Row(
        key,
        scoreUnit,
        value,
        numbers.read(cell(record, error)),
        count(record, samples),
        List.of(),
        idleCounter ? 0 : numbers.rounding());
  }

  /** A column that is not there counts 1. */
  private long count(CSVRecord record, int column) {
    if (column < 0) {
      return 1;
    }
    double count = numbers.readCount(cell(record, column));
    if (count != Math.rint(count) || count < 0) {
      throw new NumberFormatException(
          "'%s' under %s is not a whole number"
              .formatted(record.get(column), header.names().get(column)));
    }
    return (long) count;
  }

  private static String cell(CSVRecord record, int column) {
    return column < 0 ? "" : record.get(column).replace('\u00a0', ' ').strip();
  }
}
