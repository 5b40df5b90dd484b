package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.testing.GcFinalization;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
class ThreadsTest extends PoolFixture {
  private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

  private final PoolBuilder builder;

  ThreadsTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1);
  }

  private record Inherited(String user, ClassLoader loader, int priority) {
    static Inherited byThisThread() {
      Thread self = Thread.currentThread();
      return new Inherited(USER.get(), self.getContextClassLoader(), self.getPriority());
    }
  }

  @Test
  void threadFactory_makesTheWorkers() throws Exception {
    ThreadPool pool = kept(builder.threadFactory(worker -> new Thread(worker, "mine")).build());

    assertThat(pool.submit(() -> Thread.currentThread().getName()).get()).isEqualTo("mine");
  }

  @Test
  void withoutCleanThreads_aWorkerInheritsWhatTheJdksDoes() throws Exception {
    ClassLoader submitters = new ClassLoader() {};

    assertThat(inheritedIn(build(builder.cleanThreads(false)), submitters))
        .isEqualTo(inheritedIn(kept(Executors.newFixedThreadPool(1)), submitters))
        .isEqualTo(new Inherited("ann", submitters, Thread.NORM_PRIORITY));
  }

  @Test
  void workers_inheritNothingFromTheSubmitter() throws Exception {
    assertThat(inheritedIn(build(builder), new ClassLoader() {}))
        .isEqualTo(Inherited.byThisThread());
  }

  @Test
  void workers_letTheSubmittersClassesBeUnloaded() throws Exception {
    GcFinalization.awaitClear(startWorkerFromAnotherLoader(build(builder)));
  }

  public static class Application implements Consumer<ThreadPoolExecutor> {
    @Override
    public void accept(ThreadPoolExecutor pool) {
      pool.prestartCoreThread();
    }
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<ClassLoader> startWorkerFromAnotherLoader(ThreadPool pool)
      throws Exception {
    URL[] tests = {Application.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(tests, null)) {
      Object application =
          loader.loadClass(Application.class.getName()).getConstructor().newInstance();
      ((Consumer<ThreadPoolExecutor>) application).accept(pool);
      return new WeakReference<>(loader);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private static Inherited inheritedIn(ExecutorService pool, ClassLoader loader) throws Exception {
    FutureTask<Inherited> submission =
        new FutureTask<>(
            () -> {
              USER.set("ann");
              return pool.submit(Inherited::byThisThread).get();
            });
    Thread submitter = new Thread(submission);
    submitter.setContextClassLoader(loader);
    submitter.setPriority(Thread.MIN_PRIORITY);
    submitter.start();
    return submission.get();
  }
}
