/** Sizing advice as text, JSON and a page. */
@NullMarked
package dev.poolbench.sizing.output;

import org.jspecify.annotations.NullMarked;
