/** Shared by the library's packages. Not exported, and not API. */
@NullMarked
package dev.poolbench.internal;

import org.jspecify.annotations.NullMarked;
