/** What is measured, and what came of it. */
@NullMarked
package dev.poolbench.measure.model;

import org.jspecify.annotations.NullMarked;
