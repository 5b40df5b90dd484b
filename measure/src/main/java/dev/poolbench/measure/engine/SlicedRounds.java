package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plays one contest's rounds in waves that fit the memory. The first ones are scouted. */
final class SlicedRounds {
  private record Start(Entrant entrant, int round) {}

  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  private final List<Entrant> entrants;
  private final Stage stage;
  private final Map<Cell, List<Scout>> reports = new HashMap<>();
  private final Map<Cell, Long> memoryNeeded = new HashMap<>();

  SlicedRounds(List<Entrant> entrants, Stage stage) {
    this.entrants = entrants;
    this.stage = stage;
  }

  int mostAtOnce() {
    long oneRound = memoryNeeded.values().stream().mapToLong(Long::longValue).sum();
    // The scout of a lone cell cannot show whether two of its JVMs get along.
    return oneRound == 0 || entrants.size() == 1 ? 1 : (int) Math.max(1, stage.memory() / oneRound);
  }

  /**
   * Throws only from the first two rounds. Every run has those, so whole forks will replace them.
   */
  void play(int firstRound, int rounds) throws IOException, InterruptedException, NeedsForks {
    Deque<Start> starts = new ArrayDeque<>();
    for (int round = firstRound; round < firstRound + rounds; round++) {
      List<Entrant> order = new ArrayList<>(entrants);
      Collections.shuffle(order);
      for (Entrant entrant : order) {
        starts.add(new Start(entrant, round));
      }
    }
    while (!starts.isEmpty()) {
      Wave wave = new Wave(firstRound < Budget.LEAST_ROUNDS, reports);
      try {
        List<Start> started = fill(wave, starts);
        if (firstRound == 0 && started.size() == 1 && !starts.isEmpty()) {
          throw new NeedsForks("two of its JVMs may not fit in memory; -Xmx would tell");
        }
        Optional<LiveJvm> failed = wave.setUp();
        if (firstRound == 0 && failed.isPresent() && wave.jvms().indexOf(failed.get()) > 0) {
          wave = againstSharing(wave, started, failed.get(), starts);
        }
        try {
          wave.play();
        } finally {
          // Even before falling back, since a fresh JVM might not fail again.
          stage.fail(wave.failures());
        }
        // The heap may grow further in another JVM.
        wave.jvms().forEach(jvm -> remember(jvm, Math.min(2 * jvm.largestHeap(), jvm.heapLimit())));
      } finally {
        wave.abandon();
      }
    }
  }

  /**
   * Starts at least one JVM. One that is not known yet starts alone, and is taken to be like the
   * one before it. Known ones start side by side, one for each CPU.
   */
  private List<Start> fill(Wave wave, Deque<Start> starts)
      throws IOException, InterruptedException {
    List<Start> started = new ArrayList<>();
    long taken = 0;
    long last = 0;
    while (!starts.isEmpty()) {
      Cell cell = starts.element().entrant().cell();
      if (taken > 0 && taken + memoryNeeded.getOrDefault(cell, last) > stage.memory()) {
        break;
      }
      Start start = starts.remove();
      if (stage.mayRun(cell)) {
        stage.interruption().check();
        LiveJvm jvm =
            new LiveJvm(
                cell, start.round(), start.entrant().sliced(), stage.launcher(), stage.scratch());
        wave.add(jvm);
        started.add(start);
        wave.awaitStarts(memoryNeeded.containsKey(cell) ? CPUS - 1 : 0);
        last = memoryNeeded.getOrDefault(cell, Memory.ofJvm(jvm.heapLimit()));
        taken += last;
      }
    }
    wave.awaitStarts(0);
    return started;
  }

  private void remember(LiveJvm jvm, long heap) {
    memoryNeeded.merge(jvm.cell(), Memory.ofJvm(heap), Math::max);
  }

  /**
   * A set-up that failed after another's passed may need something to itself, such as a port. Then
   * it passes when it goes first, and another fails. Otherwise the failure stands.
   */
  private Wave againstSharing(Wave first, List<Start> started, LiveJvm failed, Deque<Start> later)
      throws IOException, InterruptedException, NeedsForks {
    String cause = failed.failure().orElse("");
    first.abandon();
    Collections.swap(started, 0, first.jvms().indexOf(failed));
    Wave second = new Wave(true, reports);
    boolean passed = false;
    try {
      Deque<Start> again = new ArrayDeque<>(started);
      fill(second, again);
      later.addAll(again);
      if (second.setUp().filter(jvm -> !jvm.cell().equals(failed.cell())).isPresent()) {
        throw new NeedsForks("it cannot be set up in two JVMs at once (" + cause + ")");
      }
      stage.fail(Map.of(failed.cell(), cause));
      passed = true;
      return second;
    } finally {
      if (!passed) {
        second.abandon();
      }
    }
  }
}
