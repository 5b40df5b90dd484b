package dev.poolbench.shifting;

import java.util.List;

/** Cuts a run into phases, each of ten steps. */
public record Timetable(long nanos) {
  static final int STEPS_IN_A_PHASE = 10;
  static final int STEPS = STEPS_IN_A_PHASE * Phase.values().length;

  private static final List<Phase> PHASES = List.of(Phase.values());

  int stepAt(long elapsed) {
    return (int) Math.min(STEPS - 1, elapsed * STEPS / nanos);
  }

  Phase phaseAt(long elapsed) {
    return PHASES.get(stepAt(elapsed) / STEPS_IN_A_PHASE);
  }

  double stepSeconds() {
    return nanos / 1e9 / STEPS;
  }
}
