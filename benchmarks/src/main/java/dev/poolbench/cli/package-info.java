/** The command line, which only parses and wires. */
@NullMarked
package dev.poolbench.cli;

import org.jspecify.annotations.NullMarked;
