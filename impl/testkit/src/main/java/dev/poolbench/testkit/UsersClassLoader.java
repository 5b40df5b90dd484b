package dev.poolbench.testkit;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/**
 * Loads a user's classes as their own program would: from the JDK, and then from their class path.
 * There are two exceptions.
 *
 * <ol>
 *   <li>The types through which they talk to us are always ours, or their {@link PoolFactory} would
 *       not be one.
 *   <li>A class that their path lacks may be borrowed from the harness, since a factory is compiled
 *       against its jar.
 * </ol>
 *
 * Resources are never borrowed. Our service files name providers of our copies of an interface,
 * which would break the {@code ServiceLoader} of their copy.
 */
final class UsersClassLoader extends URLClassLoader {
  private static final ClassLoader HARNESS = UsersClassLoader.class.getClassLoader();
  private static final String PROJECT = "dev.poolbench.";
  private static final List<String> SHARED = List.of(PROJECT + "testkit.", PROJECT + "contenders.");

  static {
    registerAsParallelCapable();
  }

  private final boolean borrowsLibraries;

  UsersClassLoader(List<URL> path, boolean borrowsLibraries) {
    super(path.toArray(new URL[0]), getPlatformClassLoader());
    this.borrowsLibraries = borrowsLibraries;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean shared = SHARED.stream().anyMatch(name::startsWith);
    try {
      return shared ? HARNESS.loadClass(name) : super.findClass(name);
    } catch (ClassNotFoundException absent) {
      if (shared) {
        return super.findClass(name);
      }
      if (borrowsLibraries || name.startsWith(PROJECT)) {
        return HARNESS.loadClass(name);
      }
      throw absent;
    }
  }
}
