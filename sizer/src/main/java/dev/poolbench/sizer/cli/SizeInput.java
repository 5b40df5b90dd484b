package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.model.Unit;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.search.Assumptions;
import dev.poolbench.sizer.search.RandomTraffic;
import dev.poolbench.sizer.search.RecordedTraffic;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.trace.TaskTimeHistogram;
import dev.poolbench.sizer.trace.Trace;
import dev.poolbench.sizer.trace.Traces;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the flags and files into a workload, and notes what that assumes. */
final class SizeInput {
  private static final int MOST_SCALED_TASKS = 100_000_000;
  private static final Duration SHORTEST_STRETCH = Duration.ofSeconds(10);

  final Assumptions assumptions = new Assumptions();

  private final WorkOptions options;
  private final @Nullable Trace trace;
  private final double scale;

  SizeInput(WorkOptions options) throws IOException {
    this.options = options;
    trace = options.trace == null ? null : Traces.read(options.trace, options.tracePool);
    if (trace == null) {
      scale = 1;
      assumptions.randomArrivals(options.burst);
      return;
    }
    scale =
        options.rate != null ? options.rate / trace.rate() : requireNonNullElse(options.scale, 1.0);
    require(
        scale * trace.rate() <= WorkOptions.MOST_RATE,
        "the trace would bring %.0f tasks a second, and the limit is %d; check the unit of its arrivals"
            .formatted(scale * trace.rate(), WorkOptions.MOST_RATE));
    require(
        scale * trace.size() >= 2 && scale * trace.size() <= MOST_SCALED_TASKS,
        "at this load the trace would hold %.0f tasks; it must hold from 2 to %d"
            .formatted(scale * trace.size(), MOST_SCALED_TASKS));
    assumptions.recordedArrivals(trace, scale);
  }

  double rate() {
    return trace == null ? requireNonNull(options.rate) : scale * trace.rate();
  }

  /** With tasks that only compute and sleep. */
  SizingProblem withSyntheticTasks(Targets given) throws IOException {
    long cpu = options.cpu.toNanos();
    if (trace != null) {
      assumptions.recordedTimes(trace, cpu);
      Targets targets = given.forKinds(trace.kindNames());
      return SizingProblem.of(RecordedTraffic.of(trace, scale, targets, cpu), targets);
    }
    Targets targets = given.forKinds(List.of(""));
    if (options.hlog != null) {
      long unit = Math.round(Unit.parse(options.hlogUnit).scale() * 1e9);
      TaskTimeHistogram times = TaskTimeHistogram.read(options.hlog, options.hlogTag, unit);
      assumptions.histogram(times, rate(), cpu);
      return with(Tasks.ofOneKind(times.tasks(cpu)), targets);
    }
    assumptions.syntheticTasks();
    Distribution shape = requireNonNullElse(options.distribution, Distribution.FIXED);
    return with(Tasks.ofOneKind(shape.around(new Work(cpu, options.block.toNanos()))), targets);
  }

  SizingProblem with(Tasks tasks, Targets targets) {
    return SizingProblem.of(
        trace == null
            ? new RandomTraffic(new Arrivals(rate(), options.burst), tasks)
            : RecordedTraffic.of(trace, scale, tasks),
        targets);
  }

  Duration trialLength(SizingProblem workload, @Nullable Duration given) {
    Duration length = requireNonNullElse(given, workload.trialLength());
    if (trace != null) {
      // A trial must be long enough to hold a trace's bursts, and cannot outlast the trace.
      Duration wanted =
          given == null && length.compareTo(SHORTEST_STRETCH) < 0 ? SHORTEST_STRETCH : length;
      Duration whole = Duration.ofNanos(Math.max(trace.span() + 1, 1_000_000_000));
      return wanted.compareTo(whole) < 0 ? wanted : whole;
    }
    require(
        rate() * length.toSeconds() >= 10.0 * options.burst,
        "a run of %d s would see fewer than 10 bursts; lengthen --trial"
            .formatted(length.toSeconds()));
    require(
        length.toNanos() >= SizingProblem.FEWEST_TASK_TIMES * workload.meanNanos(),
        "--trial must be at least " + SizingProblem.FEWEST_TASK_TIMES + " times as long as a task");
    return length;
  }
}
