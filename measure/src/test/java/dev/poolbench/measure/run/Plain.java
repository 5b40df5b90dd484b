package dev.poolbench.measure.run;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Somebody's benchmark. Marker files in its jar change what it does. */
@State(Scope.Benchmark)
public class Plain {
  @Param("100")
  public int tokens;

  private final int factor = isMarked("slow") ? 10_000 : 1;

  private int iterations;

  private static boolean isMarked(String marker) {
    return Plain.class.getResource("/" + marker) != null;
  }

  @Benchmark
  public void spin() {
    Blackhole.consumeCPU((long) tokens * factor);
  }

  /** JMH still reports the first iteration's score. */
  @TearDown(Level.Iteration)
  public void breakLate() {
    if (++iterations == 2 && isMarked("breaks-" + tokens)) {
      throw new IllegalStateException("planted");
    }
  }
}
