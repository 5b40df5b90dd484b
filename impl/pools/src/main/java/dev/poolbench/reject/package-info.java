/** Rejection policies that end the futures of dropped tasks, and lose no task silently. */
@NullMarked
package dev.poolbench.reject;

import org.jspecify.annotations.NullMarked;
