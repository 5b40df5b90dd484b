package dev.poolbench.testkit.contract;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a static method that takes a {@link Trial}, and throws if the rule is broken. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Rule {
  /** The rule in plain words. */
  String value();

  /** The queues to try a pool with. */
  QueueRequirement queues() default QueueRequirement.HOLDING;

  /** What the JDK's pool does with the rule. */
  InJdk inJdk() default InJdk.KEPT;

  /** The JDK's queues that are known to break it. For them and their subclasses it is a note. */
  Class<?>[] brokenInJdkBy() default {};
}
