package dev.poolbench.testkit.contract;

import dev.poolbench.testkit.Feature;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a static method that takes a {@link Trial} and throws if the pool breaks the rule. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Rule {
  /** The rule in plain words. */
  String value();

  Feature[] needs() default {};

  QueueKind queues() default QueueKind.HOLDING;

  InJdk inJdk() default InJdk.KEPT;
}
