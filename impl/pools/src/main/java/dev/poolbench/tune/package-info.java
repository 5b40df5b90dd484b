/** A pool that finds its own size. All of this uses only the pool's public API. */
@NullMarked
package dev.poolbench.tune;

import org.jspecify.annotations.NullMarked;
