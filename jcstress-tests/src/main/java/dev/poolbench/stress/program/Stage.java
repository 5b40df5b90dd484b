package dev.poolbench.stress.program;

import java.util.Optional;

/** Where programs are played: on real threads, or under a scheduler that picks the interleaving. */
interface Stage {
  /** Plays a program in a few interleavings, and gives the symptom of the first that fails. */
  Optional<String> play(Program<?> program);

  /** This stage for programs that are expected to fail, where it may give up on a hang sooner. */
  default Stage hurried() {
    return this;
  }
}
