/** How to describe an executor or a queue to the benchmarks and the checks. */
@NullMarked
package dev.poolbench.testkit;

import org.jspecify.annotations.NullMarked;
