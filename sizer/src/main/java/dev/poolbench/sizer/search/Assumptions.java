package dev.poolbench.sizer.search;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.trace.TaskTimeHistogram;
import dev.poolbench.sizer.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.core.ArithmeticUtils;

/** Collects what the advice takes on trust, and what its input cannot show. */
public final class Assumptions {
  private static final double MUCH_BUSIER = 1.2;
  private static final long COARSE_NANOS = 10_000_000;

  private final List<String> sentences = new ArrayList<>();

  public void randomArrivals(int burst) {
    sentences.add(
        "Tasks arrive at random, %s, at a steady rate. Real bursts need more workers; --trace replays them."
            .formatted(burst == 1 ? "one at a time" : burst + " at a time"));
  }

  public void recordedArrivals(Trace trace, double scale) {
    sentences.add(
        ("The trace has %d tasks in %s s. The advice assumes that the pool will see no"
                + " harder load than this%s.")
            .formatted(
                trace.size(),
                Figures.of(trace.span() / 1e9),
                scale == 1 ? "" : ", scaled by " + Figures.of(scale)));
    sentences.addAll(trace.notes());
    long tick = tickOf(trace);
    if (tick >= COARSE_NANOS && trace.size() > trace.span() / tick + 1) {
      sentences.add(
          "All arrivals lie a multiple of %s apart, and those in one tick come at once. If that is only the clock, finer times would need fewer workers."
              .formatted(Sizer.millis(tick)));
    }
  }

  private static long tickOf(Trace trace) {
    long tick = 0;
    for (int row = 1; row < trace.size() && (tick == 0 || tick >= COARSE_NANOS); row++) {
      tick = ArithmeticUtils.gcd(tick, trace.arrival(row));
    }
    return tick;
  }

  public void recordedTimes(Trace trace, long cpuNanos) {
    long unknown = IntStream.range(0, trace.size()).filter(row -> !trace.hasCpu(row)).count();
    if (unknown > 0) {
      sentences.add(
          "The trace has no CPU time%s, so %s"
              .formatted(
                  unknown == trace.size() ? "" : " in " + unknown + " rows", computing(cpuNanos)));
    }
    syntheticTasks();
  }

  public void histogram(TaskTimeHistogram times, double rate, long cpuNanos) {
    sentences.add(
        0,
        "A histogram shows no bursts, no CPU time and no shared resource. Any of them"
            + " can make the real p99 many times this one, so take the answer as a lower"
            + " bound, and check it with --trace or --task.");
    if (times.busiestRate() > MUCH_BUSIER * rate) {
      sentences.add(
          "The rate is %s a second, although the log's busiest interval had %s."
              .formatted(Figures.of(rate), Figures.of(times.busiestRate())));
    }
    sentences.add("The log has no CPU time, so " + computing(cpuNanos));
    syntheticTasks();
  }

  private static String computing(long cpuNanos) {
    return cpuNanos == 0
        ? "tasks only wait. If they compute, say how long with --cpu."
        : "each computes for up to " + Sizer.millis(cpuNanos) + " and then waits.";
  }

  public void syntheticTasks() {
    sentences.add(
        "The trials ran synthetic tasks that compute and sleep. Real tasks that share a lock or a connection pool slow down"
            + " as workers are added, which only --task shows.");
  }

  public void realTasks() {
    sentences.add(
        "The trials ran your tasks, in the mix that your class gives. The systems that"
            + " they call are just as fast in production, and have no other clients.");
  }

  public List<String> onCores(int cores) {
    List<String> all = new ArrayList<>(sentences);
    all.add(
        ("The advice assumes that the service has %d cores like this machine's, and that"
                + " only the pool uses them.")
            .formatted(cores));
    return all;
  }
}
