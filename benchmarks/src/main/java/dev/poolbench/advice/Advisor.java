package dev.poolbench.advice;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Advice;
import dev.poolbench.measure.report.Advice.Quote;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Grid;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says in at most five points what to take, where that is no gain, and who is faster where. */
final class Advisor {
  private static final int MOST_SENTENCES = 5;

  /** How many items a sentence gives of a list. It counts the rest. */
  private static final int MOST_NAMED = 2;

  private final List<KindOfWork> kinds;
  private final String baseline;
  private final Set<String> everyone = new TreeSet<>(Choice.SIMPLEST_FIRST);

  /** Those that bring their own queue, if there is a choice without them. */
  private final Set<String> peers = new TreeSet<>();

  private final Choice choice;
  private final List<Quote> quoted = new ArrayList<>();

  private Advisor(List<KindOfWork> kinds, HeatMap map) {
    this.kinds = kinds;
    baseline = map.baseline();
    for (KindOfWork kind : kinds) {
      everyone.addAll(kind.rows().keySet());
      kind.rows().keySet().stream()
          .filter(name -> Grids.hasOwnQueue(kind.row(name)))
          .forEach(peers::add);
    }
    if (map.contenders().stream().filter(name -> !peers.contains(name)).count() < 2) {
      peers.clear();
    }
    choice =
        Choice.among(
            map.contenders().stream().filter(name -> !peers.contains(name)).toList(), kinds);
  }

  static Advice on(Run run, Contenders contenders) {
    // Whoever ranks by other parameters asks another question.
    if (!contenders.params().equals(PoolResults.CONTENDERS.params())) {
      return Advice.NONE;
    }
    List<Row> ranked =
        RankedRows.of(run).stream()
            .filter(
                row ->
                    WorkNames.isOurs(row.key())
                        && !row.key().param("pool").isEmpty()
                        && !RankedRows.isCeiling(row))
            .toList();
    List<OverloadGrid> overloads = OverloadGrid.in(run, ranked);
    List<Grid> grids =
        Stream.concat(
                Grids.poolsByQueue(ranked).stream(), overloads.stream().map(OverloadGrid::grid))
            .toList();
    List<KindOfWork> kinds = KindOfWork.in(run, ranked);
    if (kinds.isEmpty()) {
      return new Advice(
          overloads.stream().limit(1).flatMap(it -> it.tradeOff("").stream()).toList(),
          List.of(),
          Optional.empty(),
          grids);
    }
    HeatMap map = new HeatMap(kinds, contenders);
    Advisor advisor = new Advisor(kinds, map);
    List<String> sentences =
        Stream.of(
                advisor.whatToTake(),
                advisor.whereItIsNoGain(),
                advisor.whereRivalsLead(),
                advisor.wherePeersLead(),
                advisor.whoLosesTasks(),
                overloads.stream().findFirst().flatMap(it -> it.tradeOff(advisor.choice.name())))
            .flatMap(Optional::stream)
            .limit(MOST_SENTENCES)
            .toList();
    return new Advice(sentences, List.copyOf(advisor.quoted), Optional.of(map.grid()), grids);
  }

  private Optional<String> whatToTake() {
    if (choice.leads().isEmpty()) {
      return Optional.empty();
    }
    Quote closest = choice.leads().get(0);
    Quote first =
        choice.leads().stream()
            .filter(
                lead ->
                    lead.against().equals(baseline)
                        && SpeedVerdict.of(lead.speed()) == SpeedVerdict.FASTER)
            .findFirst()
            .orElse(closest);
    String evidence = asFastAs(first);
    if (!first.equals(closest)) {
      evidence +=
          " and "
              + asFastAs(closest)
              + (closest.work().equals(first.work()) ? "" : " for " + closest.work());
    }
    String among = peers.isEmpty() ? "" : "for a ThreadPoolExecutor, ";
    String finding = ". For " + first.work() + ", it is " + evidence;
    boolean leadsAll = SpeedVerdict.of(closest.speed()) == SpeedVerdict.FASTER;
    String verdict =
        switch (SpeedVerdict.of(first.speed())) {
          case FASTER ->
              among
                  + "take "
                  + choice.name()
                  + (leadsAll ? "" : ", which is the simplest of the fastest")
                  + finding;
          case TIE ->
              among
                  + "take "
                  + choice.name()
                  + ", which is the simplest of those that tie"
                  + finding;
          case SLOWER, UNCLEAR ->
              "no choice is clear, so measure more rounds. For "
                  + first.work()
                  + ", "
                  + choice.name()
                  + " is "
                  + evidence
                  + (first.speed().hasInterval() ? "" : ", but the noise is unknown");
        };
    return Optional.of(WorkNames.capitalised(verdict) + ".");
  }

