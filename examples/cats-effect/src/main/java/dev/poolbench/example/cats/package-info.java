/** Another project's pool as a contender. */
@NullMarked
package dev.poolbench.example.cats;

import org.jspecify.annotations.NullMarked;
