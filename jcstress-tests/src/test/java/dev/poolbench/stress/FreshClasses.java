package dev.poolbench.stress;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.stress.program.ProgramGenerator;
import dev.poolbench.testkit.PoolFactory;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Loads the project's classes afresh, so that a broken one can stand in for the real one. */
final class FreshClasses extends URLClassLoader {
  private FreshClasses(URL[] path) {
    super(path, FreshClasses.class.getClassLoader());
  }

  static URLClassLoader preferring(Path folder) throws MalformedURLException {
    Stream<URL> project =
        Stream.of(
                TaskQueue.class,
                PoolFactory.class,
                BuiltInPool.class,
                ProgramGenerator.class,
                FreshClasses.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation());
    return new FreshClasses(
        Stream.concat(Stream.of(folder.toUri().toURL()), project).toArray(URL[]::new));
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.poolbench.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }
}
