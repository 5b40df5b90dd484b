package dev.poolbench.bench;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a per-iteration fixture that is cheap, and leaves the score the same however short the
 * iteration. The engine knows it by its simple name, so any project can declare its own.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface SafeInSlices {}
