package dev.poolbench.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** A queue operation on a thread of its own. */
record Call<T>(Thread thread, FutureTask<T> outcome) {
  static <T> Call<T> start(Callable<T> operation) {
    FutureTask<T> outcome = new FutureTask<>(operation);
    Thread thread = new Thread(outcome);
    thread.setDaemon(true);
    thread.start();
    return new Call<>(thread, outcome);
  }

  /** Starts an operation and returns once it is parked in the queue. */
  static <T> Call<T> parked(Callable<T> operation) {
    Call<T> call = start(operation);
    await().pollInterval(Duration.ofMillis(1)).until(call::isParked);
    return call;
  }

  static Call<String> parkedPut(WaitingQueue<String> queue, String item) {
    return parked(
        () -> {
          queue.put(item);
          return item;
        });
  }

  boolean isParked() {
    return LockSupport.getBlocker(thread) instanceof Waiters;
  }

  T result() throws Exception {
    return outcome.get(30, SECONDS);
  }
}
