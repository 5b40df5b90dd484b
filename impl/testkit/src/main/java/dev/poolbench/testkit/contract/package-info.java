/** The rules that every pool must keep, as scenarios. Internal to the harnesses; not API. */
@NullMarked
package dev.poolbench.testkit.contract;

import org.jspecify.annotations.NullMarked;
