/**
 * The command line of {@code gate.jar}, and the plumbing that other commands share. It only parses
 * and wires.
 */
@NullMarked
package dev.poolbench.measure.cli;

import org.jspecify.annotations.NullMarked;
