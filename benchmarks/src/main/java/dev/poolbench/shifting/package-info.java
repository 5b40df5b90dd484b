/** Load that changes without warning, and the ways of sizing a pool that are tried on it. */
@NullMarked
package dev.poolbench.shifting;

import org.jspecify.annotations.NullMarked;
