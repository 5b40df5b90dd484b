package dev.poolbench.stress.run;

import dev.poolbench.stress.program.ProgramGenerator;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** An executor or a queue under examination. */
public interface Candidate {
  /** One way to run a scenario, and the words that tell it from the others in a finding. */
  record TrialSetup(String text, Supplier<Trial> newTrial) {}

  /** As on the command line. */
  String name();

  /** Where its classes came from. */
  ClassOrigin origin();

  /** Tests that need anything more do not apply. */
  Set<? extends Enum<?>> features();

  /** What tells a fork of jcstress to test this one. */
  Map<String, String> environment();

  List<Race> races();

  List<Scenario> scenarios();

  /** False if the JDK's class breaks the rule too, so that to break it is only a note. */
  boolean mustKeep(Scenario scenario);

  /** The ways to run a scenario. */
  List<TrialSetup> setups(Scenario scenario, Duration timeout);

  /** The features without which generated programs do not apply. */
  Set<? extends Enum<?>> programsNeed();

  ProgramGenerator<?> programs();
}
