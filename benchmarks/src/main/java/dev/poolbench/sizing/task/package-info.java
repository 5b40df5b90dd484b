/** Runs a user's own tasks, and finds where more workers stop helping them. */
@NullMarked
package dev.poolbench.sizing.task;

import org.jspecify.annotations.NullMarked;
