/** What every race needs inside the JVM that jcstress forks for it. */
@NullMarked
package dev.poolbench.stress.fork;

import org.jspecify.annotations.NullMarked;
