/** Plans a run, interleaves its forks and saves what they measure. */
@NullMarked
package dev.poolbench.run;

import org.jspecify.annotations.NullMarked;
