package dev.poolbench.stress.run;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.stress.contract.BackgroundCall;
import dev.poolbench.stress.contract.QueueScenario;
import dev.poolbench.stress.fork.QueueClass;
import dev.poolbench.stress.fork.QueueFeature;
import dev.poolbench.stress.fork.QueueSubject;
import dev.poolbench.stress.program.Counterexample;
import dev.poolbench.stress.program.Programs;
import dev.poolbench.stress.run.ContractRule.Play;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A queue under examination. */
public record QueueCandidate(
    String name, QueueClass type, Set<QueueFeature> features, Origin origin) implements Candidate {
  /** Loads the class, and tries a queue to learn its features. */
  public static QueueCandidate named(String name, Duration patience) throws InterruptedException {
    QueueClass type = QueueClass.named(name);
    Set<QueueFeature> features = EnumSet.noneOf(QueueFeature.class);
    Object sample = sampleOf(name, type, patience);
    if (sample instanceof ResizableQueue) {
      features.add(QueueFeature.SET_CAPACITY);
    }
    try {
      if (new BackgroundCall<>(() -> type.boundFor(1)).result("", patience).orElse(0) > 0) {
        features.add(QueueFeature.BOUND);
      }
    } catch (AssertionError offerThrewOrHung) {
      // capacity_isTheBound does the same, and reports it.
    }
    return new QueueCandidate(name, type, features, Origin.of(name, sample));
  }

  private static Object sampleOf(String name, QueueClass type, Duration patience)
      throws InterruptedException {
    try {
      return new BackgroundCall<>(() -> requireNonNull(type.create(1), "create returned null"))
          .result("its constructor returns", patience);
    } catch (AssertionError e) {
      throw new IllegalArgumentException(name + " cannot be constructed: " + e.getMessage(), e);
    }
  }

  @Override
  public Map<String, String> environment() {
    return Map.of(QueueSubject.VARIABLE, name);
  }

  @Override
  public List<Race> races() {
    return Race.all().stream().filter(race -> !race.isOnPool()).toList();
  }

  @Override
  public List<ContractRule> contract(Duration patience) {
    return QueueScenario.all().stream()
        .map(
            scenario ->
                new ContractRule(
                    scenario.name(),
                    scenario.rule(),
                    scenario.needs(),
                    scenario.binds(type),
                    List.of(new Play("", () -> scenario.run(type, patience)))))
        .toList();
  }

  @Override
  public Set<QueueFeature> programsNeed() {
    return Set.of();
  }

  @Override
  public Optional<Counterexample> searchPrograms(
      long firstSeed, Duration budget, Duration patience) {
    return Programs.searchQueue(type::create, firstSeed, budget, patience);
  }
}
