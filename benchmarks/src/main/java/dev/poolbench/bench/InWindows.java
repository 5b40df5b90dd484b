package dev.poolbench.bench;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a benchmark whose iterations cannot be cut into slices, but leave nothing behind when they
 * end. Its JVMs then take turns of one whole iteration. The annotation is found by its simple name.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Inherited
public @interface InWindows {}
