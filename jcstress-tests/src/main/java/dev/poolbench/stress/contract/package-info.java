/** The contract of a {@code BlockingQueue}, as rules that can each be kept or broken alone. */
@NullMarked
package dev.poolbench.stress.contract;

import org.jspecify.annotations.NullMarked;
