package dev.poolbench.monitor;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.jfr.EventLoader;
import dev.poolbench.internal.jfr.Submission;
import dev.poolbench.internal.jfr.TaskEvent;
import java.util.function.UnaryOperator;

/** Lets Flight Recorder see the tasks of any executor, as it sees those of a poolbench pool. */
public final class Recorded {
  private Recorded() {}

  /**
   * Returns a decorator, to be applied to each task on the thread that submits it. While a
   * recording asks for the event {@code dev.poolbench.Task}, it notes when each task arrives,
   * starts and ends. At all other times it returns the task itself.
   *
   * <pre>{@code
   * springExecutor.setTaskDecorator(Recorded.decorator("mail")::apply);
   * }</pre>
   *
   * @param pool the executor's name in the recording
   */
  public static UnaryOperator<Runnable> decorator(String pool) {
    return new Decorator(requireNonNull(pool));
  }

  private static final class Decorator implements UnaryOperator<Runnable> {
    private static final int TASKS_OF_A_SERVICE = 1024;

    private final String pool;

    /** Only a hint, so a lost update does no harm. It stops counting, and is then only read. */
    private int tasks;

    Decorator(String pool) {
      this.pool = pool;
    }

    @Override
    public Runnable apply(Runnable task) {
      requireNonNull(task);
      boolean inService = tasks >= TASKS_OF_A_SERVICE;
      if (!inService) {
        tasks++;
      }
      if (!EventLoader.hasRecorder() || !EventLoader.isRecording(inService)) {
        return task;
      }
      Submission submission = Submission.now(task);
      long id = TaskEvent.arrive(pool, submission);
      return () -> TaskEvent.run(task, pool, submission, id);
    }
  }
}
