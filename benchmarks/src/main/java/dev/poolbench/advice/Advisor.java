package dev.poolbench.advice;

import static java.util.stream.Collectors.toSet;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.Ranking.Entry;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Recommendation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns each ranking of pools, queues and policies into a recommendation. */
final class Advisor {
  /** An interval wider than this, from end to end, shows no tie: only a lack of data. */
  private static final double WIDEST_TIE = 2;

  /** Under these policies every task runs. */
  private static final Set<String> LOSSLESS = Set.of("caller-runs", "safe-caller-runs", "block");

  private final Run run;
  private final Ranking ranking;
  private final Entry best;
  private final boolean namesPolicy;

  private Advisor(Run run, Ranking ranking) {
    this.run = run;
    this.ranking = ranking;
    best = ranking.entries().get(0);
    // An unbounded queue never asks its policy.
    namesPolicy = !ranking.conditions().param("capacity").equals("0");
  }

  static List<Recommendation> on(Run run, Contenders contenders) {
    // Whoever ranks by other parameters asks another question.
    if (!contenders.params().equals(PoolResults.CONTENDERS.params())) {
      return List.of();
    }
    List<Row> pools =
        RankedRows.of(run).stream().filter(row -> !RankedRows.isCeiling(row)).toList();
    List<Ranking> rankings = Ranking.of(pools, contenders.by(List.of("pool", "queue", "policy")));
    List<Recommendation> advice = new ArrayList<>();
    for (Ranking ranking : rankings) {
      if (ranking.entries().size() > 1 && !isSummedUp(ranking, rankings)) {
        KindsOfWork.describe(ranking.conditions())
            .ifPresent(
                work ->
                    advice.add(
                        new Advisor(run, ranking).recommend(work + ranking.modeAmong(rankings))));
      }
    }
    return advice;
  }

  /** A burst score speaks for those of its cells that have no further contenders. */
  private static boolean isSummedUp(Ranking cell, List<Ranking> all) {
    return all.stream()
        .filter(score -> RankedRows.sumsUp(score.conditions(), cell.conditions()))
        .anyMatch(score -> namesIn(score).containsAll(namesIn(cell)));
  }

  private static Set<String> namesIn(Ranking ranking) {
    return ranking.entries().stream().map(Entry::name).collect(toSet());
  }

  private Recommendation recommend(String work) {
    List<Entry> leaders = ranking.entries().stream().filter(entry -> entry.rank() == 1).toList();
    List<Entry> others = ranking.entries().subList(leaders.size(), ranking.entries().size());
    List<String> reasons = new ArrayList<>();
    Entry last = leaders.get(leaders.size() - 1);
    boolean unsure =
        leaders.size() > 1 && leadOver(last).high() > WIDEST_TIE * leadOver(last).low();
    boolean tie = leaders.size() > 1 && !unsure;
    String subject = tie ? "The first" : "It";
    if (!ranking.conditions().isPrimary()) {
      reasons.add(subject + " has a " + tail() + " of " + Figures.score(best.row()) + ".");
    }
    String choice = "Take " + nameOf(best) + ".";
    if (unsure) {
      choice = "Perhaps " + nameOf(best) + ", but it is a tie for want of data.";
      reasons.add(lead(subject, leaders.get(1), nameOf(leaders.get(1))));
      reasons.add(
          "More rounds may separate it from "
              + (leaders.size() == 2 ? "that" : listed(leaders.subList(1, leaders.size()), "and"))
              + ".");
    } else if (tie) {
      choice = "A tie: take " + listed(leaders, "or") + ".";
      reasons.add(lead(subject, last, leaders.size() == 2 ? "the second" : "the last"));
    }
    if (!others.isEmpty()) {
      reasons.add(lead(subject, others.get(0), "the next best, " + nameOf(others.get(0))));
      others.stream()
          .skip(1)
          .filter(entry -> entry.name().equals(ranking.baseline()))
          .forEach(baseline -> reasons.add(lead(subject, baseline, nameOf(baseline))));
    }
    if (ranking.entries().stream().noneMatch(entry -> entry.speed().hasInterval())) {
      reasons.add("The noise is unknown, so measure more rounds before you act on this.");
    }
    reasons.addAll(priceOfThePolicies(leaders));
    return new Recommendation(work, choice, reasons);
  }

  /** Above 1, since the best comes first. */
  private Ratio leadOver(Entry other) {
    Ratio ratio = Estimator.ratio(best.row(), other.row());
    return best.row().unit().higherIsBetter() ? ratio : ratio.inverse();
  }

  private String lead(String subject, Entry other, String otherName) {
    Ratio lead = leadOver(other);
    String figure =
        Figures.times(lead.value())
            + (lead.hasInterval() ? " (" + Figures.interval(lead, Figures::times) + ")" : "");
    return ranking.conditions().isPrimary()
        ? "%s is %s as fast as %s.".formatted(subject, figure, otherName)
        : "The %s is %s as long for %s.".formatted(tail(), figure, otherName);
  }

  private String tail() {
    return ranking.conditions().shortName().startsWith(RankedRows.EXECUTE) ? "p99.9" : "p99";
  }

  /** A policy may lead, or tie for the lead, only because it turns tasks away. */
  private List<String> priceOfThePolicies(List<Entry> leaders) {
    List<String> prices = new ArrayList<>();
    List<Entry> lossy = leaders.stream().filter(this::losesTasks).toList();
    if (!lossy.isEmpty()) {
      String share =
          refusedShare(lossy.get(0)).map(it -> Figures.of(it) + "% of the").orElse("some");
      List<String> policies = lossy.stream().map(Advisor::policyOf).distinct().toList();
      prices.add(
          "Under %s, %s tasks are turned away.".formatted(String.join(" and ", policies), share));
      ranking.entries().stream()
          .filter(entry -> LOSSLESS.contains(policyOf(entry)))
          .limit(1)
          .forEach(
              entry ->
                  prices.add(
                      "If every task must run, take %s, at %s."
                          .formatted(nameOf(entry), Figures.score(entry.row()))));
    }
    return prices;
  }

  private boolean losesTasks(Entry entry) {
    return refusedShare(entry)
        .map(share -> share > 0)
        .orElse(!policyOf(entry).isEmpty() && !LOSSLESS.contains(policyOf(entry)));
  }

  private Optional<Double> refusedShare(Entry entry) {
    return run.secondary(entry.row().key(), "rejected")
        .filter(row -> row.unit().text().equals("%"))
        .map(Row::score);
  }

  private static String policyOf(Entry entry) {
    return entry.row().key().param("policy");
  }

  private String listed(List<Entry> entries, String conjunction) {
    List<String> names = entries.stream().map(this::nameOf).toList();
    return String.join(", ", names.subList(0, names.size() - 1))
        + (names.size() > 2 ? ", " : " ")
        + conjunction
        + " "
        + names.get(names.size() - 1);
  }

  private String nameOf(Entry entry) {
    RowKey key = entry.row().key();
    String queue = key.param("queue");
    String policy = namesPolicy ? key.param("policy") : "";
    return key.param("pool")
        + (queue.equals(MeasuredPool.OWN_QUEUE) ? "" : " with the " + queue + " queue")
        + (policy.isEmpty() ? "" : " under " + policy);
  }
}
