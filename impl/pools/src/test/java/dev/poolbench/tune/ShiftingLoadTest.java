package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.tune.SimulatedPool.Load;
import dev.poolbench.tune.SimulatedPool.Stretch;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * Random phases one after another, each against its best fixed size on the same arrivals. The law
 * was tuned on seed 1. {@code -Dshifting.seed} and {@code -Dshifting.phases} draw others.
 */
class ShiftingLoadTest {
  private static final long SEED = Long.getLong("shifting.seed", 2);
  private static final int PHASES = Integer.getInteger("shifting.phases", 60);

  private record Phase(Load load, Stretch afterFiveSeconds, Stretch settled) {
    static Phase play(SimulatedPool pool, Load load, long seed) {
      pool.run(load, 5, seed);
      Phase phase = new Phase(load, pool.run(load, 5, seed + 1), pool.run(load, 10, seed + 2));
      // Lets the last tasks end.
      pool.run(load, 2, seed + 3);
      return phase;
    }

    long p99() {
      return settled.micros.getValueAtPercentile(99);
    }

    boolean isBelowCapacity() {
      return load.utilisation() < 1;
    }
  }

  private record Match(Phase ours, Phase best) {
    boolean goodputHolds() {
      return ours.afterFiveSeconds.good >= 0.9 * best.afterFiveSeconds.good;
    }

    boolean workersHold() {
      return ours.settled.workers() <= 1.5 * best.settled.workers() + 2;
    }

    boolean p99Holds() {
      return !ours.isBelowCapacity() || ours.p99() <= 2 * best.p99();
    }
  }

  private static Load draw(SplittableRandom random) {
    double seconds = 0.0001 * Math.pow(2000, random.nextDouble());
    boolean exponential = random.nextBoolean();
    int mostBusy = (int) Math.min(60, Math.ceil(5000 * seconds));
    int kind = random.nextInt(5);
    if (kind == 0) {
      return new Load(Math.min(20, 0.5 / seconds), seconds, exponential, Load.UNLIMITED, false, 1);
    }
    if (kind == 1) {
      return new Load(
          random.nextDouble(0.5, mostBusy) / seconds,
          seconds,
          exponential,
          Load.UNLIMITED,
          false,
          1);
    }
    boolean cpu = kind == 2 || (kind == 4 && random.nextBoolean());
    int slots = 1 + random.nextInt(Math.min(mostBusy, cpu ? 8 : 32));
    double utilisation = kind == 4 ? random.nextDouble(1.2, 3) : random.nextDouble(0.4, 0.85);
    return new Load(utilisation * slots / seconds, seconds, exponential, slots, cpu, 1);
  }

  /** The fewest workers within 2% of the best goodput and, below capacity, 25% of the best p99. */
  private static Phase bestFixed(Load load, long seed) {
    List<Phase> sweep = new ArrayList<>();
    double busy = Math.min(load.rate() * load.seconds(), load.slots());
    for (int size = Math.max(1, (int) busy); size <= 2 * busy + 4; size += 1 + size / 10) {
      sweep.add(Phase.play(new SimulatedPool(size, size), load, seed));
    }
    int most = sweep.stream().mapToInt(phase -> phase.settled.good).max().orElseThrow();
    sweep.removeIf(phase -> phase.settled.good < 0.98 * most);
    long least = sweep.stream().mapToLong(Phase::p99).min().orElseThrow();
    sweep.removeIf(phase -> phase.isBelowCapacity() && phase.p99() > 1.25 * least);
    return sweep.get(0);
  }

  @Test
  void mostPhases_meetEachTarget() {
    SplittableRandom random = new SplittableRandom(SEED);
    SimulatedPool pool = new SimulatedPool(1, 256);
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < PHASES; i++) {
      Load load = draw(random);
      long seed = random.nextLong();
      pool.decisions.clear();
      Match match = new Match(Phase.play(pool, load, seed), bestFixed(load, seed));
      matches.add(match);
      if (!(match.goodputHolds() && match.workersHold() && match.p99Holds())) {
        System.out.printf(
            "%.1f ms, %.0f slots, %.1f busy: goodput %.2f, workers %.1f for %.0f, p99 %.1fx: %s%n",
            1e3 * load.seconds(),
            load.slots(),
            load.rate() * load.seconds(),
            (double) match.ours.afterFiveSeconds.good / match.best.afterFiveSeconds.good,
            match.ours.settled.workers(),
            match.best.settled.workers(),
            (double) match.ours.p99() / match.best.p99(),
            pool.decisions.stream()
                .map(it -> it.from() + ">" + it.to() + it.reason().name().charAt(0))
                .toList());
      }
    }

    double goodput = share("goodput", matches, Match::goodputHolds);
    double workers = share("workers", matches, Match::workersHold);
    double p99 =
        share(
            "p99",
            matches.stream().filter(it -> it.ours.isBelowCapacity()).toList(),
            Match::p99Holds);
    assertThat(List.of(goodput, workers, p99)).allMatch(share -> share >= 0.85);
  }

  private static double share(String target, List<Match> matches, Predicate<Match> holds) {
    long met = matches.stream().filter(holds).count();
    System.out.printf("%s: met in %d of %d phases, seed %d%n", target, met, matches.size(), SEED);
    return (double) met / matches.size();
  }
}
