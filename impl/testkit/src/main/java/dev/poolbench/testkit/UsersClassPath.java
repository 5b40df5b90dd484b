package dev.poolbench.testkit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The {@code --class-path} of this JVM, from which every class that a user names is loaded. It is
 * never on the JVM's own class path, so it and the harness can hold different versions of anything.
 * A child JVM gets it through {@link #jvmFlags}.
 */
public final class UsersClassPath {
  private static final String PROPERTY = "poolbench.classPath";

  private static String path = "";
  private static volatile @Nullable ClassLoader loader;

  static {
    use(System.getProperty(PROPERTY));
  }

  private UsersClassPath() {}

  /** Code that may throw one kind of checked exception. */
  public interface Call<T, X extends Exception> {
    T call() throws X;
  }

  /**
   * Sets the class path. What it lacks is borrowed from the harness.
   *
   * @param classPath folders and jars, separated as on Java's command line, where {@code lib/*} is
   *     every jar in {@code lib}; or null for none
   * @throws IllegalArgumentException with a line for the user, if an entry cannot be read
   */
  public static void use(@Nullable String classPath) {
    set(classPath, /* borrowsLibraries= */ true);
  }

  /**
   * As {@link #use}, but no other project's class is borrowed, since a service's code may act on
   * the libraries that it finds. This JVM must run that code itself.
   */
  public static void useAlone(@Nullable String classPath) {
    set(classPath, /* borrowsLibraries= */ false);
  }

  private static synchronized void set(@Nullable String classPath, boolean borrowsLibraries) {
    List<String> entries =
        classPath == null ? List.of() : List.of(classPath.split(File.pathSeparator, -1));
    List<URL> urls = new ArrayList<>();
    try {
      for (String entry : entries) {
        for (Path file : expand(entry)) {
          urls.add(file.toUri().toURL());
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("--class-path: " + e, e);
    }
    // A child may have another working directory. Wildcards stay, to keep its command line short.
    path =
        entries.stream()
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    loader =
        classPath == null && borrowsLibraries ? null : new UsersClassLoader(urls, borrowsLibraries);
  }

  private static List<Path> expand(String entry) throws IOException {
    boolean wildcard = new File(entry).getName().equals("*");
    Path file = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
    if (!Files.exists(file)) {
      throw new IllegalArgumentException("--class-path: " + file + " does not exist");
    }
    if (wildcard) {
      try (Stream<Path> files = Files.list(file)) {
        return files
            .filter(each -> each.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
            .sorted()
            .toList();
      }
    }
    if (!Files.isDirectory(file)) {
      try {
        // A class loader would skip it without a word, and a bundled class would be tested.
        new ZipFile(file.toFile()).close();
      } catch (ZipException e) {
        throw new IllegalArgumentException("--class-path: " + file + " is not a jar", e);
      }
    }
    return List.of(file);
  }

  /** The flags that give a child JVM this class path. */
  public static synchronized List<String> jvmFlags() {
    return path.isEmpty() ? List.of() : List.of("-D" + PROPERTY + "=" + path);
  }

  /** Its class loader, or without a class path the thread's context class loader. */
  public static ClassLoader loader() {
    return requireNonNullElse(loader, Thread.currentThread().getContextClassLoader());
  }

  /**
   * The context class loader for threads that call a pool or a queue. Built-in ones keep the
   * harness's, so that they find none of the user's services.
   *
   * @param names of the pool and the queue: labels of built-in ones, or classes
   */
  public static ClassLoader contextFor(List<String> names) {
    return names.stream().anyMatch(UsersClassPath::has)
        ? loader()
        : Thread.currentThread().getContextClassLoader();
  }

  /** Whether a class can be had without borrowing it. */
  public static boolean has(String className) {
    return loader().getResource(className.replace('.', '/') + ".class") != null;
  }

  /** Makes a call with a context class loader, which the threads that it starts inherit. */
  public static <T, X extends Exception> T within(ClassLoader context, Call<T, X> call) throws X {
    Thread self = Thread.currentThread();
    ClassLoader before = self.getContextClassLoader();
    self.setContextClassLoader(context);
    try {
      return call.call();
    } finally {
      self.setContextClassLoader(before);
    }
  }

  /** Loads a class and runs its static initialiser. */
  public static Class<?> load(String name) throws ClassNotFoundException {
    ClassLoader users = loader();
    return within(users, () -> Class.forName(name, true, users));
  }

  /**
   * Makes a user's factory through its constructor without arguments.
   *
   * @param probe calls the factory once, so that a failure is bad input now and not a crash later
   * @throws IllegalArgumentException with a line for the user, if either fails
   */
  public static <T> T newFactory(Class<? extends T> type, Function<T, ?> probe) {
    try {
      return within(
          loader(),
          () -> {
            T factory = type.getConstructor().newInstance();
            var unused = probe.apply(factory);
            return factory;
          });
    } catch (InvocationTargetException | RuntimeException e) {
      throw new IllegalArgumentException(
          type.getName() + " cannot be used: " + Thrown.describe(e), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          type.getName()
              + " must be a public, concrete class with a public constructor without arguments",
          e);
    }
  }

  /** Says which jar or folder a class came from, as in {@code com.example.Pool is from /a.jar}. */
  public static String origin(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source == null || !source.getLocation().getProtocol().equals("file")) {
      return type.getName() + " is from the JDK";
    }
    Path file = Path.of(URI.create(source.getLocation().toString())).normalize();
    boolean bundled = type.getClassLoader() == UsersClassPath.class.getClassLoader();
    return type.getName() + " is from " + file + (bundled ? ", our own copy" : "");
  }
}
