/** Comparisons of rows, with one fork as one observation. */
@NullMarked
package dev.poolbench.stats;

import org.jspecify.annotations.NullMarked;
