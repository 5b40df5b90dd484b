/** Ratios, verdicts and rankings, with one fork as one observation. */
@NullMarked
package dev.poolbench.measure.compare;

import org.jspecify.annotations.NullMarked;
