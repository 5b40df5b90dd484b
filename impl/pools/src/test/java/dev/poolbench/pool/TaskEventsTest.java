package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.monitor.Recorded;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TaskEventsTest extends PoolFixture {
  private static final String EVENT = "dev.poolbench.Task";
  private static final Duration COMPUTING = Duration.ofMillis(20);

  private final Recording recording = new Recording();
  @TempDir Path folder;

  private static final class Computes implements Callable<Long> {
    @Override
    public Long call() {
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long end = threads.getCurrentThreadCpuTime() + COMPUTING.toNanos();
      while (threads.getCurrentThreadCpuTime() < end) {
        Thread.onSpinWait();
      }
      return end;
    }
  }

  private record Ranked(int rank) implements Runnable {
    @Override
    public void run() {}
  }

  @AfterEach
  void closeRecording() {
    recording.close();
  }

  private void record() {
    recording.enable(EVENT);
    recording.start();
  }

  private List<RecordedEvent> eventsOf(ThreadPool pool, String name) throws IOException {
    gate.countDown();
    pool.close();
    Path file = folder.resolve("tasks.jfr");
    recording.dump(file);
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals(EVENT))
        .filter(event -> event.getString("pool").equals(name))
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void event_hasPoolKindWaitDurationAndCpu(Variant variant) throws Exception {
    ThreadPool pool = build(ThreadPool.builder().variant(variant).name("db2").size(1));
    record();
    block(pool, 1);
    awaitStarted(1);
    var unused = pool.submit(new Computes());
    long submitted = System.nanoTime();
    eventually(() -> System.nanoTime() - submitted > MILLISECONDS.toNanos(30));

    List<RecordedEvent> events = eventsOf(pool, "db2");

    assertThat(events)
        .map(event -> event.getClass("kind").getName().replaceFirst("(Lambda).*", "$1"))
        .containsExactly(PoolFixture.class.getName() + "$$Lambda", Computes.class.getName());
    assertThat(events.get(0).getDuration().minus(events.get(0).getDuration("cpu")))
        .isGreaterThan(Duration.ofMillis(20));
    assertThat(events.get(1).getDuration("wait"))
        .isBetween(Duration.ofMillis(30), Duration.ofNanos(System.nanoTime() - submitted));
    assertThat(events.get(1).getDuration("cpu")).isGreaterThanOrEqualTo(COMPUTING);
  }

  @Test
  void rejectedAndFailedTasks_areRecorded_andAnEarlierOneHasNoWait() throws IOException {
    ThreadPool pool =
        build(
            ThreadPool.builder()
                .name("full")
                .size(1)
                .queueCapacity(2)
                .policy(new ThreadPoolExecutor.DiscardPolicy()));
    block(pool, 1);
    awaitStarted(1);
    pool.execute(new Ranked(1));
    record();
    pool.execute(PoolFixture::fail);
    pool.execute(new Ranked(2));

    List<RecordedEvent> events = eventsOf(pool, "full");

    assertThat(events)
        .map(event -> event.getBoolean("rejected"))
        .containsExactly(true, false, false);
    assertThat(events.get(1).getLong("wait")).isEqualTo(Long.MIN_VALUE);
    assertThat(events.get(2).getLong("wait")).isPositive();
    assertThat(pool.snapshot().failed()).isOne();
  }

  @Test
  void queue_stillHoldsTheCallersOwnTasks() throws IOException {
    ThreadPool pool =
        build(
            ThreadPool.builder()
                .name("ranked")
                .size(1)
                .queue(
                    new PriorityBlockingQueue<>(
                        2, Comparator.comparing(task -> ((Ranked) task).rank()))));
    record();
    block(pool, 1);
    pool.execute(new Ranked(2));
    pool.execute(new Ranked(1));

    assertThat(pool.getQueue().peek()).isEqualTo(new Ranked(1));
    assertThat(eventsOf(pool, "ranked")).hasSize(3).allMatch(event -> event.getLong("wait") > 0);
  }

  @Test
  void expiredTask_isRecordedAsRejected() throws IOException {
    ThreadPool pool =
        build(ThreadPool.builder().name("stale").size(1).maxWait(Duration.ofNanos(1), task -> {}));
    record();
    block(pool, 2);

    assertThat(eventsOf(pool, "stale"))
        .map(event -> event.getBoolean("rejected"))
        .containsExactly(false, true);
  }

  @Test
  void decorator_leavesATaskAlone_untilARecordingAsks() throws IOException {
    UnaryOperator<Runnable> decorator = Recorded.decorator("other");
    Runnable task = started::incrementAndGet;
    assertThat(decorator.apply(task)).isSameAs(task);

    record();
    decorator.apply(task).run();

    assertThat(started).hasValue(1);
    assertThat(eventsOf(build(ThreadPool.builder()), "other")).hasSize(1);
  }

  @Test
  void recordingThatDoesNotAsk_getsNoEvent() throws Exception {
    ThreadPool pool = build(ThreadPool.builder().name("quiet"));
    recording.setSettings(Configuration.getConfiguration("default").getSettings());
    recording.start();
    pool.submit(new Ranked(1)).get();

    assertThat(eventsOf(pool, "quiet")).isEmpty();
  }

  @Test
  void afterTheRecording_aRemovedTaskIsLetGo() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    block(pool, 1);
    record();
    pool.execute(new Ranked(1));
    WeakReference<Runnable> removed = new WeakReference<>(pool.getQueue().remove());
    recording.stop();
    pool.execute(new Ranked(2));

    eventually(
        () -> {
          System.gc();
          return removed.get() == null;
        });
  }

  @Test
  void taskThatIsRejectedAndSubmittedAgain_waitsFromTheSecondTime() throws IOException {
    ThreadPool pool =
        build(
            ThreadPool.builder().name("again").size(1).queueCapacity(1).policy((task, full) -> {}));
    block(pool, 2);
    awaitStarted(1);
    record();
    Runnable task = new Ranked(1);
    pool.execute(task);
    long rejectedAt = System.nanoTime();
    eventually(() -> System.nanoTime() - rejectedAt > MILLISECONDS.toNanos(200));
    pool.getQueue().clear();

    long before = System.nanoTime();
    pool.execute(task);
    gate.countDown();
    pool.close();
    long most = System.nanoTime() - before;

    List<RecordedEvent> events = eventsOf(pool, "again");
    RecordedEvent run = events.get(events.size() - 1);
    assertThat(run.getBoolean("rejected")).isFalse();
    assertThat(run.getLong("wait")).isBetween(0L, most);
  }
}
