package dev.poolbench.measure.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.poolbench.measure.compare.Ranking;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a run shows, in a sentence for each benchmark. */
final class RankingSummary {
  private static final int MOST = 12;

  private RankingSummary() {}

  static List<String> of(List<Ranking> rankings) {
    return rankings.stream()
        .filter(Ranking::hasRivals)
        .collect(
            groupingBy(
                ranking -> ranking.conditions().shortName(),
                LinkedHashMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .limit(MOST)
        .map(
            topic ->
                topic.getKey()
                    + ": "
                    + (topic.getValue().size() == 1
                        ? single(topic.getValue().get(0))
                        : several(topic.getValue()))
                    + ".")
        .toList();
  }

  private static String single(Ranking ranking) {
    Ranking.Entry best = ranking.entries().get(0);
    List<String> leaders =
        ranking.entries().stream()
            .filter(entry -> entry.rank() == 1)
            .map(Ranking.Entry::name)
            .toList();
    if (leaders.size() == ranking.entries().size()) {
      return "these data cannot tell the " + leaders.size() + " contenders apart";
    }
    String lead =
        leaders.size() == 1
            ? best.name() + " leads"
            : String.join(", ", leaders) + " tie for first";
    if (ranking.entries().stream().noneMatch(entry -> entry.speed().hasInterval())) {
      lead += ", though the noise is unknown";
    }
    if (leaders.contains(ranking.baseline())) {
      return lead + "; the best score is " + Figures.score(best.row());
    }
    String interval =
        best.speed().hasInterval()
            ? " (" + Figures.interval(best.speed(), Figures::times) + ")"
            : "";
    return lead
        + (leaders.size() == 1 ? ", at " : "; " + best.name() + " has ")
        + Figures.times(best.speed().value())
        + " the speed of "
        + ranking.baseline()
        + interval;
  }

  private static String several(List<Ranking> rankings) {
    Map<String, Long> wins =
        rankings.stream()
            .map(ranking -> ranking.entries().get(0))
            .filter(best -> !best.tied())
            .collect(groupingBy(Ranking.Entry::name, TreeMap::new, Collectors.counting()));
    List<String> parts =
        wins.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(win -> win.getKey() + " leads in " + win.getValue())
            .collect(toCollection(ArrayList::new));
    long ties = rankings.stream().filter(ranking -> ranking.entries().get(0).tied()).count();
    if (ties > 0) {
      parts.add("first place is a tie in " + ties);
    }
    return "of " + rankings.size() + " set-ups, " + String.join(", ", parts);
  }
}
