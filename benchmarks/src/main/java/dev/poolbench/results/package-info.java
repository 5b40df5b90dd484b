/** Result files, read into rows. */
@NullMarked
package dev.poolbench.results;

import org.jspecify.annotations.NullMarked;
