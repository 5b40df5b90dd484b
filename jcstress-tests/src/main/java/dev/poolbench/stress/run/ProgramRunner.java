package dev.poolbench.stress.run;

import dev.poolbench.stress.program.Counterexample;
import dev.poolbench.stress.program.CounterexampleSearch;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.contract.BackgroundCall;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs generated programs on one candidate, in this JVM. */
public final class ProgramRunner {
  /** The name of the test. */
  public static final String NAME = "generatedPrograms";

  private static final String RULE =
      "In any mix of calls, nothing is lost or duplicated, the bounds hold, and no"
          + " thread waits needlessly";
  private static final long FIRST_SEED = 1;
  private static final Duration TIME_TO_SHRINK = Duration.ofMinutes(1);

  private final Duration budget;
  private final Duration timeout;
  private @Nullable Long seed;

  /** With a seed, runs that one program over and over, since it may fail only now and then. */
  public ProgramRunner(Duration budget, Duration timeout, @Nullable Long seed) {
    this.budget = budget;
    this.timeout = timeout;
    this.seed = seed;
  }

  /** The seed that was given, or else that of the program that failed. */
  public @Nullable Long seed() {
    return seed;
  }

  public CheckFinding run(Candidate candidate) throws InterruptedException {
    Optional<CheckFinding> lacking =
        CheckFinding.ifLacking(NAME, RULE, candidate.programsNeed(), candidate);
    if (lacking.isPresent()) {
      return lacking.get();
    }
    Optional<Counterexample> found;
    try {
      found =
          new BackgroundCall<>(() -> search(candidate))
              .result("the search ends", budget.plus(TIME_TO_SHRINK));
    } catch (AssertionError e) {
      return CheckFinding.unfinished(NAME, RULE, String.valueOf(e.getMessage()));
    }
    if (found.isEmpty()) {
      return new CheckFinding(
          NAME, Verdict.PASS, RULE, "searched for " + budget.toSeconds() + " s");
    }
    seed = found.get().seed();
    return new CheckFinding(NAME, Verdict.VIOLATION, RULE, found.get().toString());
  }

  private Optional<Counterexample> search(Candidate candidate) {
    CounterexampleSearch search = new CounterexampleSearch(candidate.programs(), timeout);
    if (seed == null) {
      return search.from(FIRST_SEED, budget);
    }
    long start = System.nanoTime();
    Optional<Counterexample> found;
    do {
      found = search.from(seed, Duration.ZERO);
    } while (found.isEmpty() && System.nanoTime() - start < budget.toNanos());
    return found;
  }
}
