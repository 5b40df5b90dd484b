package dev.poolbench.sizer.proof;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/** Records one scenario, has it sized, and tries the advice on load that the sizer never saw. */
final class Proof {
  private static final int WARM_UP_SECONDS = 4;
  private static final int RUN_SECONDS = 20;
  private static final int SWEEP_SECONDS = 10;

  private final Scenario scenario;
  private final Workload workload;
  private final SplittableRandom seeds;

  Proof(Scenario scenario, Workload workload, long seed) {
    this.scenario = scenario;
    this.workload = workload;
    seeds = new SplittableRandom(seed);
  }

  Row run(Path jar, Path folder) throws IOException, InterruptedException {
    Files.createDirectories(folder);
    Path trace = folder.resolve(scenario.name() + ".jfr");
    announce("recording");
    // The warm-up is recorded too, and overwritten, so that the recorder's own code is warm.
    Recorder.capture(freshLoad(WARM_UP_SECONDS), scenario.recordedWorkers(), trace);
    Recorder.capture(freshLoad(RUN_SECONDS), scenario.recordedWorkers(), trace);

    announce("sizing");
    Advice advice = Advice.ask(jar, scenario, trace, folder.resolve(scenario.name() + ".json"));
    if (advice.pools().isEmpty()) {
      return Row.withoutResult(scenario, "not feasible: " + advice.reason());
    }

    announce("verifying");
    List<Tally> fresh = Trial.measure(freshLoad(RUN_SECONDS), scenario.targets(), advice.pools());

    announce("sweeping");
    return Row.of(scenario, advice.pools(), fresh, fewestInAll(advice.pools()));
  }

  private OptionalInt fewestInAll(List<PoolSize> pools) {
    // Every size meets the same load, so that chance in the arrivals cannot reorder them.
    Load load = freshLoad(SWEEP_SECONDS);
    int sum = 0;
    for (PoolSize pool : pools) {
      OptionalInt fewest = new Sweep(load, scenario.targets(), pool).fewest();
      if (fewest.isEmpty()) {
        return OptionalInt.empty();
      }
      sum += fewest.getAsInt();
    }
    return OptionalInt.of(sum);
  }

  private Load freshLoad(int seconds) {
    return Load.draw(workload, scenario.traffic(), seconds, seeds.nextLong());
  }

  private void announce(String step) {
    System.err.println(scenario.name() + ": " + step);
  }
}
