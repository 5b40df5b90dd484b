package dev.poolbench.sizer.choose;

import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.search.Performance;
import dev.poolbench.sizer.search.TaskGroup;
import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * One contender in one round, at one load.
 *
 * @param latency of the tasks with the tightest target
 * @param late tasks that were rejected or missed their target, for each group
 * @param due the arrivals of each group
 * @param overdue the share that was still waiting when the trial was cut short
 * @param goodput tasks completed a second
 * @param cores the whole process's CPU time for each second
 */
record ContenderTrial(
    Histogram latency,
    List<Double> late,
    List<Long> due,
    double rejected,
    double overdue,
    boolean deadlocked,
    boolean generatorFellBehind,
    double offered,
    double goodput,
    double cores,
    long threads) {
  static ContenderTrial of(
      OpenLoop.Ending ending, List<TaskGroup> groups, double cores, long threads) {
    List<LoadResult> results = ending.groups();
    List<Performance> figures =
        IntStream.range(0, groups.size())
            .mapToObj(group -> Performance.of(results.get(group), groups.get(group)))
            .toList();
    int tightest = 0;
    for (int group = 0; group < groups.size(); group++) {
      tightest =
          groups.get(group).targetNanos() < groups.get(tightest).targetNanos() ? group : tightest;
    }
    double due = (double) Math.max(1, results.stream().mapToLong(LoadResult::due).sum());
    return new ContenderTrial(
        results.get(tightest).total(),
        IntStream.range(0, groups.size())
            .mapToObj(group -> figures.get(group).missed() * results.get(group).due())
            .toList(),
        results.stream().map(LoadResult::due).toList(),
        results.stream().mapToLong(LoadResult::refused).sum() / due,
        ending.overdue() / due,
        ending.deadlocked(),
        results.stream().anyMatch(LoadResult::generatorFellBehind),
        due / results.get(0).seconds(),
        figures.stream().mapToDouble(Performance::goodput).sum(),
        cores,
        threads);
  }

  double p99Millis() {
    return latency.getValueAtPercentile(99) / 1e6;
  }
}
