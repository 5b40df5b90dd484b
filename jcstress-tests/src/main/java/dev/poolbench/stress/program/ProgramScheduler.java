package dev.poolbench.stress.program;

import java.util.Optional;

/** Decides how a program's threads interleave: the system does, or Fray. */
interface ProgramScheduler {
  /** Runs a program in a few interleavings, and gives the symptom of the first that fails. */
  Optional<String> run(Program<?> program);

  /**
   * This scheduler for programs that are expected to fail, where it may give up on a hang sooner.
   */
  default ProgramScheduler forShrinking() {
    return this;
  }
}
