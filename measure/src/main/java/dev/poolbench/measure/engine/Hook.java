package dev.poolbench.measure.engine;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * What a fork needs in order to be conducted.
 *
 * @param classes a folder for the class path
 * @param scratch a folder for files that nobody will want after the run
 * @param timing the iterations that the result should show, each of which may be cut into slices
 */
public record Hook(Path classes, Path scratch, UnaryOperator<JmhFlags> flags, Timing timing) {}
