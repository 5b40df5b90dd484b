/** Records how long tasks wait and run. Not exported, and not API. */
@NullMarked
package dev.poolbench.pool.timing;

import org.jspecify.annotations.NullMarked;
