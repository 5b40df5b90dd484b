/** The command line of jcstress.jar. */
@NullMarked
package dev.poolbench.stress.cli;

import org.jspecify.annotations.NullMarked;
