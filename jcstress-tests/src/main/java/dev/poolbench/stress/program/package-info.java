/**
 * Generated concurrent programs, which try the mixes of operations that nobody chose. A {@code
 * Generator} draws a {@code Program} from a seed, a {@code Stage} plays it, and a {@code Search}
 * shrinks the first one that fails.
 */
@NullMarked
package dev.poolbench.stress.program;

import org.jspecify.annotations.NullMarked;
