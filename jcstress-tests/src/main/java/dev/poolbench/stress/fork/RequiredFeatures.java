package dev.poolbench.stress.fork;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.contract.QueueFeature;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an executor or a queue must support for a race to apply to it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RequiredFeatures {
  Feature[] value() default {};

  QueueFeature[] ofQueue() default {};
}
