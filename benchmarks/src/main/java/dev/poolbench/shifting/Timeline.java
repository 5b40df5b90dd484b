package dev.poolbench.shifting;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.ScalarResult;

/** What became of the tasks that were due in each step of a run. */
public final class Timeline {
  /** Between a measure and the middle of its step in seconds, as in {@code workers@012.50}. */
  public static final String AT = "@";

  /** A task that ends later than this after it was due is no goodput. */
  private static final long DEADLINE_NANOS = SECONDS.toNanos(1);

  private record Step(Histogram nanos, AtomicLong good, IntSummaryStatistics workers) {}

  private final Timetable timetable;
  private final AtomicLong good = new AtomicLong();
  private final List<Step> steps =
      Stream.generate(
              () ->
                  new Step(
                      new ConcurrentHistogram(2), new AtomicLong(), new IntSummaryStatistics()))
          .limit(Timetable.STEPS)
          .toList();

  Timeline(Timetable timetable) {
    this.timetable = timetable;
  }

  void ended(long due, long now) {
    Step step = steps.get(timetable.stepAt(due));
    step.nanos().recordValue(now - due);
    if (now - due <= DEADLINE_NANOS) {
      step.good().incrementAndGet();
      good.incrementAndGet();
    }
  }

  /** Only the generator calls this. */
  void sawWorkers(long now, int workers) {
    steps.get(timetable.stepAt(now)).workers().accept(workers);
  }

  long good() {
    return good.get();
  }

  /** For each step, and for the second half of each phase. */
  List<ScalarResult> rows() {
    List<ScalarResult> rows = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      String at = String.format(Locale.ROOT, "%06.2f", (i + 0.5) * timetable.stepSeconds());
      addRows(rows, "", steps.subList(i, i + 1), AT + at);
    }
    for (Phase phase : Phase.values()) {
      int end = (phase.place() + 1) * Timetable.STEPS_IN_A_PHASE;
      addRows(
          rows, phase.label() + ".", steps.subList(end - Timetable.STEPS_IN_A_PHASE / 2, end), "");
    }
    return rows;
  }

  private void addRows(List<ScalarResult> rows, String prefix, List<Step> some, String suffix) {
    Histogram nanos = new Histogram(2);
    some.forEach(step -> nanos.add(step.nanos()));
    long inTime = some.stream().mapToLong(step -> step.good().get()).sum();
    rows.add(
        row(prefix + "goodput" + suffix, inTime / timetable.stepSeconds() / some.size(), "ops/s"));
    some.stream()
        .filter(step -> step.workers().getCount() > 0)
        .mapToDouble(step -> step.workers().getAverage())
        .average()
        .ifPresent(mean -> rows.add(row(prefix + "workers" + suffix, mean, "#")));
    if (nanos.getTotalCount() > 0) {
      rows.add(row(prefix + "p99" + suffix, nanos.getValueAtPercentile(99) / 1e6, "ms"));
    }
  }

  private static ScalarResult row(String label, double value, String unit) {
    return new ScalarResult(label, value, unit, AggregationPolicy.AVG);
  }
}
