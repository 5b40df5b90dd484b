package dev.poolbench.testkit;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;

/** Finds the factory that a value of the {@code pool} parameter names. */
public final class Pools {
  private Pools() {}

  /**
   * Makes pools of a class that has the JDK pool's seven-argument constructor and supports every
   * {@link Feature} of that pool. To call hooks, the class is extended, so it must be visible to
   * this one's class loader.
   */
  public static PoolFactory dropIn(Class<? extends ThreadPoolExecutor> type) {
    try {
      return new DropInFactory(type);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          type.getName() + " needs the public constructor " + e.getMessage(), e);
    }
  }

  /**
   * Looks up a {@link PoolType} or a class, as {@link #named(String, Class)} does.
   *
   * @deprecated use {@code dev.poolbench.contenders.BuiltInPool.named}, which knows every pool
   */
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // Its body is not what a caller should move to.
  public static PoolFactory named(String name) {
    return named(name, PoolType.class);
  }

  /**
   * Looks up a pool in a list, or a class that the thread's context class loader can find: a {@link
   * PoolFactory}, or an {@code ExecutorService} with the JDK pool's seven-argument constructor.
   *
   * @throws IllegalArgumentException with a line for the user, if the name is none of those
   */
  public static <E extends Enum<E> & Labelled & PoolFactory> PoolFactory named(
      String name, Class<E> list) {
    Optional<E> builtIn = Labelled.find(list, name);
    if (builtIn.isPresent()) {
      return builtIn.get();
    }
    try {
      Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
      if (PoolFactory.class.isAssignableFrom(type)) {
        return type.asSubclass(PoolFactory.class).getConstructor().newInstance();
      }
      if (ExecutorService.class.isAssignableFrom(type)) {
        return new ConstructorFactory(type.asSubclass(ExecutorService.class));
      }
      throw new IllegalArgumentException(name + " is neither a PoolFactory nor an ExecutorService");
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "'%s' is not one of %s, nor a class on --class-path"
              .formatted(name, String.join(", ", Labelled.labels(list))),
          e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          name + " needs the public constructor " + e.getMessage(), e);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new IllegalArgumentException(
          name + " cannot be loaded: " + Objects.requireNonNullElse(e.getCause(), e), e);
    }
  }

  /**
   * Makes a user's classes visible to {@link #named} on this thread, and to the JVMs that JMH and
   * jcstress fork.
   *
   * @param classPath folders and jars, separated as on Java's command line; {@code lib/*} is every
   *     jar in {@code lib}
   * @throws IllegalArgumentException if an entry does not exist
   */
  public static void addToClassPath(String classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    StringJoiner forForks = new StringJoiner(File.pathSeparator);
    forForks.add(System.getProperty("java.class.path"));
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      for (Path path : expand(entry)) {
        urls.add(path.toUri().toURL());
        forForks.add(path.toAbsolutePath().toString());
      }
    }
    System.setProperty("java.class.path", forForks.toString());
    Thread self = Thread.currentThread();
    self.setContextClassLoader(
        new URLClassLoader(urls.toArray(new URL[0]), self.getContextClassLoader()));
  }

  private static List<Path> expand(String entry) throws IOException {
    boolean wildcard = entry.endsWith("*");
    Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
    if (!Files.exists(path)) {
      throw new IllegalArgumentException("--class-path: " + path + " does not exist");
    }
    if (!wildcard) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
