package dev.poolbench.apps;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.poolbench.spring.ApplicationExecutorAutoConfiguration;
import dev.poolbench.spring.PoolsAutoConfiguration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.context.LifecycleAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Runs what a test gives it through {@code @Async}. */
public class Jobs {
  /** Only what bears on executors, so that an application starts quickly. */
  @EnableAsync
  @ImportAutoConfiguration({
    LifecycleAutoConfiguration.class,
    TaskExecutionAutoConfiguration.class,
    TaskSchedulingAutoConfiguration.class,
    ApplicationExecutorAutoConfiguration.class,
    PoolsAutoConfiguration.class
  })
  static class Executors {}

  static SpringApplicationBuilder app() {
    return new SpringApplicationBuilder(Executors.class, Jobs.class).web(WebApplicationType.NONE);
  }

  /** Stands for work that takes time. */
  static void work(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Async
  public void run(Runnable job) {
    job.run();
  }

  @Async
  public <T> CompletableFuture<T> call(Callable<T> job) throws Exception {
    return completedFuture(job.call());
  }

  @Async("mail")
  public void runOnMail(Runnable job) {
    job.run();
  }

  @Async("mail")
  public CompletableFuture<String> callOnMail() {
    return completedFuture("ran");
  }
}
