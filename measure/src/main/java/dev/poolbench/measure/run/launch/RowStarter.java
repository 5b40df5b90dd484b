package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;

/** Starts rows that run only when given a turn. */
public record RowStarter(Launcher launcher, ScratchFolder scratch, Interruption interruption) {
  /** {@link RunningRow#awaitStart} must come before the row's first turn. */
  public RunningRow start(Selection row, int round, Timing timing)
      throws IOException, InterruptedException {
    interruption.check();
    JvmConnection jvm = new JvmConnection(scratch.newSocket());
    String profiler =
        TurnHook.class.getName()
            + ":"
            + (timing.sliced() ? TurnHook.SLICED : TurnHook.WHOLE)
            + jvm.socketPath();
    Hook hook =
        new Hook(
            scratch.classes(),
            scratch.newFolder(),
            flags -> timing.applyTo(flags).with("wf", 0).and("prof", profiler),
            timing.sliced());
    return new RunningRow(row, round, timing, jvm, () -> launcher.run(row, round, hook));
  }
}
