/**
 * The harness that tests a contract, one rule at a time. A {@code Scenario} is a method with a
 * {@code Rule}, and each run of it gets a new {@code Trial}. Internal to the tools; not API.
 */
@NullMarked
package dev.poolbench.testkit.contract;

import org.jspecify.annotations.NullMarked;
