package dev.poolbench.stress.run;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.program.ProgramGenerator;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.pool.PoolTrial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An executor under examination. */
public record PoolCandidate(String name, PoolFactory factory, ClassOrigin origin)
    implements Candidate {
  @Override
  public Set<Feature> features() {
    return factory.features();
  }

  @Override
  public Map<String, String> environment() {
    return Map.of(PoolUnderTest.VARIABLE, name);
  }

  @Override
  public List<Race> races() {
    boolean hasBuilder = BuiltInPool.ours().contains(factory);
    return Race.all().stream()
        .filter(race -> race.isOnPool() && (hasBuilder || !race.isOnBuilder()))
        .toList();
  }

  @Override
  public List<Scenario> scenarios() {
    return PoolTrial.scenarios();
  }

  @Override
  public boolean mustKeep(Scenario scenario) {
    return scenario.rule().inJdk() == InJdk.KEPT || features().contains(Feature.STRICT);
  }

  @Override
  public Set<Feature> programsNeed() {
    return Set.of(Feature.MANAGEMENT, Feature.QUEUE, Feature.THREAD_FACTORY);
  }

  @Override
  public ProgramGenerator<?> programs() {
    return ProgramGenerator.forPool(factory);
  }

  @Override
  public List<TrialSetup> setups(Scenario scenario, Duration timeout) {
    if (!features().contains(Feature.QUEUE)) {
      return List.of(
          new TrialSetup("", () -> new PoolTrial(factory, BuiltInQueue.LINKED, timeout)));
    }
    return Stream.of(BuiltInQueue.values())
        .filter(scenario::appliesTo)
        .map(
            queue ->
                new TrialSetup(
                    ", first with queue=" + queue.label(),
                    () -> new PoolTrial(factory, Queues.forPool(factory, queue), timeout)))
        .toList();
  }
}
