package dev.poolbench.stress.contract;

import dev.poolbench.stress.fork.QueueFeature;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that takes a {@link QueueTrial} and throws if the queue breaks the rule.
 * Only the rules about order may count on an order, and only the one about capacity on an exact
 * bound, so that a queue is blamed once for each.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface QueueRule {
  /** The rule in plain words. */
  String value();

  QueueFeature[] needs() default {};

  /** The JDK's queues that are known to break it. For them and their subclasses it is a note. */
  Class<?>[] brokenInJdkBy() default {};
}
