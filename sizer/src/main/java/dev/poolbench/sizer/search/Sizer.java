package dev.poolbench.sizer.search;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.search.SizingResult.Infeasible;
import dev.poolbench.sizer.search.SizingResult.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the fewest workers that meet the latency targets, in one pool or in one for each.
 *
 * @param withOtherWorkers whether to measure fewer and more workers too, for a chart
 */
public record Sizer(
    SizingProblem workload, ThroughputLimit limit, Trials trials, boolean withOtherWorkers) {

  public SizingAdvice advise(List<String> foundBefore, List<String> assumptions) {
    List<String> findings = new ArrayList<>(foundBefore);
    Optional<SizingResult> hopeless = whyNoPoolCan().map(Infeasible::new);
    SizingResult onePool = hopeless.orElseGet(() -> size(WorkerEstimate.of(workload, 1, trials)));
    Optional<Plan> separate = Optional.empty();
    if (workload.groups().size() > 1 && hopeless.isEmpty()) {
      separate = separatePoolsIfBetterThan(onePool, findings);
    }
    return new SizingAdvice(workload.groups(), onePool, separate, findings, assumptions);
  }

  /** The size of one pool for all tasks, without its headroom. If no size held, the estimate. */
  public Optional<PoolSizes.Size> onePool() {
    return WorkerEstimate.of(workload, 1, trials)
        .map(
            estimate -> {
              PoolSizes workers =
                  new WorkerSearch(estimate, limit.cores(), trials)
                      .run(WorkerSearch.Found::sizes, infeasible -> estimate.sizes());
              return new CapacitySearch(estimate, limit, trials).sizesFor(workers).pools().get(0);
            });
  }

  /** The longest p99 of any group, by simulation. */
  public static long estimatedP99Nanos(SizingProblem problem, PoolSizes sizes) {
    return Simulation.of(problem, 1, sizes).stream()
        .mapToLong(Performance::p99Nanos)
        .max()
        .orElseThrow();
  }

  /** What is known before any trial. */
  public Optional<String> whyNoPoolCan() {
    for (TaskGroup group : workload.groups()) {
      if (group.usableWaitNanos() <= 0) {
        return Optional.of(
            "%s' own p99 is %s, so no pool can meet %s"
                .formatted(
                    workload.tasksOf(group),
                    millis(group.ownP99Nanos()),
                    millis(group.targetNanos())));
      }
    }
    if (workload.traffic().rate() >= limit.tasksPerSecond()) {
      return Optional.of(
          "%s tasks arrive a second, but no number of workers completed more than %s"
              .formatted(
                  Figures.of(workload.traffic().rate()), Figures.of(limit.tasksPerSecond())));
    }
    if (workload.busyCores() >= limit.cores()) {
      return Optional.of(
          "the tasks need %.2f cores, but this machine has %d"
              .formatted(workload.busyCores(), limit.cores()));
    }
    return Optional.empty();
  }

  private SizingResult size(Optional<WorkerEstimate> enough) {
    if (enough.isEmpty()) {
      return new Infeasible("even " + PoolSizes.MOST_WORKERS + " workers would not be enough");
    }
    WorkerEstimate estimate = enough.get();
    CapacitySearch planBuilder = new CapacitySearch(estimate, limit, trials);
    return new WorkerSearch(estimate, limit.cores(), trials)
        .<SizingResult>run(
            found -> planBuilder.build(found, withOtherWorkers), infeasible -> infeasible);
  }

  private Optional<Plan> separatePoolsIfBetterThan(SizingResult onePool, List<String> findings) {
    int toBeat = onePool instanceof Plan plan ? plan.sizes().allWorkers() : Integer.MAX_VALUE;
    Optional<WorkerEstimate> estimate =
        WorkerEstimate.of(workload, workload.groups().size(), trials);
    if (estimate.isPresent() && estimate.get().sizes().allWorkers() >= toBeat) {
      findings.add(
          "A pool for each kind would do no better: by the estimate, they need %d workers in all."
              .formatted(estimate.get().sizes().allWorkers()));
      return Optional.empty();
    }
    SizingResult result = size(estimate);
    if (!(result instanceof Plan plan)) {
      findings.add("A pool for each kind fails: " + ((Infeasible) result).reason() + ".");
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
