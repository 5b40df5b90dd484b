package dev.poolbench.sizer.choose;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** One contender at one load, over all rounds. Its rows have a sample for each round. */
public final class LoadFigures {
  private static final double MOST_MISSED = 0.01;

  /** A pool that completes less than this share of what it accepts is falling behind. */
  private static final double KEEPING_UP = 0.9;

  private final double load;
  private final List<ContenderTrial> rounds;

  LoadFigures(double load, List<ContenderTrial> rounds) {
    this.load = load;
    this.rounds = rounds;
  }

  /** As a multiple of the given load. */
  public double load() {
    return load;
  }

  /** In milliseconds, from the rounds' merged histograms. */
  public Row p99() {
    Histogram all = rounds.get(0).latency().copy();
    rounds.stream().skip(1).forEach(round -> all.add(round.latency()));
    return row("ms", all.getValueAtPercentile(99) / 1e6, ContenderTrial::p99Millis);
  }

  /** The share of the arrivals that was rejected or dropped. */
  public Row rejected() {
    return mean("%", ContenderTrial::rejected);
  }

  public Row goodput() {
    return mean("ops/s", ContenderTrial::goodput);
  }

  public Row cores() {
    return mean("#", ContenderTrial::cores);
  }

  public long threads() {
    return rounds.stream().mapToLong(ContenderTrial::threads).max().orElseThrow();
  }

  /** Whether the p99 is only a lower bound, since a trial could not wait for all its tasks. */
  public boolean wasCutShort() {
    return mean("%", ContenderTrial::overdue).score() > MOST_MISSED;
  }

  public boolean deadlocked() {
    return rounds.stream().anyMatch(ContenderTrial::deadlocked);
  }

  boolean generatorFellBehind() {
    return 2 * rounds.stream().filter(ContenderTrial::generatorFellBehind).count() > rounds.size();
  }

  boolean meetsTargetOverAllRounds() {
    return meetsTarget(rounds);
  }

  /** A full queue bounds the delay, although a short trial may end before the queue has drained. */
  boolean fallsBehind() {
    boolean isBounded = rejected().score() > MOST_MISSED && !generatorFellBehind();
    return !isBounded
        && goodput().score()
            < KEEPING_UP * mean("ops/s", it -> it.offered() * (1 - it.rejected())).score();
  }

  /** One bad round among three or more is put down to a stall of the machine. */
  boolean meetsTarget() {
    long badRounds = rounds.stream().filter(round -> !meetsTarget(List.of(round))).count();
    return !wasCutShort() && (meetsTarget(rounds) || (rounds.size() > 2 && badRounds == 1));
  }

  private static boolean meetsTarget(List<ContenderTrial> some) {
    return IntStream.range(0, some.get(0).due().size())
        .allMatch(
            group ->
                some.stream().mapToDouble(it -> it.late().get(group)).sum()
                    <= MOST_MISSED * some.stream().mapToDouble(it -> it.due().get(group)).sum());
  }

  private Row mean(String unit, ToDoubleFunction<ContenderTrial> figure) {
    return row(unit, rounds.stream().mapToDouble(figure).average().orElseThrow(), figure);
  }

  private Row row(String unit, double score, ToDoubleFunction<ContenderTrial> figure) {
    List<Sample> samples =
        IntStream.range(0, rounds.size())
            .mapToObj(round -> new Sample("choose", round, figure.applyAsDouble(rounds.get(round))))
            .toList();
    return new Row(
        RowKey.of("choose", 1), Unit.parse(unit), score, Double.NaN, rounds.size(), samples, 0);
  }
}
