/** Gives each cell its turns on the machine, in JVMs of its own. */
@NullMarked
package dev.poolbench.measure.engine;

import org.jspecify.annotations.NullMarked;
