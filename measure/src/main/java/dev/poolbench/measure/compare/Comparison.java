package dev.poolbench.measure.compare;

import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.RowMatcher;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each row of a candidate run against a base run. */
public final class Comparison {
  /** A change that needs more than this lies too close to the tolerance to be worth the wait. */
  private static final int MOST_ROUNDS = 1000;

  private final Tolerances tolerances;
  private final @Nullable ReferenceRows reference;
  private final Function<Row, Optional<Row>> baseReference;
  private final Function<Row, Optional<Row>> candidateReference;

  private final Predicate<RowKey> markedIdentical;
  private final List<@Nullable Change> changes = new ArrayList<>();
  private final List<Pair> pairs = new ArrayList<>();

  /** A pair whose verdict must wait until the number of pairs is known. */
  private record Pair(
      int place, Row base, Row candidate, Ratio ratio, Estimator basis, double tolerance) {
    /** The ratio, turned so that more is worse. */
    Ratio harm() {
      return base.unit().higherIsBetter() ? ratio.inverse() : ratio;
    }

    Pair withMoreRounds(double factor) {
      return new Pair(place, base, candidate, ratio.withMoreRounds(factor), basis, tolerance);
    }

    double pValueSlower() {
      return harm().pValueAbove(worseBound());
    }

    double pValueFaster() {
      return harm().inverse().pValueAbove(betterBound());
    }

    double worseBound() {
      return bound(base.unit().higherIsBetter());
    }

    double betterBound() {
      return bound(!base.unit().higherIsBetter());
    }

    /**
     * The size of the tolerated change, as a logarithm, for a score that falls or one that rises.
     */
    private double bound(boolean falls) {
      // Rounding must not tip a change of exactly the tolerance over it.
      return 1e-12 + (falls ? -Math.log1p(-Math.min(tolerance, 1)) : Math.log1p(tolerance));
    }
  }

  private Comparison(
      Run base, Run candidate, Tolerances tolerances, @Nullable ReferenceRows reference) {
    this.tolerances = tolerances;
    this.reference = reference;
    markedIdentical =
        key ->
            Stream.of(base, candidate).allMatch(it -> it.secondary(key, Run.IDENTICAL).isPresent());
    baseReference = reference == null ? row -> Optional.empty() : reference.lookupIn(base);
    candidateReference =
        reference == null ? row -> Optional.empty() : reference.lookupIn(candidate);
  }

  /**
   * The base's rows in their order, then the new ones.
   *
   * @param reference if given, each row is judged by its ratio to its reference row in the same run
   */
  public static List<Change> of(
      Run base, Run candidate, Tolerances tolerances, @Nullable ReferenceRows reference) {
    List<Run> aligned = RowMatcher.aligned(base, candidate);
    Run before = aligned.get(0);
    Run after = aligned.get(1);
    Comparison comparison = new Comparison(before, after, tolerances, reference);
    for (Row row : metricsOf(before)) {
      tolerances
          .forRow(row)
          .ifPresent(tolerance -> comparison.add(row, after.rows().get(row.key()), tolerance));
    }
    metricsOf(after).stream()
        .filter(row -> !before.rows().containsKey(row.key()))
        .forEach(comparison::addNew);
    return comparison.judge();
  }

  private static List<Row> metricsOf(Run run) {
    return run.rows().values().stream().filter(row -> !run.isMark(row)).toList();
  }

  private void addNew(Row row) {
    if (tolerances.forRow(row).isPresent()) {
      changes.add(Change.unjudged(null, row, Verdict.NEW, ""));
    }
  }

  private void add(Row base, @Nullable Row found, double tolerance) {
    if (found == null) {
      changes.add(Change.unjudged(base, null, Verdict.MISSING, ""));
      return;
    }
    Row candidate = found.in(base.unit());
    if (areIdentical(base, candidate)) {
      if (reference == null || !reference.includes(base)) {
        changes.add(Change.unjudged(base, candidate, Verdict.SAME, Run.IDENTICAL));
      }
    } else if (base.unit().kind() == Unit.Kind.OTHER
        || !(base.score() >= 0 && candidate.score() >= 0)) {
      changes.add(
          Change.unjudged(
              base,
              candidate,
              base.score() == candidate.score() ? Verdict.SAME : Verdict.INCONCLUSIVE,
              "has no better or worse"));
    } else if (base.key().isPrimary() && base.score() == 0 && base.rounding() == 0) {
      changes.add(Change.unjudged(base, candidate, Verdict.INCONCLUSIVE, "the base score is zero"));
    } else if (reference == null) {
      addPair(
          base,
          candidate,
          ratio(candidate, base),
          Estimator.of(floored(candidate), floored(base)),
          tolerance);
    } else if (!reference.includes(base)) {
      addRelative(base, candidate, tolerance);
    }
  }

