package dev.poolbench.testkit.contract;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.QueueType;
import dev.poolbench.testkit.Thrown;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** One rule of the contract, and the steps that test it. */
public final class Scenario {
  private static final List<Class<?>> TOPICS =
      List.of(
          AdmissionRules.class,
          RejectionRules.class,
          ShutdownRules.class,
          InterruptRules.class,
          WorkerRules.class,
          FailureRules.class,
          HookRules.class,
          ManagementRules.class);

  private final Method steps;
  private final Rule rule;

  private Scenario(Method steps) {
    this.steps = steps;
    this.rule = steps.getAnnotation(Rule.class);
  }

  public static List<Scenario> all() {
    return TOPICS.stream()
        .flatMap(
            topic ->
                Stream.of(topic.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Rule.class))
                    .sorted(Comparator.comparing(Method::getName)))
        .map(Scenario::new)
        .toList();
  }

  public String name() {
    return steps.getName();
  }

  public String rule() {
    return rule.value();
  }

  public InJdk inJdk() {
    return rule.inJdk();
  }

  public Set<Feature> needs() {
    return Set.of(rule.needs());
  }

  /** The queues to try a pool with. A pool that brings its own is tried once. */
  public List<QueueType> queuesFor(PoolFactory pool) {
    return pool.features().contains(Feature.QUEUE)
        ? Stream.of(QueueType.values()).filter(this::appliesTo).toList()
        : List.of(QueueType.LINKED);
  }

  /** Whether the rule means something for a pool that is given such a queue. */
  public boolean appliesTo(QueueFactory queue) {
    return rule.queues().include(queue);
  }

  /** Plays the scenario with one of {@link #queuesFor}. */
  public void run(PoolFactory pool, QueueType queue, Duration patience)
      throws InterruptedException {
    run(pool, (QueueFactory) queue, patience);
  }

  /**
   * Plays the scenario on a thread of its own, so that a pool that hangs cannot hang the caller.
   *
   * @param patience how long to wait for each thing that should happen
   * @throws AssertionError if the pool breaks the rule
   */
  public void run(PoolFactory pool, QueueFactory queue, Duration patience)
      throws InterruptedException {
    FutureTask<?> play =
        new FutureTask<>(
            () -> {
              try (Trial trial = new Trial(pool, queue, patience)) {
                return steps.invoke(null, trial);
              }
            });
    Thread player = new Thread(play, name());
    player.setDaemon(true);
    player.start();
    try {
      play.get(patience.multipliedBy(3).toNanos(), NANOSECONDS);
    } catch (TimeoutException e) {
      AssertionError hang = new AssertionError("a call to the executor did not return");
      hang.setStackTrace(player.getStackTrace());
      throw hang;
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      Throwable thrown = cause instanceof InvocationTargetException call ? call.getCause() : cause;
      throw Thrown.asBrokenRule(requireNonNullElse(thrown, e));
    }
  }
}
