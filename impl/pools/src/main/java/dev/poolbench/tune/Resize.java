package dev.poolbench.tune;

import dev.poolbench.tune.Decision.Reason;
import java.time.Instant;

/** A change of size that the {@link ControlLaw} asks for. */
record Resize(int from, int to, Reason reason, String evidence) {
  Decision madeAt(Instant time) {
    return new Decision(time, from, to, reason, evidence);
  }
}
