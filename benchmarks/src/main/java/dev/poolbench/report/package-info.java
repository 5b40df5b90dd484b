/** Comparisons, laid out for people and programs. */
@NullMarked
package dev.poolbench.report;

import org.jspecify.annotations.NullMarked;
