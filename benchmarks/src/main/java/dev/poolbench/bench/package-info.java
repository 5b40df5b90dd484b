/** The JMH benchmarks. */
@NullMarked
package dev.poolbench.bench;

import org.jspecify.annotations.NullMarked;
