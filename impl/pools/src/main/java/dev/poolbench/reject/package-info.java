/** Rejection policies that leave no future hanging and lose no task silently. */
@NullMarked
package dev.poolbench.reject;

import org.jspecify.annotations.NullMarked;