  private String asFastAs(Quote lead) {
    quoted.add(lead);
    Ratio speed = lead.speed();
    return Figures.times(speed.value())
        + (speed.hasInterval() ? " (" + Figures.interval(speed, Figures::times) + ")" : "")
        + " as fast as "
        + lead.against();
  }

  /** Against the baseline, or if that is the choice, against its closest rival. */
  private Optional<String> whereItIsNoGain() {
    String other =
        choice.name().equals(baseline) && !choice.leads().isEmpty()
            ? choice.leads().get(0).against()
            : baseline;
    List<Quote> speeds = speedsOf(choice.name(), other);
    if (speeds.size() < 2 || other.equals(choice.name())) {
      return Optional.empty();
    }
    List<Quote> ties = having(SpeedVerdict.TIE, speeds);
    List<Quote> unclear =
        having(SpeedVerdict.UNCLEAR, speeds).stream()
            .filter(it -> it.speed().hasInterval())
            .toList();
    List<String> clauses = new ArrayList<>();
    if (!ties.isEmpty()) {
      clauses.add("it ties for " + listed(ties));
    }
    if (!unclear.isEmpty()) {
      clauses.add("the noise hides any difference for " + listed(unclear));
    }
    return sentence("Against " + other + ", ", clauses, ", and ");
  }

  private Optional<String> whereRivalsLead() {
    List<String> rivals =
        everyone.stream()
            .filter(name -> !peers.contains(name) && !name.equals(choice.name()))
            .toList();
    return sentence(
        "Some work suits another choice better than " + choice.name() + ": ",
        whoLeads(rivals),
        "; ");
  }

  private Optional<String> wherePeersLead() {
    List<String> met =
        peers.stream()
            .filter(
                peer ->
                    speedsOf(peer, choice.name()).stream().anyMatch(it -> it.speed().hasInterval()))
            .toList();
    return met.isEmpty()
        ? Optional.empty()
        : sentence("A peer beats " + choice.name() + ": ", whoLeads(met), "; ")
            .or(() -> Optional.of("No peer was shown to beat " + choice.name() + "."));
  }

  private Optional<String> whoLosesTasks() {
    List<String> names =
        kinds.stream().flatMap(kind -> kind.lossy().keySet().stream()).distinct().toList();
    return sentence(
        "These lose more tasks than their rivals, so their latency is not compared: ", names, ", ");
  }

  /** A clause for each rival that leads anywhere, with a score or else its surest leads. */
  private List<String> whoLeads(List<String> rivals) {

    List<List<Quote>> winners =
        rivals.stream()
            .map(rival -> winsOf(rival))
            .filter(wins -> !wins.isEmpty())
            .sorted(Comparator.comparingInt(wins -> -wins.size()))
            .toList();
    List<String> clauses = new ArrayList<>();
    winners.stream()
        .limit(MOST_NAMED)
        .forEach(wins -> clauses.add(wins.get(0).contender() + " is faster for " + listed(wins)));
    if (winners.size() > MOST_NAMED) {
      clauses.add(
          "some work also suits "
              + winners.stream()
                  .skip(MOST_NAMED)
                  .map(wins -> wins.get(0).contender())
                  .collect(joining(", ")));
    }
    return clauses;
  }

  private List<Quote> winsOf(String rival) {
    Function<KindOfWork, Quote> lead = kind -> kind.speedOf(rival, choice.name());
    return having(
        SpeedVerdict.FASTER,
        kinds.stream()
            .filter(kind -> kind.compares(rival) && kind.compares(choice.name()))
            .sorted(
                Comparator.<KindOfWork, Boolean>comparing(
                        kind -> !RankedRows.isScore(kind.conditions()))
                    .thenComparingDouble(kind -> -lead.apply(kind).speed().low()))
            .map(lead)
            .toList());
  }

  private List<Quote> speedsOf(String contender, String against) {
    return KindOfWork.sharedBy(contender, against, kinds).stream()
        .map(kind -> kind.speedOf(contender, against))
        .toList();
  }

  private static List<Quote> having(SpeedVerdict outcome, List<Quote> speeds) {
    return speeds.stream().filter(it -> SpeedVerdict.of(it.speed()) == outcome).toList();
  }

  private String listed(List<Quote> speeds) {
    List<String> items = new ArrayList<>();
    for (Quote it : speeds.subList(0, Math.min(MOST_NAMED, speeds.size()))) {
      quoted.add(it);
      items.add(
          "%s (%s, %s)"
              .formatted(
                  it.work(),
                  Figures.times(it.speed().value()),
                  Figures.interval(it.speed(), Figures::times)));
    }
    int rest = speeds.size() - items.size();
    return rest == 0
        ? String.join(" and ", items)
        : String.join(", ", items) + " and " + rest + " more";
  }

  private static Optional<String> sentence(String opening, List<String> clauses, String between) {
    return clauses.isEmpty()
        ? Optional.empty()
        : Optional.of(opening + String.join(between, clauses) + ".");
  }
}
