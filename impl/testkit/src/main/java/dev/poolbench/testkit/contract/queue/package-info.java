/**
 * The contract of a {@code BlockingQueue}. Only the rules about order may count on an order, and
 * only the one about capacity on an exact bound, so that a queue is blamed once for each.
 */
@NullMarked
package dev.poolbench.testkit.contract.queue;

import org.jspecify.annotations.NullMarked;
