/** Comparisons, laid out for people and programs. */
@NullMarked
package dev.poolbench.measure.report;

import org.jspecify.annotations.NullMarked;
