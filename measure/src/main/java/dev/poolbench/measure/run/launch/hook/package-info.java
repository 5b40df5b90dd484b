/**
 * Profilers that run inside other people's JMH jars, where only Java and JMH are at hand. They are
 * copied there file by file, so none has a nested class. A jar may hold its own copy from another
 * release, and that copy wins: so what a hook says may change only together with its name.
 */
@NullMarked
package dev.poolbench.measure.run.launch.hook;

import org.jspecify.annotations.NullMarked;
