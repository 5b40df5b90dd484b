package dev.poolbench.sizer.proof;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.sizer.proof.Load.Arrival;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/** Makes the flight recording that a user would take of a service. */
final class Recorder {
  private static final int CAPACITY = 100_000;

  private Recorder() {}

  static void capture(Load load, int workers, Path file) throws IOException {
    try (Recording recording = new Recording()) {
      recording.enable("dev.poolbench.Task");
      recording.start();
      try (ThreadPool pool = new PoolSize(Kind.ALL, workers, CAPACITY).start()) {
        long start = System.nanoTime();
        for (Arrival arrival : load.arrivals()) {
          Clock.sleepUntil(start + arrival.nanos());
          // Unwrapped, since the event takes its kind from the task's class.
          pool.execute(arrival.task());
        }
      }
      recording.stop();
      recording.dump(file);
    }
  }
}
