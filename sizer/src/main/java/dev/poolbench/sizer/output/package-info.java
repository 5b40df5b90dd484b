/** Sizing advice as text, JSON and a page. */
@NullMarked
package dev.poolbench.sizer.output;

import org.jspecify.annotations.NullMarked;
