package dev.poolbench.run;

import dev.poolbench.testkit.Labelled;
import java.util.List;

/** A selection of benchmarks that fits a time budget. */
public enum Suite implements Labelled {
  DEFAULT;

  int rounds() {
    return 3;
  }

  List<Grid> grids() {
    return List.of(
        Grid.of("Throughput", "pool=cas,lock,split,jdk queue=task"),
        Grid.of("Throughput", "pool=cas,jdk queue=linked"),
        Grid.of("Throughput", "pool=forkjoin queue=own"),
        Grid.of(
            "Throughput",
            "pool=cas,jdk queue=task,linked,array capacity=16384 workers=2 threads=4"),
        Grid.of("RoundTrip", "pool=cas,lock,split,jdk queue=task,linked"),
        Grid.of("RoundTrip", "pool=forkjoin queue=own"),
        Grid.of("Saturation", "pool=cas,jdk"),
        Grid.of("Saturation", "pool=lock,split queue=task"));
  }
}
