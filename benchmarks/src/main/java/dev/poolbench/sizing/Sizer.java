package dev.poolbench.sizing;

import static dev.poolbench.sizing.Workload.SPARE_LOAD;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizing.Outcome.Infeasible;
import dev.poolbench.sizing.Outcome.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses the fewest workers that meet the latency targets, in one pool or in one for each. */
public final class Sizer {
  public static final int MOST_WORKERS = Sizes.MOST_WORKERS;

  private final Workload workload;
  private final Ceiling ceiling;
  private final Trials trials;
  private final boolean withOtherWorkers;

  /**
   * Prepares to size.
   *
   * @param withOtherWorkers whether to measure fewer and more workers too, for a chart
   */
  public Sizer(Workload workload, Ceiling ceiling, Trials trials, boolean withOtherWorkers) {
    this.workload = workload;
    this.ceiling = ceiling;
    this.trials = trials;
    this.withOtherWorkers = withOtherWorkers;
  }

  public Advice advise(List<String> foundBefore, List<String> assumptions) {
    List<String> findings = new ArrayList<>(foundBefore);
    Optional<Outcome> hopeless = whyNoPoolCan().map(Infeasible::new);
    Outcome onePool = hopeless.orElseGet(() -> size(Estimate.of(workload, 1, trials)));
    Optional<Plan> separate = Optional.empty();
    if (workload.groups().size() > 1 && hopeless.isEmpty()) {
      separate = separatePoolsIfBetterThan(onePool, findings);
    }
    return new Advice(workload.groups(), onePool, separate, findings, assumptions);
  }

  private Optional<String> whyNoPoolCan() {
    for (Group group : workload.groups()) {
      if (group.usableWaitNanos() <= 0) {
        return Optional.of(
            "%s' own p99 is %s, so no pool can meet %s"
                .formatted(
                    workload.tasksOf(group),
                    millis(group.ownP99Nanos()),
                    millis(group.targetNanos())));
      }
    }
    if (workload.traffic().rate() * SPARE_LOAD >= ceiling.tasksPerSecond()) {
      return Optional.of(
          "%s tasks arrive a second, but no number of workers completed more than %s"
              .formatted(
                  Figures.of(workload.traffic().rate()), Figures.of(ceiling.tasksPerSecond())));
    }
    if (workload.busyCores() * SPARE_LOAD >= ceiling.cores()) {
      return Optional.of(
          "the tasks need %.2f cores, and some to spare, but this machine has %d"
              .formatted(workload.busyCores(), ceiling.cores()));
    }
    return Optional.empty();
  }

  private Outcome size(Optional<Estimate> enough) {
    if (enough.isEmpty()) {
      return new Infeasible("even " + MOST_WORKERS + " workers would not be enough");
    }
    Estimate estimate = enough.get();
    Survey survey = new Survey(estimate, ceiling, trials);
    return new Search(estimate, ceiling.cores(), trials)
        .run(sizes -> survey.of(sizes, withOtherWorkers));
  }

  private Optional<Plan> separatePoolsIfBetterThan(Outcome onePool, List<String> findings) {
    int toBeat = onePool instanceof Plan plan ? plan.sizes().allWorkers() : Integer.MAX_VALUE;
    Optional<Estimate> estimate = Estimate.of(workload, workload.groups().size(), trials);
    if (estimate.isPresent() && estimate.get().sizes().allWorkers() >= toBeat) {
      findings.add(
          "A pool for each kind would do no better: by the estimate, they need %d workers in all."
              .formatted(estimate.get().sizes().allWorkers()));
      return Optional.empty();
    }
    Outcome outcome = size(estimate);
    if (!(outcome instanceof Plan plan)) {
      findings.add("A pool for each kind fails: " + ((Infeasible) outcome).reason() + ".");
      return Optional.empty();
    }
    if (plan.headroom() == 0 && onePool instanceof Plan) {
      findings.add("A pool for each kind missed the target in its last trial.");
      return Optional.empty();
    }
    int workers = plan.sizes().allWorkers();
    if (workers >= toBeat) {
      findings.add(
          "A pool for each kind did no better: they needed %d workers in all.".formatted(workers));
      return Optional.empty();
    }
    findings.add(
        onePool instanceof Infeasible infeasible
            ? "Separate pools do better, since one pool for all fails: " + infeasible.reason() + "."
            : "Separate pools do better, since quick tasks then wait behind no slow ones: they need %d workers in all, and one pool needs %d."
                .formatted(workers, toBeat));
    return Optional.of(plan);
  }

  public static String millis(long nanos) {
    return Figures.of(nanos / 1e6) + " ms";
  }
}
