/** The lists of pools, queues and rejection policies, and the adapters of other projects' pools. */
@NullMarked
package dev.poolbench.contenders;

import org.jspecify.annotations.NullMarked;
