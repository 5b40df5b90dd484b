package dev.poolbench.measure.io;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;

/** The rows of one file as they are read, and the checks that all formats share. */
final class FileRows {
  private final Path file;
  private final Map<RowKey, Row> rows = new LinkedHashMap<>();

  FileRows(Path file) {
    this.file = file;
  }

  /** Spreadsheets save true and false in capitals. */
  static String paramValue(String text) {
    return text.equals("TRUE") || text.equals("FALSE") ? text.toLowerCase(Locale.ROOT) : text;
  }

  /**
   * The key of a secondary row. Up to 1.36, JMH wrote {@code ·gc.count} and {@code method·p0.99}
   * where it now writes {@code gc.count} and {@code p0.99}. Today's {@code method:p0.99} is that of
   * one method in a group, even if the group has the same name.
   */
  static RowKey secondary(RowKey primary, String label) {
    // JMH wrote that dot in the platform's encoding, so it may not have survived.
    String name = label.replace('\ufffd', '·');
    int start =
        name.startsWith("·") || name.startsWith(primary.method() + "·") ? name.indexOf('·') + 1 : 0;
    return primary.withMetric(name.substring(start).replace('·', ':'));
  }

  /** The key of a row that is named {@code benchmark} or {@code benchmark:metric}. */
  static RowKey key(String name, String mode, int threads, NavigableMap<String, String> params) {
    String[] parts = name.split(":", 2);
    RowKey key = new RowKey(parts[0], "", mode.toLowerCase(Locale.ROOT), threads, params);
    return parts.length == 1 ? key : secondary(key, parts[1]);
  }

  Path file() {
    return file;
  }

  BadInputException problem(long line, String cause) {
    return new BadInputException(file + ", line " + line + ": " + cause);
  }

  void add(long line, Row row) {
    if (row.key().benchmark().isEmpty() || row.key().mode().isEmpty()) {
      throw problem(line, "the benchmark's name or mode is missing");
    }
    if (row.key().isPrimary()) {
      if (row.unit().kind() != Unit.Kind.RATE && row.unit().kind() != Unit.Kind.TIME) {
        throw problem(
            line, "'" + row.unit() + "' is not a unit of JMH's scores, such as ops/s or ms/op");
      }
      if (!Double.isFinite(row.score()) || row.score() < 0) {
        throw problem(line, "the score is " + row.score());
      }
    }
    // In sample mode JMH's error describes the spread of single calls, not of iterations.
    Row usable =
        row.key().isSampled() && row.samples().isEmpty()
            ? new Row(row.key(), row.unit(), row.score(), Double.NaN, 0, List.of(), row.rounding())
            : row;
    if (rows.putIfAbsent(row.key(), usable) != null) {
      throw problem(line, "a second row for " + row.key());
    }
  }

  Map<RowKey, Row> all() {
    require(!rows.isEmpty(), file + ": holds no results");
    return rows;
  }
}
