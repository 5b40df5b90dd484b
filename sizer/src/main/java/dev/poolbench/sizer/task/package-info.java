/** Runs a user's own tasks, and finds where more workers stop helping them. */
@NullMarked
package dev.poolbench.sizer.task;

import org.jspecify.annotations.NullMarked;
