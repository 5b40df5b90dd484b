package dev.poolbench.stress.program;

import dev.poolbench.testkit.Thrown;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thread of a program, as its steps and the coordinator see it. */
final class ProgramThread {

  /**
   * What a blocking call waits for.
   *
   * @param text the condition in words, as in "there is room"
   * @param makeTrue takes a step towards the condition, as another thread of the program might
   */
  record Condition(String text, BooleanSupplier holds, Runnable makeTrue) {}

  private static final class Wait {
    final Condition condition;
    volatile boolean interrupted;

    Wait(Condition condition) {
      this.condition = condition;
    }
  }

  private static final long SHORTEST_SLEEP_NANOS = 3_000;

  final int index;
  private final Thread thread;
  private final ProgramRun<?> run;
  private volatile @Nullable Wait wait;
  private volatile boolean done;

  /** Only for messages, so a stale value does no harm and the steps pay for no fence. */
  String step = "its start";

  /** Blocking calls that took long enough to have slept, and then succeeded. */
  int wakeUps;

  ProgramThread(int index, ProgramRun<?> run) {
    this.index = index;
    this.run = run;
    thread = new Thread(this::runSteps, "program-thread-" + (index + 1));
    thread.setDaemon(true);
  }

  private void runSteps() {
    try {
      run.perform(this);
    } finally {
      done = true;
    }
  }

  void start() {
    thread.start();
  }

  /** Makes a call that may block for as long as the condition does not hold, and no longer. */
  void waitingUntil(Condition condition, Thrown.Call call) throws Exception {
    wait = new Wait(condition);
    try {
      long start = System.nanoTime();
      call.run();
      wakeUps += System.nanoTime() - start > SHORTEST_SLEEP_NANOS ? 1 : 0;
    } finally {
      wait = null;
    }
  }

  ProgramThread neighbour() {
    return run.actorAfter(this);
  }

  void interrupt() {
    // Read first: the interrupt then lands during this wait or after its end, so it must end.
    Wait reached = wait;
    thread.interrupt();
    if (reached != null) {
      reached.interrupted = true;
    }
  }

  boolean isDone() {
    return done;
  }

  /** What is wrong if this thread never moves again. Empty if it is done or rightly waits. */
  Optional<String> findStall() {
    Wait current = wait;
    if (current == null) {
      return done ? Optional.empty() : Optional.of(this + " never returns from " + step);
    }
    if (current.interrupted) {
      return Optional.of(this + " waits in " + step + ", although it was interrupted");
    }
    return current.condition.holds().getAsBoolean()
        ? Optional.of(this + " waits in " + step + ", although " + current.condition.text())
        : Optional.empty();
  }

  /** Moves towards what this thread waits for. False if it is not waiting. */
  boolean unblock() {
    Wait current = wait;
    if (current != null) {
      current.condition.makeTrue().run();
    }
    return current != null;
  }

  @Override
  public String toString() {
    return "thread " + (index + 1);
  }
}
