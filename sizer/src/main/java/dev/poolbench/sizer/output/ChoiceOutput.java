package dev.poolbench.sizer.output;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.Report;
import dev.poolbench.measure.report.Table;
import dev.poolbench.sizer.choose.ChoiceAdvice;
import dev.poolbench.sizer.choose.LoadFigures;
import dev.poolbench.sizer.choose.PoolSettings;
import dev.poolbench.sizer.choose.Standing;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The answer of {@code choose} for a terminal, for programs, and as a page. */
public record ChoiceOutput(ChoiceAdvice advice) {
  /** One contender at one load. */
  private record Line(int rank, Standing standing, LoadFigures figures) {
    PoolSettings settings() {
      return standing.settings();
    }
  }

  public String render(Format format) {
    if (!format.isForPeople()) {
      return format.render(
          forPrograms(Stream.concat(lines(Standing::given), lines(Standing::overload)).toList()));
    }
    StringBuilder text = new StringBuilder(format.paragraph(advice.answer()));
    tables()
        .forEach(
            (title, table) ->
                text.append('\n')
                    .append(format.paragraph(title + ":"))
                    .append(format.render(table)));
    text.append('\n');
    advice.notes().forEach(note -> text.append(format.paragraph(note)));
    // Markdown takes indented lines for code.
    String indent = format == Format.MARKDOWN ? "    " : "  ";
    code()
        .forEach(
            (title, lines) -> {
              text.append('\n').append(format.paragraph(title + ":"));
              lines.forEach(line -> text.append(indent).append(line).append('\n'));
            });
    return text.toString();
  }

  /** The template escapes all text. */
  public String html() {
    return Report.render("choice.jte", this);
  }

  /** By their titles. */
  public Map<String, Table> tables() {
    Map<String, Table> tables = new LinkedHashMap<>();
    if (!advice.ranked().isEmpty()) {
      double overload = advice.ranked().get(0).overload().load();
      tables.put("At the given load", forPeople(lines(Standing::given).toList()));
      tables.put(
          "At " + Figures.of(overload) + "x the load",
          forPeople(lines(Standing::overload).toList()));
    }
    return tables;
  }

  /** For the advised executor, by the headings. */
  public Map<String, List<String>> code() {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    advice
        .advised()
        .map(best -> ExecutorCode.of(best.settings()))
        .ifPresent(
            code -> {
              sections.put("In Java", code.java());
              sections.put("In Spring Boot", code.spring());
            });
    sections.values().removeIf(List::isEmpty);
    return sections;
  }

  private Stream<Line> lines(Function<Standing, LoadFigures> load) {
    List<Standing> ranked = advice.ranked();
    return IntStream.range(0, ranked.size())
        .mapToObj(i -> new Line(i + 1, ranked.get(i), load.apply(ranked.get(i))));
  }

  private static Table forPeople(List<Line> lines) {
    return Table.of(lines)
        .column(
            "rank", line -> line.rank() + (line.standing().contender().isCurrent() ? " yours" : ""))
        .column("pool", line -> line.settings().name())
        .column("policy", line -> line.settings().policy().replace(PoolSettings.NO_POLICY, "-"))
        .column("workers", line -> line.settings().workers() == 0 ? "-" : line.settings().workers())
        .column("capacity", line -> line.settings().isBounded() ? line.settings().capacity() : "-")
        .optional("target", ChoiceOutput::verdict)
        .column(
            "p99 ms",
            line ->
                (line.figures().wasCutShort() ? "over " : "") + withInterval(line.figures().p99()))
        .column("rejected %", line -> withRange(line.figures().rejected()))
        .column("goodput /s", line -> withInterval(line.figures().goodput()))
        .column("cores", line -> withInterval(line.figures().cores()))
        .column("threads", line -> line.figures().threads())
        .build();
  }

  private static String verdict(Line line) {
    if (line.figures().deadlocked()) {
      return "deadlock";
    }
    if (line.figures().load() > 1) {
      return "";
    }
    return line.standing().meetsTarget() ? "met" : "missed";
  }

  private static String withInterval(Row row) {
    Ratio estimate = Estimator.estimate(row);
    return Figures.of(row.score())
        + (estimate.hasInterval() ? " (" + Figures.interval(estimate, Figures::of) + ")" : "");
  }

  /** A share that is zero in some rounds has no interval of that kind. */
  private static String withRange(Row share) {
    DoubleSummaryStatistics rounds = DoubleStream.of(share.values()).summaryStatistics();
    return rounds.getMax() == 0
        ? "0"
        : "%s (%s to %s)"
            .formatted(
                Figures.of(100 * share.score()),
                Figures.of(100 * rounds.getMin()),
                Figures.of(100 * rounds.getMax()));
  }

  private static Table forPrograms(List<Line> lines) {
    Table.Builder<Line> table =
        Table.of(lines)
            .column("rank", Line::rank)
            .column("current", line -> line.standing().contender().isCurrent())
            .column("pool", line -> line.settings().pool())
            .column("queue", line -> line.settings().queue())
            .column("policy", line -> line.settings().policy())
            .column(
                "workers", line -> orNone(line.settings().workers() > 0, line.settings().workers()))
            .column(
                "capacity", line -> orNone(line.settings().isBounded(), line.settings().capacity()))
            .column("load", line -> Math.round(line.figures().load()))
            .column("meets_target", line -> line.standing().meetsTarget());
    table =
        estimated(table, "p99_ms", LoadFigures::p99)
            .column("rejected", line -> line.figures().rejected().score());
    table =
        estimated(estimated(table, "goodput", LoadFigures::goodput), "cores", LoadFigures::cores);
    return table
        .column("threads", line -> line.figures().threads())
        .column("cut_short", line -> line.figures().wasCutShort())
        .column("deadlocked", line -> line.figures().deadlocked())
        .build();
  }

  private static Table.Builder<Line> estimated(
      Table.Builder<Line> table, String name, Function<LoadFigures, Row> figure) {
    return table.ratio(name, line -> Estimator.estimate(figure.apply(line.figures())));
  }

  private static Object orNone(boolean present, int value) {
    return present ? (Object) value : (Object) Double.NaN;
  }
}
