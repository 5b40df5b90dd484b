/** Compares pools, queues and policies on a user's work. */
@NullMarked
package dev.poolbench.sizer.choose;

import org.jspecify.annotations.NullMarked;
