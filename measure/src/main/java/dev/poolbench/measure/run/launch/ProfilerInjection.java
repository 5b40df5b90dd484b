package dev.poolbench.measure.run.launch;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * How to put one of our profilers into a fork.
 *
 * @param classes a folder for the class path, which holds the profiler
 * @param scratch a folder for files that nobody will want after the run
 * @param flags turns the user's flags into those of the fork
 * @param takesTurns whether other forks run at the same time
 */
public record ProfilerInjection(
    Path classes, Path scratch, UnaryOperator<JmhFlags> flags, boolean takesTurns) {}
