package dev.poolbench.sizer.choose;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.RealTrials;
import dev.poolbench.sizer.search.Sizer;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sizes a pool for the work, and then compares the contenders at that size. */
public record Chooser(
    Workload work, ContenderList list, @Nullable ContenderPool current, Effort effort) {
  private static final int MOST_CONTENDERS = 100;
  private static final int USUAL_ROUNDS = 5;
  private static final Duration PLANNED = Duration.ofMinutes(4);
  private static final Duration LONGEST = Duration.ofSeconds(280);

  /** With its grace, less than the time for which a task may hang. */
  private static final Duration LONGEST_TRIAL = Duration.ofSeconds(5);

  /** About how many trials the sizing takes. */
  private static final int SIZING_TRIALS = 6;

  /**
   * How long to measure.
   *
   * @param trial the longest that is worth it, unless it is fixed
   * @param rounds null for as many as usual, if they fit
   */
  public record Effort(
      Duration trial, boolean trialIsFixed, @Nullable Integer rounds, long startNanos, long seed) {}

  public ChoiceAdvice advise(List<String> assumptions) {
    int contenders = list.at(new PoolSizes.Size(1, 1), current).size();
    require(
        contenders <= MOST_CONTENDERS,
        "these lists give %d contenders; the limit is %d".formatted(contenders, MOST_CONTENDERS));
    int rounds = requireNonNullElse(effort.rounds(), USUAL_ROUNDS);
    Duration length = trialLength(2 * contenders * USUAL_ROUNDS + SIZING_TRIALS);
    List<String> notes = new ArrayList<>(work.findings());
    notes.addAll(assumptions);

    // Sized with the JDK's pool, the size cannot be one that suits only ours.
    Sizer sizer =
        new Sizer(
            work.problem(),
            work.limit(),
            new RealTrials(BuiltInPool.JDK, length, work, effort.seed()),
            false);
    Optional<String> hopeless = sizer.whyNoPoolCan();
    Optional<PoolSizes.Size> size = hopeless.isEmpty() ? sizer.onePool() : Optional.empty();
    if (size.isEmpty()) {
      String why =
          hopeless.orElse("even " + PoolSizes.MOST_WORKERS + " workers would not be enough");
      return new ChoiceAdvice(List.of(), "No contender can meet the target: " + why + ".", notes);
    }

    int mostWorkers =
        Math.max(size.get().workers(), current == null ? 0 : current.settings().workers());
    ContenderRounds trials =
        new ContenderRounds(work, size.get(), mostWorkers, length, effort.seed());
    boolean isTimed = effort.rounds() == null && !effort.trialIsFixed();
    List<Standing> ranked =
        trials.play(
            list.at(size.get(), current),
            rounds,
            isTimed ? effort.startNanos() + LONGEST.toNanos() : null);
    notes.addAll(0, howMeasured(trials, ranked.get(0).given().p99().samples().size(), length));
    return new ChoiceAdvice(ranked, ChoiceSentences.of(ranked), notes);
  }

  private Duration trialLength(int trials) {
    if (effort.trialIsFixed()) {
      return effort.trial();
    }
    long left = PLANNED.toNanos() - (System.nanoTime() - effort.startNanos());
    double shortest = Math.max(1e9, SizingProblem.FEWEST_TASK_TIMES * work.problem().meanNanos());
    double nanos =
        Math.max(
            shortest,
            Math.min(
                (double) LONGEST_TRIAL.toNanos(), left / (ContenderRounds.WITH_DRAINING * trials)));
    return Duration.ofMillis(Math.min(Math.round(nanos / 1e8) * 100, effort.trial().toMillis()));
  }

  private List<String> howMeasured(ContenderRounds trials, int rounds, Duration length) {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        ("The trials ran %s, in %d rounds of %s s. Brackets hold 95%% intervals. For"
                + " rejections, they hold the range over the rounds. \"Over\" marks a lower"
                + " bound, because tasks were still waiting when the trial ended. Goodput counts"
                + " the tasks that were completed. The cores include those that the load"
                + " generator used.")
            .formatted(trials.describe(), rounds, Figures.of(length.toMillis() / 1e3)));
    if (work.problem().groups().size() > 1) {
      sentences.add(
          "One pool serves all kinds of task. The p99 is that of the kind with the tightest target.");
    }
    if (work.nesting() > 0) {
      sentences.add(
          "A request's tasks wait for each other. The capacity is kept below the workers, since a longer queue could deadlock the pool.");
    }
    return sentences;
  }
}
