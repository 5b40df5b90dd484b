/**
 * What a gate on two jars does beside taking scores: it builds the jars, finds the rows whose code
 * did not change, checks a failing row in whole forks, and says why a row is slower. It gives no
 * verdict from statistics itself.
 */
@NullMarked
package dev.poolbench.measure.gate;

import org.jspecify.annotations.NullMarked;
