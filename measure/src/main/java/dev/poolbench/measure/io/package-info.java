/** Result files in, result files out. */
@NullMarked
package dev.poolbench.measure.io;

import org.jspecify.annotations.NullMarked;
