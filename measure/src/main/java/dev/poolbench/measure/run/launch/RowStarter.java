package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.hook.FootprintHook;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts the JVMs of one run. */
public final class RowStarter {
  /** The round of a JVM whose scores are no part of the results. */
  public static final int NO_ROUND = -1;

  private final Launcher launcher;
  private final ScratchFolder scratch;
  private final Interruption interruption;
  private final Path profiles;
  private final boolean takesFootprints;
  private final Map<Selection, Path> footprints = new HashMap<>();

  /**
   * Creates a starter.
   *
   * @param profiles the folder for what the user's profilers write
   * @param takesFootprints whether each row's first round has a {@link FootprintHook}
   */
  public RowStarter(
      Launcher launcher,
      ScratchFolder scratch,
      Interruption interruption,
      Path profiles,
      boolean takesFootprints) {
    this.launcher = launcher;
    this.scratch = scratch;
    this.interruption = interruption;
    this.profiles = profiles;
    this.takesFootprints = takesFootprints;
  }

  public Launcher launcher() {
    return launcher;
  }

  public ScratchFolder scratch() {
    return scratch;
  }

  public Interruption interruption() {
    return interruption;
  }

  /** The folder that the {@link FootprintHook} of the row's first round wrote. */
  public Optional<Path> footprintOf(Selection row) {
    return Optional.ofNullable(footprints.get(row));
  }

  /** The row runs only when given a turn. {@link RunningRow#awaitStart} must come first. */
  public RunningRow start(Selection row, int round, IterationSettings timing)
      throws IOException, InterruptedException {
    return start(row, round, timing, List.of());
  }

  /** Runs one JVM to its end. Of the further profilers, the last starts first and stops last. */
  public ForkResult runAlone(
      Selection row, int round, IterationSettings timing, List<String> profilers)
      throws IOException, InterruptedException {
    RunningRow running = start(row, round, timing, profilers);
    running.awaitStart();
    running.runToItsEnd();
    ForkResult result = running.result();
    if (!result.failures().isEmpty()) {
      interruption.checkAfterFailure();
    }
    return result;
  }

  /** For rows that cannot be hooked. They run as JMH's flags say. */
  public ForkResult runUnhooked(Selection rows, int round)
      throws IOException, InterruptedException {
    return launcher.runUnhooked(
        rows,
        round,
        new ProfilerInjection(
            scratch.classes(),
            scratch.newFolder(),
            flags -> withOwnProfiles(flags, rows, round),
            /* takesTurns= */ false));
  }

  private RunningRow start(Selection row, int round, IterationSettings fresh, List<String> further)
      throws IOException, InterruptedException {
    interruption.check();
    IterationSettings timing =
        fresh.takesTurns() ? launcher.timingInTurns(row.pattern(), fresh) : fresh;
    JvmConnection jvm = new JvmConnection(scratch.newSocket());
    List<String> profilers = new ArrayList<>(further);
    if (takesFootprints && round == 0) {
      Path folder = scratch.newFolder();
      footprints.put(row, folder);
      profilers.add(FootprintHook.class.getName() + ":" + folder);
    }
    profilers.add(turnHook(timing, jvm));
    ProfilerInjection hook =
        new ProfilerInjection(
            scratch.classes(),
            scratch.newFolder(),
            flags ->
                withOwnProfiles(timing.applyTo(flags), row, round)
                    .with("wf", 0)
                    .withProfilers(profilers, /* alone= */ round == NO_ROUND),
            timing.takesTurns());
    return new RunningRow(row, round, timing, jvm, () -> launcher.run(row, round, hook));
  }

  private static String turnHook(IterationSettings timing, JvmConnection jvm) throws IOException {
    return TurnHook.class.getName()
        + ":"
        + (timing.takesTurns() ? TurnHook.IN_TURNS : "")
        + (timing.turns() == IterationSettings.Turns.SLICES ? TurnHook.IN_SLICES : "")
        + (timing.shared() ? TurnHook.IN_SHARED_JVM : "")
        + (timing.warmup().untilSteady() ? TurnHook.UNTIL_STEADY : "")
        + ","
        + jvm.socketPath();
  }

  private JmhFlags withOwnProfiles(JmhFlags flags, Selection rows, int round) {
    return flags.writingProfilesTo(
        profiles, Path.of(rows.side().name(), "round-%03d".formatted(round + 1)));
  }
}
