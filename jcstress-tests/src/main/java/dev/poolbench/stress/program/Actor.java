package dev.poolbench.stress.program;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thread of a program, as its steps and the referee see it. */
final class Actor {
  /** A call that may block. */
  interface Call {
    void run() throws Exception;
  }

  /**
   * What a blocking call waits for.
   *
   * @param text the condition in words, as in "there is room"
   * @param bringAbout takes a step towards the condition, as another thread of the program might
   */
  record Condition(String text, BooleanSupplier holds, Runnable bringAbout) {}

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
  private final Play<?> play;
  private volatile @Nullable Wait wait;
  private volatile boolean done;

  /** Only for messages, so a stale value does no harm and the steps pay for no fence. */
  String step = "its start";

  /** Blocking calls that took long enough to have slept, and then succeeded. */
  int wakeUps;

  Actor(int index, Play<?> play) {
    this.index = index;
    this.play = play;
    thread = new Thread(this::act, "program-thread-" + (index + 1));
    thread.setDaemon(true);
  }

  private void act() {
    try {
      play.perform(this);
    } finally {
      done = true;
    }
  }

  void start() {
    thread.start();
  }

  /** Makes a call that may block for as long as the condition does not hold, and no longer. */
  void waitingUntil(Condition condition, Call call) throws Exception {
    wait = new Wait(condition);
    try {
      long start = System.nanoTime();
      call.run();
      wakeUps += System.nanoTime() - start > SHORTEST_SLEEP_NANOS ? 1 : 0;
    } finally {
      wait = null;
    }
  }

  Actor neighbour() {
    return play.actorAfter(this);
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
  Optional<String> unfinishedBusiness() {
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
  boolean relieve() {
    Wait current = wait;
    if (current != null) {
      current.condition.bringAbout().run();
    }
    return current != null;
  }

  @Override
  public String toString() {
    return "thread " + (index + 1);
  }
}
