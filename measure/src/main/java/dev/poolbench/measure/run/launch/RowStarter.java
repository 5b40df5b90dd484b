package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;

/** Starts rows that run only when given a turn. */
public record RowStarter(Launcher launcher, ScratchFolder scratch, Interruption interruption) {
  /** {@link RunningRow#awaitStart} must come before the row's first turn. */
  public RunningRow start(Selection row, int round, IterationSettings fresh)
      throws IOException, InterruptedException {
    interruption.check();
    IterationSettings timing =
        fresh.takesTurns() ? launcher.timingInTurns(row.pattern(), fresh) : fresh;
    JvmConnection jvm = new JvmConnection(scratch.newSocket());
    String profiler =
        TurnHook.class.getName()
            + ":"
            + (timing.takesTurns() ? TurnHook.IN_TURNS : "")
            + (timing.turns() == IterationSettings.Turns.SLICES ? TurnHook.IN_SLICES : "")
            + (timing.shared() ? TurnHook.IN_SHARED_JVM : "")
            + ","
            + jvm.socketPath();
    ProfilerInjection hook =
        new ProfilerInjection(
            scratch.classes(),
            scratch.newFolder(),
            flags -> timing.applyTo(flags).with("wf", 0).and("prof", profiler),
            timing.takesTurns());
    return new RunningRow(row, round, timing, jvm, () -> launcher.run(row, round, hook));
  }
}
