package dev.poolbench.measure.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A table whose figures the page shades. Each figure's text says all that its shade does.
 *
 * @param reading how to read the figures
 * @param columns the names of the columns, after that of the lines' names
 * @param notes what was measured but has no place in the table
 */
public record Grid(
    String title, String reading, List<String> columns, List<Line> lines, List<String> notes) {
  /** Each cell holds one figure, or several side by side. */
  public record Line(String name, List<List<Figure>> cells) {}

  /**
   * One figure.
   *
   * @param shade from -1 for the worst to 1 for the best; 0 leaves it plain
   * @param detail shown on pointing at it
   */
  public record Figure(String text, double shade, String detail) {
    public static final Figure NOT_MEASURED = new Figure("-", 0, "not measured");

    public double strength() {
      return Double.isNaN(shade) ? 0 : Math.round(100 * Math.min(1, Math.abs(shade))) / 100.0;
    }
  }

  public String render(Format format) {
    List<List<Object>> rows = new ArrayList<>();
    for (Line line : lines) {
      List<Object> row = new ArrayList<>(List.of(line.name()));
      for (int column = 0; column < line.cells().size(); column++) {
        row.add(textOf(line, column));
      }
      rows.add(row);
    }
    return format.paragraph(title + ". " + reading)
        + format.render(new Table(columns, rows))
        + (format == Format.MARKDOWN && !notes.isEmpty() ? "\n" : "")
        + notes.stream().map(format::paragraph).collect(joining());
  }

  /** Pads each figure of a cell, so that like figures stand below each other. */
  private String textOf(Line line, int column) {
    List<Figure> cell = line.cells().get(column);
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < cell.size(); i++) {
      String figure = cell.get(i).text() + (i + 1 < cell.size() ? "," : "");
      text.add(figure + " ".repeat(widthOf(column, i) + 1 - figure.length()));
    }
    return text.toString().strip();
  }

  private int widthOf(int column, int figure) {
    return lines.stream()
        .map(line -> line.cells().get(column))
        .filter(cell -> figure < cell.size())
        .mapToInt(cell -> cell.get(figure).text().length())
        .max()
        .orElseThrow();
  }
}