  /** The mark holds only between the two sides of the one gate that made it. */
  private boolean areIdentical(Row base, Row candidate) {
    return markedIdentical.test(base.key())
        && base.samples().size() == 1
        && candidate.samples().size() == 1
        && base.samples().get(0).sharesRoundWith(candidate.samples().get(0));
  }

  private void addRelative(Row base, Row candidate, double tolerance) {
    Row before = baseReference.apply(base).orElse(null);
    Row after = candidateReference.apply(candidate).orElse(null);
    if (before == null
        || after == null
        || !before.key().equals(after.key())
        || !(floored(before).score() > 0 && floored(after).score() > 0)) {
      changes.add(
          Change.unjudged(
              base, candidate, Verdict.MISSING, "no row with " + reference + " on both sides"));
    } else {
      addPair(
          base,
          candidate,
          ratio(candidate, after).over(ratio(base, before)),
          Estimator.of(candidate, after).orWeaker(Estimator.of(base, before)),
          tolerance);
    }
  }

  private void addPair(Row base, Row candidate, Ratio ratio, Estimator basis, double tolerance) {
    pairs.add(new Pair(changes.size(), base, candidate, ratio, basis, tolerance));
    changes.add(null);
  }

  private static Ratio ratio(Row top, Row bottom) {
    return Estimator.ratio(floored(top), floored(bottom));
  }

  /** Less than a byte an operation is the harness's own garbage, and its changes mean nothing. */
  private static Row floored(Row row) {
    return row.unit().kind() == Unit.Kind.BYTES ? row.atLeast(1) : row;
  }

  private List<Change> judge() {
    BitSet slower = Holm.significant(pairs.stream().mapToDouble(Pair::pValueSlower).toArray());
    BitSet faster = Holm.significant(pairs.stream().mapToDouble(Pair::pValueFaster).toArray());
    for (int i = 0; i < pairs.size(); i++) {
      Pair pair = pairs.get(i);
      Verdict verdict =
          slower.get(i)
              ? Verdict.SLOWER
              : faster.get(i)
                  ? Verdict.FASTER
                  : isWithinTolerance(pair) ? Verdict.SAME : Verdict.INCONCLUSIVE;
      changes.set(
          pair.place(),
          new Change(
              pair.base(),
              pair.candidate(),
              verdict == Verdict.INCONCLUSIVE ? notBeyondTolerance(pair) : pair.ratio(),
              verdict,
              pair.basis().label(),
              detectable(pair),
              verdict == Verdict.INCONCLUSIVE ? moreRounds(pair) : 0));
    }
    return changes.stream().map(change -> requireNonNull(change)).toList();
  }

  /**
   * Among many rows, one may fail to be significant although its own interval lies beyond the
   * tolerance. It is shown with the wider interval that allows for the number of rows.
   */
  private Ratio notBeyondTolerance(Pair pair) {
    return Math.min(pair.pValueSlower(), pair.pValueFaster()) <= Holm.ALPHA
        ? pair.ratio().atLevel(Holm.ALPHA / pairs.size())
        : pair.ratio();
  }

  private static boolean isWithinTolerance(Pair pair) {
    return Math.log(pair.harm().high()) <= pair.worseBound()
        && Math.log(pair.harm().low()) >= -pair.betterBound();
  }

  /**
   * The rounds that would decide if the estimate and the noise held. That would be so only half of
   * the time, so this asks for twice as many more.
   */
  private int moreRounds(Pair pair) {
    int rounds = pair.base().samples().size();
    if (pair.basis().compareTo(Estimator.FORKS) > 0) {
      return 0;
    }
    for (int more = 1; more < MOST_ROUNDS / 2; more += 1 + more / 8) {
      Pair later = pair.withMoreRounds(1 + (double) more / rounds);
      if (isWithinTolerance(later)
          || Math.min(later.pValueSlower(), later.pValueFaster()) <= Holm.ALPHA / pairs.size()) {
        return 2 * more;
      }
    }
    return 0;
  }

  private double detectable(Pair pair) {
    double harm = pair.worseBound() + pair.ratio().distanceCaught(Holm.ALPHA / pairs.size());
    return !pair.ratio().hasInterval()
        ? Double.NaN
        : Math.abs(Math.expm1(pair.base().unit().higherIsBetter() ? -harm : harm));
  }
}
