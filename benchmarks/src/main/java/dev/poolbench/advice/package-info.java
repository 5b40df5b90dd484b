/** What is known about pools, for ranking and showing their results. */
@NullMarked
package dev.poolbench.advice;

import org.jspecify.annotations.NullMarked;
