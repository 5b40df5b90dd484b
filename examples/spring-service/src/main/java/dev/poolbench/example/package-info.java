/** A small service that sends its mail on a pool. */
@NullMarked
package dev.poolbench.example;

import org.jspecify.annotations.NullMarked;
