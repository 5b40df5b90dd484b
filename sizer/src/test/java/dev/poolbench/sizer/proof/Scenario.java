package dev.poolbench.sizer.proof;

import dev.poolbench.sizer.proof.Traffic.Phase;
import java.util.List;

/**
 * A workload with its traffic and its targets.
 *
 * @param recordedWorkers the size of the generous pool on which it is recorded
 * @param realTasks whether the sizer runs the tasks, or has only the recording
 */
record Scenario(
    String name,
    Class<? extends Workload> type,
    Traffic traffic,
    List<Target> targets,
    int recordedWorkers,
    boolean realTasks) {

  static List<Scenario> all() {
    Traffic bursts = new Traffic(List.of(new Phase(1200, 50, 150), new Phase(100, 100, 200)));
    List<Target> byKind =
        List.of(new Target(new Kind("Quick"), 40), new Target(new Kind("Slow"), 400));
    return List.of(
        new Scenario("cpu", CpuWorkload.class, Traffic.steady(700), p99(50), 8, false),
        new Scenario("sleep", SleepWorkload.class, Traffic.steady(500), p99(100), 64, false),
        new Scenario("jdbc", JdbcWorkload.class, Traffic.steady(500), p99(60), 64, true),
        new Scenario("http", HttpWorkload.class, Traffic.steady(300), p99(100), 64, true),
        new Scenario("bursty", BurstyWorkload.class, bursts, p99(80), 64, false),
        new Scenario("mixed", MixedWorkload.class, Traffic.steady(800), byKind, 64, false));
  }

  private static List<Target> p99(int millis) {
    return List.of(new Target(Kind.ALL, millis));
  }
}
