package dev.poolbench.testkit.contract;

import static java.util.stream.Collectors.toSet;

import dev.poolbench.testkit.QueueFactory;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One rule of a contract, and the steps that test it. */
public record Scenario(Method steps) {
  /** The scenarios that these classes declare, by class and then by name. */
  public static List<Scenario> declaredIn(Class<?>... topics) {
    return Stream.of(topics)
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

  public Rule rule() {
    return steps.getAnnotation(Rule.class);
  }

  /** The features without which the rule does not apply. */
  public Set<Enum<?>> needs() {
    return needsOf(steps);
  }

  /** The {@link RequiredFeatures} of a rule's method or a race's class. */
  public static Set<Enum<?>> needsOf(AnnotatedElement test) {
    return Stream.of(test.getAnnotationsByType(RequiredFeatures.class))
        .flatMap(
            needs -> Stream.<Enum<?>>concat(Stream.of(needs.value()), Stream.of(needs.ofQueue())))
        .collect(toSet());
  }

  /** Whether the rule means something for a pool that is given such a queue. */
  public boolean appliesTo(QueueFactory queue) {
    return rule().queues().include(queue);
  }

  /**
   * Runs the steps on a thread of their own, so that code which hangs cannot hang the caller.
   *
   * @throws AssertionError if the rule is broken
   */
  public void run(Trial trial) throws InterruptedException {
    steps.setAccessible(true);
    BackgroundCall<?> call =
        new BackgroundCall<>(
            () -> {
              try (trial) {
                return steps.invoke(null, trial);
              }
            });
    try {
      call.resultOrFail(
          "a call to the " + trial.tested + " did not return", trial.timeout.multipliedBy(3));
    } finally {
      trial.interruptCalls();
    }
  }
}
