/** Watching a pool and changing it while it runs: snapshots, timings, JMX and alerts. */
@NullMarked
package dev.poolbench.monitor;

import org.jspecify.annotations.NullMarked;
