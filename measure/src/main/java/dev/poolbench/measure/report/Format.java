package dev.poolbench.measure.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** The ways to print a table. In each, text stays text. */
public enum Format {
  TABLE,
  MARKDOWN,
  CSV,
  JSON;

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#!]");
  private static final int WIDEST_PADDING = 100;

  /** Whether it is read by people, who want rounded figures, and not by programs. */
  public boolean isForPeople() {
    return this == TABLE || this == MARKDOWN;
  }

  public String render(Table table) {
    return switch (this) {
      case TABLE -> aligned(table);
      case MARKDOWN -> markdown(table);
      case CSV -> csv(table);
      case JSON -> json(table);
    };
  }

  /** A line of its own, above or below a table that is for people. */
  public String paragraph(String text) {
    return this == MARKDOWN ? escapeMarkdown(text) + "\n\n" : oneLine(text) + "\n";
  }

  /** A line with a web address, which must hold no space or angle bracket. */
  public String link(String url) {
    return this == MARKDOWN ? "<" + url + ">\n\n" : paragraph(url);
  }

  private static Stream<List<?>> headerAndRows(Table table) {
    return Stream.concat(Stream.of(table.columns()), table.rows().stream());
  }

  private static String aligned(Table table) {
    List<List<?>> rows = headerAndRows(table).toList();
    int[] widths = new int[table.columns().size()];
    for (List<?> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).toString().length()));
    }
    StringBuilder text = new StringBuilder();
    for (List<?> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = oneLine(row.get(i).toString());
        int padding = Math.min(WIDEST_PADDING, widths[i]) - cell.length();
        line.append(cell).append(" ".repeat(Math.max(0, padding) + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  private static String markdown(Table table) {
    Function<List<?>, String> line =
        row ->
            row.stream()
                .map(cell -> escapeMarkdown(cell.toString()))
                .collect(joining(" | ", "| ", " |\n"));
    return line.apply(table.columns())
        + "| --- ".repeat(table.columns().size())
        + "|\n"
        + table.rows().stream().map(line).collect(joining());
  }

  private static String escapeMarkdown(String text) {
    return MARKUP
        .matcher(oneLine(text))
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  private static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  private static String csv(Table table) {
    StringBuilder text = new StringBuilder();
    CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    try {
      for (List<?> row : headerAndRows(table).toList()) {
        format.printRecord(text, row.stream().map(Format::csvCell).toArray());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Object csvCell(Object cell) {
    // A spreadsheet would run these as formulas.
    if (cell instanceof String text
        && !text.isBlank()
        && "=+-@".indexOf(text.strip().charAt(0)) >= 0) {
      return "'" + text;
    }
    return isAbsent(cell) ? "" : cell;
  }

  private static String json(Table table) {
    ArrayNode objects = new ObjectMapper().createArrayNode();
    for (List<Object> row : table.rows()) {
      ObjectNode object = objects.addObject();
      for (int i = 0; i < row.size(); i++) {
        object.putPOJO(table.columns().get(i), isAbsent(row.get(i)) ? null : row.get(i));
      }
    }
    return objects.toPrettyString() + "\n";
  }

  private static boolean isAbsent(Object cell) {
    return cell instanceof Double number && !Double.isFinite(number);
  }
}
