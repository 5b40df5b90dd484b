/** Runs races and contract scenarios, and turns what happened into findings. */
@NullMarked
package dev.poolbench.stress.run;

import org.jspecify.annotations.NullMarked;
