package dev.poolbench.stress.program;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Plays the programs of consecutive seeds until one fails, and shrinks that one. */
final class Search {
  /** A rare failure needs many tries to come back, in a smaller program as in the first. */
  private static final Duration FRUITLESS_SHRINKING = Duration.ofSeconds(3);

  private record Failure(Program<?> program, String symptom) {}

  private final Generator<?> generator;
  private final Stage stage;
  private long played;

  Search(Generator<?> generator, Stage stage) {
    this.generator = generator;
    this.stage = stage;
  }

  /** Plays at least one program, and starts none once the budget is spent. */
  Optional<Counterexample> from(long firstSeed, Duration budget) {
    long start = System.nanoTime();
    long seed = firstSeed;
    do {
      Program<?> program = generator.draw(seed);
      played++;
      Optional<String> symptom = stage.play(program);
      if (symptom.isPresent()) {
        Failure smallest = shrink(new Failure(program, symptom.get()));
        return Optional.of(
            new Counterexample(seed, smallest.symptom(), smallest.program().toString()));
      }
      seed++;
    } while (System.nanoTime() - start < budget.toNanos());
    return Optional.empty();
  }

  long played() {
    return played;
  }

  private Failure shrink(Failure failure) {
    List<? extends Program<?>> candidates = failure.program().smaller();
    long start = System.nanoTime();
    do {
      for (Program<?> candidate : candidates) {
        Optional<String> symptom = stage.hurried().play(candidate);
        if (symptom.isPresent()) {
          return shrink(new Failure(candidate, symptom.get()));
        }
      }
    } while (!candidates.isEmpty() && System.nanoTime() - start < FRUITLESS_SHRINKING.toNanos());
    return failure;
  }
}
