/** The JMH benchmarks, and the combinations of parameters that mean something. */
@NullMarked
package dev.poolbench.bench;

import org.jspecify.annotations.NullMarked;
