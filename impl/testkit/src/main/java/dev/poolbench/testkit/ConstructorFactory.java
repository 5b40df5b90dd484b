package dev.poolbench.testkit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.pool.ThreadPool;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an executor through the JDK pool's seven-argument constructor. A drop-in is also extended
 * to call hooks.
 */
final class ConstructorFactory implements PoolFactory {
  static final List<Class<?>> PARAMETERS =
      List.of(
          int.class,
          int.class,
          long.class,
          TimeUnit.class,
          BlockingQueue.class,
          ThreadFactory.class,
          RejectedExecutionHandler.class);

  /** Ends the refusal of a class that this factory cannot make. */
  static final String OTHERWISE =
      "; implement dev.poolbench.testkit.PoolFactory to say how one is made, and name that class";

  private final Constructor<? extends ExecutorService> constructor;
  private final Set<Feature> features =
      EnumSet.of(Feature.THREAD_FACTORY, Feature.KEEP_ALIVE, Feature.QUEUE);

  private @Nullable Boolean prestarts;

  ConstructorFactory(Class<? extends ExecutorService> type, boolean dropIn)
      throws NoSuchMethodException {
    if (Modifier.isAbstract(type.getModifiers()) || !Modifier.isPublic(type.getModifiers())) {
      throw new IllegalArgumentException(
          type.getName() + " must be a public, concrete class" + OTHERWISE);
    }
    constructor = type.getConstructor(PARAMETERS.toArray(new Class<?>[0]));
    if (ThreadPoolExecutor.class.isAssignableFrom(type)) {
      features.add(Feature.MANAGEMENT);
    }
    if (dropIn) {
      features.add(Feature.HOOKS);
      prestarts = false;
    }
    // By name, since it may extend another build of the library.
    if (Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .anyMatch(each -> each.getName().equals(ThreadPool.class.getName()))) {
      features.add(Feature.STRICT);
    }
  }

  /**
   * The contract counts threads as they are made, so a pool that prestarts is made with none to
   * start.
   */
  @Override
  public ExecutorService create(PoolConfig c) {
    if (!features.contains(Feature.MANAGEMENT) || !prestarts()) {
      return construct(c.core(), c);
    }
    ThreadPoolExecutor pool = (ThreadPoolExecutor) construct(0, c);
    pool.setCorePoolSize(c.core());
    return pool;
  }

  private synchronized boolean prestarts() {
    if (prestarts == null) {
      AtomicBoolean asked = new AtomicBoolean();
      // The probe is given no thread, so it needs no shutdown.
      construct(
          1,
          new PoolConfig(1, 1, new LinkedBlockingQueue<>())
              .threadFactory(
                  worker -> {
                    asked.set(true);
                    return null;
                  }));
      prestarts = asked.get();
    }
    return prestarts;
  }

  private ExecutorService construct(int core, PoolConfig c) {
    // Without hooks a pool is of the plain class, so that benchmarks measure what users run.
    return features.contains(Feature.HOOKS) && c.hooks() != Hooks.NONE
        ? HookedSubclass.create(constructor.getDeclaringClass(), c)
        : call(constructor, core, c);
  }

  static ExecutorService call(Constructor<?> constructor, int core, PoolConfig c, Object... more) {
    Object[] seven = {
      core, c.max(), c.keepAlive().toNanos(), NANOSECONDS, c.queue(), c.threadFactory(), c.handler()
    };
    Object[] arguments = Arrays.copyOf(seven, seven.length + more.length);
    System.arraycopy(more, 0, arguments, seven.length, more.length);
    try {
      return (ExecutorService) constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException refusal
          ? refusal
          : new IllegalStateException(constructor + " failed", e);
    }
  }

  @Override
  public Set<Feature> features() {
    return Set.copyOf(features);
  }
}
