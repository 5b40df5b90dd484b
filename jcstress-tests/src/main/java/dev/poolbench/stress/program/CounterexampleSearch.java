package dev.poolbench.stress.program;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs the programs of consecutive seeds until one fails, and shrinks that one. */
public final class CounterexampleSearch {
  /** A rare failure needs many tries to come back, in a smaller program as in the first. */
  private static final Duration SHRINK_TIMEOUT = Duration.ofSeconds(3);

  private record Failure(Program<?> program, String symptom) {}

  private final ProgramGenerator<?> generator;
  private final ProgramScheduler scheduler;
  private long programsRun;

  /** A search on real threads, where something that must happen may take up to the timeout. */
  public CounterexampleSearch(ProgramGenerator<?> generator, Duration timeout) {
    this(generator, new SystemScheduler(timeout));
  }

  CounterexampleSearch(ProgramGenerator<?> generator, ProgramScheduler scheduler) {
    this.generator = generator;
    this.scheduler = scheduler;
  }

  /** Runs at least one program, and starts none once the budget is spent. */
  public Optional<Counterexample> from(long firstSeed, Duration budget) {
    long start = System.nanoTime();
    long seed = firstSeed;
    do {
      Program<?> program = generator.draw(seed);
      programsRun++;
      Optional<String> symptom = scheduler.run(program);
      if (symptom.isPresent()) {
        Failure smallest = shrink(new Failure(program, symptom.get()));
        return Optional.of(
            new Counterexample(seed, smallest.symptom(), smallest.program().toString()));
      }
      seed++;
    } while (System.nanoTime() - start < budget.toNanos());
    return Optional.empty();
  }

  long programsRun() {
    return programsRun;
  }

  private Failure shrink(Failure failure) {
    List<? extends Program<?>> candidates = failure.program().smaller();
    long start = System.nanoTime();
    do {
      for (Program<?> candidate : candidates) {
        Optional<String> symptom = scheduler.forShrinking().run(candidate);
        if (symptom.isPresent()) {
          return shrink(new Failure(candidate, symptom.get()));
        }
      }
    } while (!candidates.isEmpty() && System.nanoTime() - start < SHRINK_TIMEOUT.toNanos());
    return failure;
  }
}
