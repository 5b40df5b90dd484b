/** Three interchangeable subclasses of {@code ThreadPoolExecutor}, on one engine. */
@NullMarked
package dev.poolbench.pool;

import org.jspecify.annotations.NullMarked;
