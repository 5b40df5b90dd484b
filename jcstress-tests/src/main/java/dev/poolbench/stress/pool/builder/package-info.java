/** Races on what only a pool from the builder promises. They run on the library's pools alone. */
@NullMarked
package dev.poolbench.stress.pool.builder;

import org.jspecify.annotations.NullMarked;
