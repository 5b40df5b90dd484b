package dev.poolbench.stress.run;

import dev.poolbench.stress.program.Counterexample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An executor or a queue under examination. */
public interface Candidate {
  /** As on the command line. */
  String name();

  /** Where its classes came from. */
  Origin origin();

  /** Tests that need anything more do not apply. */
  Set<? extends Enum<?>> features();

  /** What tells a fork of jcstress to test this one. */
  Map<String, String> environment();

  List<Race> races();

  List<ContractRule> contract(Duration patience);

  /** The features without which generated programs do not apply. */
  Set<? extends Enum<?>> programsNeed();

  Optional<Counterexample> searchPrograms(long firstSeed, Duration budget, Duration patience);
}
