package dev.poolbench.shifting;

import dev.poolbench.sizer.load.Work;
import dev.poolbench.testkit.Labelled;
import java.util.List;

/** The kinds of load, in the order in which they come. */
public enum Phase implements Labelled {
  CPU(Resource.CPU, 500, 0.5),
  BLOCKING(Resource.NONE, 200_000, 28),
  LIMITED(Resource.CONNECTIONS, 10_000, 0.8),
  OVERLOAD(Resource.CONNECTIONS, 5000, 2),
  BRIEF(Resource.NONE, 100, 0.6),
  CPU_OVERLOAD(Resource.CPU, 4000, 1.5),
  TRICKLE(Resource.NONE, 20_000, 0.3);

  static final int CONNECTIONS = 8;

  private enum Resource {
    CPU,
    CONNECTIONS,
    NONE
  }

  private final Resource resource;
  private final int micros;

  /** The share of the resource that is asked for; or without one, the tasks under way. */
  private final double load;

  Phase(Resource resource, int micros, double load) {
    this.resource = resource;
    this.micros = micros;
    this.load = load;
  }

  /** How many phases come before it. */
  public int place() {
    return List.of(values()).indexOf(this);
  }

  public boolean isBelowCapacity() {
    return resource == Resource.NONE || load < 1;
  }

  boolean needsAConnection() {
    return resource == Resource.CONNECTIONS;
  }

  /** The mean time between arrivals. */
  double gapNanos(double pace) {
    int slots =
        switch (resource) {
          case CPU -> Runtime.getRuntime().availableProcessors();
          case CONNECTIONS -> CONNECTIONS;
          case NONE -> 1;
        };
    return 1e3 * micros * pace / (load * slots);
  }

  Work work(double factor) {
    long nanos = Math.round(1e3 * micros * factor);
    return resource == Resource.CPU ? new Work(nanos, 0) : new Work(0, nanos);
  }
}
