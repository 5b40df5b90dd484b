package dev.poolbench.sizer.proof;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/** One workload's line in the Markdown table, and its verdict. */
record Row(String text, boolean passed) {
  private static final List<String> COLUMNS =
      List.of(
          "Workload",
          "Sized with",
          "Target p99",
          "Advised workers / capacity",
          "Fresh p99",
          "Late",
          "Rejected",
          "Met?",
          "Fewest workers",
          "Within 1.25 x fewest + 1?");

  static String header() {
    return line(COLUMNS) + "\n" + line(Collections.nCopies(COLUMNS.size(), "---"));
  }

  static Row of(Scenario scenario, List<PoolSize> pools, List<Tally> fresh, OptionalInt fewest) {
    boolean met = fresh.stream().noneMatch(Tally::missed);
    int advised = pools.stream().mapToInt(PoolSize::workers).sum();
    boolean lean = fewest.isPresent() && advised <= 1.25 * fewest.getAsInt() + 1;
    List<String> cells = firstCells(scenario);
    cells.add(cell(pools, PoolSize::text));
    cells.add(cell(fresh, Tally::p99));
    cells.add(cell(fresh, Tally::lateShare));
    cells.add(cell(fresh, Tally::rejectedShare));
    cells.add(met ? "yes" : "no");
    cells.add(fewest.isPresent() ? Integer.toString(fewest.getAsInt()) : "none found");
    cells.add(lean ? "yes" : "no");
    return new Row(line(cells), met && lean);
  }

  static Row withoutResult(Scenario scenario, String why) {
    List<String> cells = firstCells(scenario);
    cells.add(why.replace('\n', ' ').replace('|', '/'));
    cells.addAll(List.of("-", "-", "-", "no", "-", "no"));
    return new Row(line(cells), false);
  }

  private static List<String> firstCells(Scenario scenario) {
    String sizedWith = scenario.realTasks() ? "trace and real tasks" : "trace";
    String targets = cell(scenario.targets(), Target::text);
    return new ArrayList<>(List.of(scenario.name(), sizedWith, targets));
  }

  private static <T> String cell(List<T> items, Function<T, String> format) {
    return items.stream().map(format).collect(joining(", "));
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
