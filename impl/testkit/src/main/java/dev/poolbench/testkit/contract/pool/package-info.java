/** The contract of an executor. */
@NullMarked
package dev.poolbench.testkit.contract.pool;

import org.jspecify.annotations.NullMarked;
