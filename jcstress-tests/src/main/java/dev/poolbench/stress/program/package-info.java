/**
 * Generated concurrent programs, which try the mixes of operations that nobody chose. A {@code
 * ProgramGenerator} draws a {@code Program} from a seed, a {@code ProgramScheduler} runs it on a
 * {@code Fixture}, and a {@code CounterexampleSearch} shrinks the first one that fails.
 */
@NullMarked
package dev.poolbench.stress.program;

import org.jspecify.annotations.NullMarked;
