/** The contenders: pools, queues and rejection policies, and how to add an executor of your own. */
@NullMarked
package dev.poolbench.testkit;

import org.jspecify.annotations.NullMarked;
