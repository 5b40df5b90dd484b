package dev.poolbench.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.ThreadPool;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.task.SimpleAsyncTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

@Timeout(60)
class StarterTest {
  private final ApplicationContextRunner without =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(TaskExecutionAutoConfiguration.class))
          .withUserConfiguration(Enabled.class, Service.class);
  private final ApplicationContextRunner starter =
      without.withConfiguration(
          AutoConfigurations.of(
              PoolsAutoConfiguration.class, ApplicationExecutorAutoConfiguration.class));

  @EnableAsync
  static class Enabled {}

  public static class Service {
    @Async("mail")
    public CompletableFuture<String> named() {
      return completedFuture(Thread.currentThread().getName() + " " + MDC.get("user"));
    }

    @Async
    public CompletableFuture<String> plain() {
      return completedFuture(Thread.currentThread().getName());
    }

    @Async("mail")
    public void throwsToNobody() {
      throw new IllegalStateException("planted");
    }

    @Async("mail")
    public Future<String> throwsToAFuture() {
      throw new IllegalStateException("planted");
    }

    @Async("mail")
    public CompletableFuture<String> returnsAFailure() {
      return failedFuture(new IllegalStateException("planted"));
    }
  }

  private ApplicationContextRunner mail(String... properties) {
    return starter.withPropertyValues(
        List.of(properties).stream()
            .map(it -> "poolbench.pools.mail." + it)
            .toArray(String[]::new));
  }

  @Test
  void withoutProperties_nothingChanges() {
    without.run(
        plain ->
            starter.run(
                context ->
                    assertThat(context.getBeanDefinitionNames())
                        .containsExactly(plain.getBeanDefinitionNames())));
  }

  @Test
  void properties_reachTheBuilder() {
    AtomicInteger decorated = new AtomicInteger();
    TaskDecorator counting =
        task -> {
          decorated.incrementAndGet();
          return task;
        };
    mail(
            "core-size=2",
            "maxSize=5",
            "keep-alive=3s",
            "queue=lanes",
            "queue-capacity=7",
            "policy=block",
            "block-timeout=2s",
            "variant=lock",
            "thread-name=post",
            "decorator=counting",
            "timing=0")
        .withBean("counting", TaskDecorator.class, () -> counting)
        .withClassLoader(new FilteredClassLoader("org.springframework.boot.actuate"))
        .run(
            context -> {
              ThreadPool pool = context.getBean(ThreadPool.class);

              assertThat(pool).isInstanceOf(LockThreadPool.class);
              assertThat(pool.settings())
                  .isEqualTo(
                      new Settings(2, 5, Duration.ofSeconds(3), 7, pool.settings().policy()));
              assertThat(pool.settings().policy()).asString().contains("PT2S");
              assertThat(pool.snapshot().timings()).isEmpty();
              assertThat(context.getBean(Service.class).named().get()).startsWith("post-1");
              assertThat(decorated).hasValue(1);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "poolbench.pools.mail.sise=2, poolbench.pools.mail.sise",
    "poolbench.pool.mail.size=2, poolbench.pool.mail.size",
    "poolbench.pools.mail.size=many, poolbench.pools.mail.size",
    "poolbench.pools.mail.size=0, poolbench.pools.mail.size",
    "poolbench.pools.mail.max-size=-1, poolbench.pools.mail.max-size",
    "poolbench.pools.mail.queue-capacity=-1, poolbench.pools.mail.queue-capacity",
    "poolbench.pools.mail.policy=drop, poolbench.pools.mail.policy",
    "poolbench.pools.mail.policy=block, poolbench.pools.mail.block-timeout",
    "poolbench.pools.mail.timing=-1s, poolbench.pools.mail.timing",
    "poolbench.pools.mail.decorator=absent, poolbench.pools.mail.decorator",
    "poolbench.pools.mail.priority=java.lang.Thread, poolbench.pools.mail.priority",
    "poolbench.pools.mail.auto-size=true, poolbench.pools.mail.auto-size",
    "poolbench.pools.mail.max-wait=0, poolbench.pools.mail.max-wait",
    "poolbench.task-executor=absent, poolbench.task-executor"
  })
  void wrongKeyOrValue_failsTheStart_byName(String property, String named) {
    starter
        .withPropertyValues(property)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(named));
  }

  @Test
  void autoSize_growsForTasksThatBlock_andMaxWaitDropsThoseThatWaited() {
    mail("auto-size=true", "max-size=2", "max-wait=1ms")
        .run(
            context -> {
              ThreadPool pool = context.getBean("mail", ThreadPool.class);
              CountDownLatch end = new CountDownLatch(1);
              Future<Boolean> first = pool.submit(() -> end.await(20, SECONDS));
              Future<?> second = pool.submit(() -> {});

              assertThatThrownBy(() -> second.get(20, SECONDS))
                  .isInstanceOf(CancellationException.class);
              assertThat(first).isNotDone();
              assertThat(pool.getMaximumPoolSize()).isEqualTo(2);
              end.countDown();
            });
  }

  @Test
  void pool_servesAsync_withTheCallersMdc_andLeavesBootsExecutorAlone() {
    mail("size=1")
        .run(
            context -> {
              Service service = context.getBean(Service.class);
              MDC.put("user", "ada");
              CompletableFuture<String> first = service.named();
              MDC.clear();

              assertThat(first.get()).isEqualTo("mail-1 ada");
              assertThat(service.named().get()).isEqualTo("mail-1 null");
              assertThat(service.plain().get()).startsWith("task-");
              assertThat(context.getBean("applicationTaskExecutor"))
                  .isInstanceOf(ThreadPoolTaskExecutor.class);
            });
  }

  @Test
  void environmentVariable_overridesAPool_andMakesNoSecondOne() {
    starter
        .withPropertyValues(
            "poolbench.pools.mail-out.size=1", "poolbench.pools.mail-out.keep-alive=30")
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .addFirst(
                        new SystemEnvironmentPropertySource(
                            "test-systemEnvironment",
                            Map.of(
                                "POOLBENCH_POOLS_MAILOUT_SIZE",
                                "5",
                                "POOLBENCH_HOME",
                                "elsewhere"))))
        .run(
            context -> {
              assertThat(context).getBeanNames(ThreadPool.class).containsExactly("mail-out");
              assertThat(context.getBean(ThreadPool.class).getMaximumPoolSize()).isEqualTo(5);
              assertThat(context.getBean(ThreadPool.class).settings().keepAlive()).hasSeconds(30);
            });
  }

  private ApplicationContextRunner mailOutWith(String variable) {
    return starter
        .withPropertyValues("poolbench.pools.mail-out.size=1")
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .addFirst(
                        new SystemEnvironmentPropertySource(
                            "test-systemEnvironment", Map.of(variable, "7"))));
  }

  @ParameterizedTest
  @CsvSource({
    "POOLBENCH_POOLS_MAILOUT_SISE",
    "POOLBENCH_POOL_MAILOUT_SIZE",
    "POOLBENCH_MAILOUT_SIZE",
    "POOLBENCH_POOLS_MAILOUT_QUEUE_CAPACITY",
    "POOLBENCH_TASK_EXECUTER"
  })
  void variableThatSetsNothing_failsTheStart_byName(String variable) {
    mailOutWith(variable)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(variable));
  }

  @ParameterizedTest
  @CsvSource({"POOLBENCH_POOLS_MAILOUT_QUEUECAPACITY", "POOLBENCH_POOLS_MAIL_OUT_QUEUE_CAPACITY"})
  void variable_takesEitherOfBootsSpellings(String variable) {
    mailOutWith(variable)
        .run(
            context ->
                assertThat(context.getBean(ThreadPool.class).settings().queueCapacity())
                    .isEqualTo(7));
  }

  @ParameterizedTest
  @CsvSource({"mailout", "mailOut", "mail_out"})
  void namesThatBootTakesForOne_failTheStart_byName(String other) {
    starter
        .withPropertyValues(
            "poolbench.pools.mail-out.size=1", "poolbench.pools." + other + ".size=2")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasStackTraceContaining("'mail-out'")
                    .hasStackTraceContaining("'" + other + "'"));
  }

  @Test
  void bootsSettings_reachThePoolInItsPlace() {
    mail("timing=0")
        .withPropertyValues(
            "poolbench.task-executor=mail",
            "spring.task.execution.pool.core-size=3",
            "spring.task.execution.pool.max-size=5",
            "spring.task.execution.pool.queue-capacity=7",
            "spring.task.execution.pool.keep-alive=2000",
            "spring.task.execution.pool.allow-core-thread-timeout=true")
        .run(
            context -> {
              ThreadPool pool = context.getBean(ThreadPool.class);

              assertThat(pool.settings())
                  .isEqualTo(
                      new Settings(3, 5, Duration.ofSeconds(2), 7, pool.settings().policy()));
              assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
            });
  }

  @ParameterizedTest
  @CsvSource({
    "spring.task.execution.mode, force",
    "spring.task.execution.pool.core-size, 3",
    "spring.task.execution.pool.queue-capacity, 3",
    "spring.task.execution.simple.concurrency-limit, 3"
  })
  void bootsSettingThatCannotHold_failsTheStart_byName(String key, String value) {
    mail("size=1", "queue-capacity=5")
        .withPropertyValues(
            "poolbench.task-executor=mail",
            "spring.threads.virtual.enabled=true",
            key + "=" + value)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(key));
  }

  @Test
  void customizerThatCannotHold_failsTheStart_andNamesOurKey() {
    mail("size=1")
        .withPropertyValues("poolbench.task-executor=mail")
        .withBean(
            ThreadPoolTaskExecutorCustomizer.class,
            () -> executor -> executor.setRejectedExecutionHandler(new CallerRunsPolicy()))
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasStackTraceContaining("poolbench.pools.mail.policy"));
  }

  @Test
  void customizerForVirtualThreads_failsTheStart() {
    mail("size=1")
        .withPropertyValues("poolbench.task-executor=mail", "spring.threads.virtual.enabled=true")
        .withBean(
            SimpleAsyncTaskExecutorCustomizer.class,
            () -> executor -> executor.setTaskDecorator(task -> task))
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasStackTraceContaining("SimpleAsyncTaskExecutorCustomizer"));
  }

  @ParameterizedTest
  @CsvSource({"cas, task", "lock, lanes", "split, task"})
  void capacityOfZero_letsNoTaskWait(String variant, String queue) {
    Semaphore release = new Semaphore(0);
    mail("size=1", "queue-capacity=0", "variant=" + variant, "queue=" + queue)
        .run(
            context -> {
              context.getBean(ThreadPool.class).execute(release::acquireUninterruptibly);

              assertThatThrownBy(context.getBean(Service.class)::named)
                  .isInstanceOf(RejectedExecutionException.class);
              release.release();
            });
  }

  @Test
  void pool_canBeTheApplicationsExecutor() {
    mail("size=1")
        .withPropertyValues("poolbench.task-executor=mail")
        .run(
            context ->
                assertThat(context.getBean(Service.class).plain().get()).isEqualTo("mail-1"));
  }

  @Test
  void eachFailedAsyncCall_countsOnce() {
    mail("size=1")
        .run(
            context -> {
              Service service = context.getBean(Service.class);
              ThreadPool pool = context.getBean(ThreadPool.class);
              service.throwsToNobody();
              List<Future<String>> futures =
                  List.of(service.throwsToAFuture(), service.returnsAFailure(), service.named());
              await().until(() -> pool.getCompletedTaskCount() == 4);

              assertThat(pool.snapshot().failed()).isEqualTo(3);
              assertThat(futures.subList(0, 2))
                  .allSatisfy(future -> assertThat(future).failsWithin(Duration.ofSeconds(20)));
            });
  }

  @Test
  void closing_letsTheBacklogRunAndSubmitMore_butAPauseEndsNothing() {
    mail("size=1", "shutdown-timeout=1m")
        .run(
            context -> {
              ThreadPool pool = context.getBean(ThreadPool.class);
              context.stop();
              pool.execute(
                  () ->
                      await()
                          .dontCatchUncaughtExceptions()
                          .until(context.getSourceApplicationContext()::isClosed));
              CompletableFuture<String> inner = new CompletableFuture<>();
              pool.execute(() -> pool.execute(() -> inner.complete("ran")));
              context.close();

              assertThat(pool.isTerminated()).isTrue();
              assertThat(inner).isCompletedWithValue("ran");
            });
  }

  @Test
  void closing_outlastsATaskThatNeverEnds_andCancelsThoseBehindIt() {
    Semaphore never = new Semaphore(0);
    mail("size=1", "shutdown-timeout=50ms")
        .run(
            context -> {
              ThreadPool pool = context.getBean(ThreadPool.class);
              pool.execute(never::acquireUninterruptibly);
              Future<String> waiting = pool.submit(() -> "ran");
              context.close();

              assertThat(pool.isTerminating()).isTrue();
              assertThat(waiting).isCancelled();
            });
    never.release();
  }

  @Test
  void ide_findsTheProperties() throws Exception {
    assertThat(new ClassPathResource("META-INF/spring-configuration-metadata.json").getFile())
        .content()
        .contains(
            "poolbench.task-executor",
            "dev.poolbench.spring.PoolProperties",
            "Thread pools by name");
  }
}
