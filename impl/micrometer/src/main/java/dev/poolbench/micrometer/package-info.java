/** Pools in Micrometer: their meters, and context that follows their tasks. */
@NullMarked
package dev.poolbench.micrometer;

import org.jspecify.annotations.NullMarked;
