package dev.poolbench.testkit.contract;

import dev.poolbench.testkit.Feature;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an executor or a queue must support for a rule or a race to apply to it. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface RequiredFeatures {
  Feature[] value() default {};

  QueueFeature[] ofQueue() default {};
}
