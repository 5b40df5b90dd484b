/** Turns a command line into the rows that are worth measuring. */
@NullMarked
package dev.poolbench.suite;

import org.jspecify.annotations.NullMarked;
