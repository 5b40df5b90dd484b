package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.engine.Budget;
import dev.poolbench.measure.engine.Design;
import dev.poolbench.measure.engine.Engine;
import dev.poolbench.measure.engine.OtherJars;
import dev.poolbench.measure.engine.Outcome;
import dev.poolbench.measure.engine.Plan;
import dev.poolbench.measure.engine.Rounds;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Change;
import dev.poolbench.measure.stats.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures the two jars of a gate, for a fixed number of rounds or until each row is decided. */
final class JarGate {
  static final String BASE = "base";
  static final String CANDIDATE = "candidate";

  private static final int USUAL_ROUNDS = 15;
  private static final Duration USUAL_TIME_FOR_A_ROW = Duration.ofMinutes(1);

  private static final double GROSS = 1.5;

  final Cell base;
  final Cell candidate;

  private final ComparisonOptions comparing;
  private final Plan plan;
  private final Design design;
  private final OtherJars launcher;

  JarGate(
      List<Path> jars,
      List<String> jmhArguments,
      @Nullable Integer rounds,
      EngineOptions how,
      ComparisonOptions comparing,
      @Nullable Path out)
      throws IOException {
    this.comparing = comparing;
    base = Cell.wholeJar(BASE, jars.get(0));
    candidate = Cell.wholeJar(CANDIDATE, jars.get(1));
    Engine engine = requireNonNullElse(how.engine, Engine.SLICES);
    Budget budget = null;
    if (how.budget != null) {
      budget = Budget.of(how.budget, this::undecided);
    } else if (rounds == null && engine == Engine.SLICES) {
      // However slow a benchmark is, an undecided row gets the rounds that whole forks would give
      // it.
      budget = new Budget(USUAL_TIME_FOR_A_ROW::multipliedBy, USUAL_ROUNDS, this::undecided);
    }
    int most =
        requireNonNullElse(rounds, budget == null ? USUAL_ROUNDS : EngineOptions.MOST_ROUNDS);
    plan = new Plan(List.of(base, candidate), most, /* failFast= */ false);
    Reference reference = comparing.reference();
    design =
        Design.forJars(engine, budget, reference == null ? row -> row : reference::conditionsOf);
    launcher = new OtherJars(plan, jmhArguments, out);
  }

  Outcome run() throws IOException, InterruptedException {
    Outcome outcome = Rounds.run(plan, design, launcher, System.err);
    System.err.println("Results are in " + launcher.folder());
    return outcome;
  }

  Run results(Cell side) throws IOException {
    return launcher.results(side);
  }

  private List<Budget.Open> undecided() throws IOException {
    try {
      return comparing.compare(results(base), results(candidate), false).stream()
          .filter(Change::isUndecided)
          .map(change -> new Budget.Open(change.row().key(), change.looksWorseBy(GROSS)))
          .toList();
    } catch (BadInputException e) {
      // More rounds would not help, and the final comparison names the cause.
      return List.of();
    }
  }
}
