/**
 * Lets JVMs take short turns, checks that the turns are fair, and joins the slices into iterations.
 */
@NullMarked
package dev.poolbench.measure.run.slices;

import org.jspecify.annotations.NullMarked;
