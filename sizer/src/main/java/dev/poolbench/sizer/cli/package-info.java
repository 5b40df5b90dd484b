/** The {@code size} command. It only parses flags and wires the other packages together. */
@NullMarked
package dev.poolbench.sizer.cli;

import org.jspecify.annotations.NullMarked;
