package dev.poolbench.advice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Grid;
import dev.poolbench.measure.report.Grid.Figure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each contender's speed against one baseline, by kind of work, on one screen. */
final class HeatMap {
  private static final int MOST_LINES = 14;
  private static final int MOST_NOTES = 3;

  /** The speed that gets the full shade. */
  private static final double DARKEST = 8;

  private final List<KindOfWork> kinds;
  private final String baseline;
  private final RowTable<KindOfWork> block;

  /** Without the baseline that was asked for, the contender that ran the most takes its place. */
  HeatMap(List<KindOfWork> kinds, Contenders contenders) {
    this.kinds = kinds;
    Comparator<Map.Entry<String, Row>> asked =
        Comparator.comparing(it -> !contenders.isBaseline(it.getValue()));
    Map<String, Long> ran =
        kinds.stream()
            .flatMap(kind -> kind.rows().keySet().stream())
            .collect(groupingBy(name -> name, Collectors.counting()));
    baseline =
        kinds.stream()
            .flatMap(kind -> kind.rows().entrySet().stream())
            .min(
                asked
                    .thenComparingLong(it -> -ran.getOrDefault(it.getKey(), 0L))
                    .thenComparing(Map.Entry::getKey, Choice.SIMPLEST_FIRST))
            .orElseThrow()
            .getKey();
    block = RowTable.of(withBaseline(), kind -> kind.rows().keySet(), Choice.SIMPLEST_FIRST);
  }

  String baseline() {
    return baseline;
  }

  /** Those that ran enough kinds of work to have a column. */
  List<String> contenders() {
    return block.columns();
  }

  private List<KindOfWork> withBaseline() {
    return kinds.stream().filter(kind -> kind.rows().containsKey(baseline)).toList();
  }

  Grid grid() {
    List<String> rivals = contenders().stream().filter(name -> !name.equals(baseline)).toList();
    List<KindOfWork> shown =
        withBaseline().stream()
            .filter(kind -> block.lines().contains(kind) || RankedRows.isScore(kind.conditions()))
            .limit(MOST_LINES)
            .toList();
    List<Grid.Line> lines = new ArrayList<>();
    for (KindOfWork kind : shown) {
      List<List<Figure>> cells = new ArrayList<>();
      cells.add(
          List.of(new Figure(Grids.brief(kind.row(baseline)), 0, kind.conditions().toString())));
      rivals.forEach(rival -> cells.add(List.of(figure(kind, rival))));
      lines.add(new Grid.Line(labelOf(kind), cells));
    }
    return new Grid(
        "Speed against " + baseline,
        "Above 1x is faster, = is a tie, ? is too noisy to tell, and - was not measured.",
        Stream.concat(Stream.of("work", baseline), rivals.stream()).toList(),
        lines,
        notes(shown));
  }

  private List<String> notes(List<KindOfWork> shown) {
    List<String> notes = new ArrayList<>();
    Set<KindOfWork> told = new HashSet<>();
    for (KindOfWork kind : withBaseline()) {
      String rest =
          kind.rows().keySet().stream()
              .filter(
                  name ->
                      !name.equals(baseline)
                          && !(shown.contains(kind) && block.columns().contains(name)))
              .map(name -> name + " " + figure(kind, name).text())
              .collect(joining(", "));
      if (rest.isEmpty()) {
        told.add(kind);
      } else if (notes.size() < MOST_NOTES) {
        told.add(kind);
        notes.add(labelOf(kind) + ": " + rest);
      }
    }
    if (told.size() < kinds.size()) {
      notes.add("The rankings have more kinds of work.");
    }
    if (shown.stream().anyMatch(kind -> kind.conditions().param("work").equals("0"))) {
      notes.add(
          "A rate is that of empty tasks unless its row gives a length, so it shows only"
              + " the pool's own cost.");
    }
    return notes;
  }

  private static String labelOf(KindOfWork kind) {
    return WorkNames.capitalised(kind.name().replaceFirst("^(a|the) ", ""))
        .replaceFirst("^P99", "p99");
  }

  private Figure figure(KindOfWork kind, String contender) {
    Double lost = kind.lossy().get(contender);
    if (lost != null) {
      return new Figure(Figures.percent(lost) + " lost", -1, "a lost task has no latency");
    }
    if (!kind.compares(contender)) {
      return Figure.NOT_MEASURED;
    }
    Ratio speed = kind.speedOf(contender, baseline).speed();
    SpeedVerdict outcome = SpeedVerdict.of(speed);
    return new Figure(
        Figures.times(speed.value()) + outcome.mark,
        outcome.mark.isEmpty() ? speed.log() / Math.log(DARKEST) : 0,
        Figures.interval(speed, Figures::times));
  }
}
