package dev.poolbench.measure.io;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The rows of one file as they are read, and the checks that both formats share. */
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
    if (rows.putIfAbsent(row.key(), row) != null) {
      throw problem(line, "a second row for " + row.key());
    }
  }

  Map<RowKey, Row> all() {
    if (rows.isEmpty()) {
      throw new BadInputException(file + ": holds no results");
    }
    return rows;
  }
}
