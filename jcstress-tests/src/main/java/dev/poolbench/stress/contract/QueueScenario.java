package dev.poolbench.stress.contract;

import dev.poolbench.stress.fork.QueueClass;
import dev.poolbench.stress.fork.QueueFeature;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One rule of a queue's contract, and the steps that test it. */
public record QueueScenario(Method steps) {
  public static List<QueueScenario> all() {
    return Stream.of(ContentRules.class, WaitingRules.class, ContentionRules.class)
        .flatMap(
            topic ->
                Stream.of(topic.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(QueueRule.class))
                    .sorted(Comparator.comparing(Method::getName)))
        .map(QueueScenario::new)
        .toList();
  }

  public String name() {
    return steps.getName();
  }

  public String rule() {
    return steps.getAnnotation(QueueRule.class).value();
  }

  public Set<QueueFeature> needs() {
    return Set.of(steps.getAnnotation(QueueRule.class).needs());
  }

  public boolean binds(QueueClass type) {
    Object queue = type.create(1);
    return Stream.of(steps.getAnnotation(QueueRule.class).brokenInJdkBy())
        .noneMatch(known -> known.isInstance(queue));
  }

  /** Throws {@link AssertionError} if the queue breaks the rule, or hangs. */
  public void run(QueueClass type, Duration patience) throws InterruptedException {
    try (QueueTrial trial = new QueueTrial(type, patience)) {
      new BackgroundCall<>(() -> steps.invoke(null, trial))
          .result("every call to the queue returns", patience.multipliedBy(3));
    }
  }
}
