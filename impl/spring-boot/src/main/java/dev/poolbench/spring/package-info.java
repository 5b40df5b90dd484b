/**
 * Spring Boot auto-configuration. Its properties, beans and endpoint are the API, not its classes.
 */
@NullMarked
package dev.poolbench.spring;

import org.jspecify.annotations.NullMarked;
