package dev.poolbench.stress.run;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.stress.fork.Subject;
import dev.poolbench.stress.program.Counterexample;
import dev.poolbench.stress.program.Programs;
import dev.poolbench.stress.run.ContractRule.Play;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An executor under examination. */
public record PoolCandidate(String name, PoolFactory factory, Origin origin) implements Candidate {
  @Override
  public Set<Feature> features() {
    return factory.features();
  }

  @Override
  public Map<String, String> environment() {
    return Map.of(Subject.VARIABLE, name);
  }

  @Override
  public List<Race> races() {
    boolean hasBuilder = BuiltInPool.ours().contains(factory);
    return Race.all().stream()
        .filter(race -> race.isOnPool() && (hasBuilder || !race.isOnBuilder()))
        .toList();
  }

  @Override
  public List<ContractRule> contract(Duration patience) {
    return Scenario.all().stream()
        .map(
            scenario ->
                new ContractRule(
                    scenario.name(),
                    scenario.rule(),
                    scenario.needs(),
                    scenario.inJdk() == InJdk.KEPT || features().contains(Feature.STRICT),
                    plays(scenario, patience)))
        .toList();
  }

  @Override
  public Set<Feature> programsNeed() {
    return Set.of(Feature.MANAGEMENT, Feature.QUEUE, Feature.THREAD_FACTORY);
  }

  @Override
  public Optional<Counterexample> searchPrograms(
      long firstSeed, Duration budget, Duration patience) {
    return Programs.searchPool(factory, firstSeed, budget, patience);
  }

  private List<Play> plays(Scenario scenario, Duration patience) {
    if (!features().contains(Feature.QUEUE)) {
      return List.of(new Play("", () -> scenario.run(factory, BuiltInQueue.LINKED, patience)));
    }
    return Stream.of(BuiltInQueue.values())
        .filter(scenario::appliesTo)
        .map(
            queue ->
                new Play(
                    ", first with the " + queue.label() + " queue",
                    () -> scenario.run(factory, Queues.forPool(factory, queue), patience)))
        .toList();
  }
}
