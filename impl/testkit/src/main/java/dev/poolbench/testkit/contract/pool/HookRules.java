package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.HOOKS;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.Hooks;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** When the three protected hooks are called, and what happens if they throw. */
final class HookRules {
  private HookRules() {}

  @Rule(
      value = "The hooks surround each task on its thread, and terminated comes last",
      queues = ANY)
  @RequiredFeatures(HOOKS)
  static void hooks_areCalledInOrder(PoolTrial t) {
    Journal journal = new Journal("");
    ExecutorService executor = t.executor(t.config(1, 1).hooks(journal));
    Runnable task = () -> journal.note("task");
    executor.execute(task);
    t.shutDownAndAwait(executor);
    assertThat(journal.calls).containsExactly("before", "task", "after", "terminated");
    assertThat(journal.tasks).containsExactly(task, task);
  }

  @Rule(value = "afterExecute is told what the task threw", queues = ANY)
  @RequiredFeatures(HOOKS)
  static void afterExecute_seesTheFailure(PoolTrial t) {
    Journal journal = new Journal("task");
    ExecutorService executor = t.executor(t.config(1, 1).hooks(journal));
    executor.execute(() -> journal.note("task"));
    t.shutDownAndAwait(executor);
    assertThat(journal.calls).containsExactly("before", "task", "after task threw", "terminated");
  }

  @Rule(value = "If beforeExecute throws, the task is skipped and the worker dies", queues = ANY)
  @RequiredFeatures(HOOKS)
  static void beforeExecute_thatThrows_skipsTheTask(PoolTrial t) {
    Journal journal = new Journal("before");
    ExecutorService executor = t.executor(t.config(1, 1).hooks(journal));
    executor.execute(() -> journal.note("task"));
    t.await(
        "the worker is replaced", () -> t.threads.uncaught.size() == 1 && t.threads.made() == 2);
    t.shutDownAndAwait(executor);
    assertThat(journal.calls).containsExactly("before", "terminated");
  }

  @Rule(value = "If afterExecute throws, it is told so and the worker dies", queues = ANY)
  @RequiredFeatures(HOOKS)
  static void afterExecute_thatThrows_killsTheWorker(PoolTrial t) {
    Journal journal = new Journal("after");
    ExecutorService executor = t.executor(t.config(1, 1).hooks(journal));
    executor.execute(() -> journal.note("task"));
    t.await(
        "the worker is replaced", () -> t.threads.uncaught.size() == 1 && t.threads.made() == 2);
    t.shutDownAndAwait(executor);
    assertThat(journal.calls)
        .containsExactly("before", "task", "after", "after after threw", "terminated");
  }

  @Rule(value = "terminated runs once, and the pool terminates even if it throws", queues = ANY)
  @RequiredFeatures(HOOKS)
  static void terminated_thatThrows_stillTerminates(PoolTrial t) {
    Journal journal = new Journal("terminated");
    ExecutorService executor = t.executor(t.config(1, 1).hooks(journal));
    Throwable thrown =
        Thrown.expect(
            Throwable.class, "shutdown with a terminated() that throws", executor::shutdown);
    if (!"terminated threw".equals(thrown.getMessage())) {
      throw new AssertionError(
          "shutdown must throw what terminated() threw, but " + Thrown.describe(thrown), thrown);
    }
    executor.shutdownNow();
    t.shutDownAndAwait(executor);
    assertThat(journal.calls).containsExactly("terminated");
  }

  @Rule(value = "The pool has not terminated until terminated returns", queues = ANY)
  @RequiredFeatures(HOOKS)
  static void terminated_whileRunning_delaysTermination(PoolTrial t) {
    RecordedTask hook = t.blocker();
    Hooks slow =
        new Hooks() {
          @Override
          public void terminated() {
            // The last worker may carry the interrupt that woke it.
            Thread.interrupted();
            hook.run();
          }
        };
    ExecutorService executor = t.executor(t.config(1, 1).hooks(slow));
    RecordedTask busy = t.occupy(executor);
    executor.shutdown();
    busy.release();
    hook.awaitStart();
    assertThat(executor.isTerminated()).as("isTerminated").isFalse();
    hook.release();
    t.awaitTermination(executor);
  }

  /** Notes each call, and throws from the one that it is told to. */
  private static final class Journal implements Hooks {
    final Queue<String> calls = new ConcurrentLinkedQueue<>();
    final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final String throwing;

    Journal(String throwing) {
      this.throwing = throwing;
    }

    void note(String call) {
      calls.add(call);
      if (call.equals(throwing)) {
        throw new IllegalStateException(call + " threw");
      }
    }

    @Override
    public void beforeExecute(Thread thread, Runnable task) {
      tasks.add(task);
      note(thread.equals(Thread.currentThread()) ? "before" : "before, on another thread");
    }

    @Override
    public void afterExecute(Runnable task, @Nullable Throwable failure) {
      tasks.add(task);
      note(failure == null ? "after" : "after " + failure.getMessage());
    }

    @Override
    public void terminated() {
      note("terminated");
    }
  }
}
