package dev.poolbench.stress.run;

import static java.util.Objects.requireNonNull;

import dev.poolbench.contenders.Queues;
import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.stress.program.ProgramGenerator;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.contract.BackgroundCall;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.queue.ItemQueueFactory;
import dev.poolbench.testkit.contract.queue.QueueTrial;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A queue under examination. */
public record QueueCandidate(
    String name, ItemQueueFactory type, Set<QueueFeature> features, ClassOrigin origin)
    implements Candidate {
  /** Loads the class, and tries a queue to learn its features. */
  public static QueueCandidate named(String name, Duration timeout) throws InterruptedException {
    QueueFactory factory = Queues.ofClass(name);
    if (!factory.holdsTasks()) {
      throw new IllegalArgumentException(
          name + " makes queues that hold nothing, so the contract does not apply to them");
    }
    ItemQueueFactory type = new ItemQueueFactory(factory::create);
    Set<QueueFeature> features = EnumSet.noneOf(QueueFeature.class);
    Object sample = sampleOf(name, type, timeout);
    if (sample instanceof ResizableQueue) {
      features.add(QueueFeature.SET_CAPACITY);
    }
    try {
      if (new BackgroundCall<>(() -> type.boundFor(1)).result("", timeout).orElse(0) > 0) {
        features.add(QueueFeature.BOUND);
      }
    } catch (AssertionError offerThrewOrHung) {
      // capacity_isTheBound does the same, and reports it.
    }
    return new QueueCandidate(name, type, features, ClassOrigin.of(name, sample));
  }

  private static Object sampleOf(String name, ItemQueueFactory type, Duration timeout)
      throws InterruptedException {
    try {
      return new BackgroundCall<>(() -> requireNonNull(type.create(1), "create returned null"))
          .result("its constructor returns", timeout);
    } catch (AssertionError e) {
      throw new IllegalArgumentException(name + " cannot be constructed: " + e.getMessage(), e);
    }
  }

  @Override
  public Map<String, String> environment() {
    return Map.of(QueueUnderTest.VARIABLE, name);
  }

  @Override
  public List<Race> races() {
    return Race.all().stream().filter(race -> !race.isOnPool()).toList();
  }

  @Override
  public List<Scenario> scenarios() {
    return QueueTrial.scenarios();
  }

  @Override
  public boolean mustKeep(Scenario scenario) {
    Object queue = type.create(1);
    return Stream.of(scenario.rule().brokenInJdkBy()).noneMatch(known -> known.isInstance(queue));
  }

  @Override
  public List<TrialSetup> setups(Scenario scenario, Duration timeout) {
    return List.of(new TrialSetup("", () -> new QueueTrial(type, timeout)));
  }

  @Override
  public Set<QueueFeature> programsNeed() {
    return Set.of();
  }

  @Override
  public ProgramGenerator<?> programs() {
    return ProgramGenerator.forQueue(type::create);
  }
}
