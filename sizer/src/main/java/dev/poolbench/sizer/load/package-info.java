/** An open-loop load generator: tasks arrive on schedule, however the pool is doing. */
@NullMarked
package dev.poolbench.sizer.load;

import org.jspecify.annotations.NullMarked;
