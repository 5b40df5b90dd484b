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

/** Plays one contest's rounds in waves that fit the memory. The first round is its scout. */
final class SlicedRounds {
  private record Start(Entrant entrant, int round) {}

  private final List<Entrant> entrants;
  private final Stage stage;
  private final Map<Cell, Long> memoryNeeded = new HashMap<>();

  SlicedRounds(List<Entrant> entrants, Stage stage) {
    this.entrants = entrants;
    this.stage = stage;
  }

  int mostAtOnce() {
    long oneRound = memoryNeeded.values().stream().mapToLong(Long::longValue).sum();
    return oneRound == 0 ? 1 : (int) Math.max(1, stage.memory() / oneRound);
  }

  /** Throws only in the first round, which is then to be played again in whole forks. */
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
      Wave wave = new Wave(firstRound == 0);
      try {
        List<Start> started = fill(wave, starts);
        if (firstRound == 0 && started.size() == 1 && !starts.isEmpty()) {
          throw new NeedsForks("two of its JVMs may not fit in memory; -Xmx would tell");
        }
        Optional<LiveJvm> failed = wave.setUp();
        if (firstRound == 0 && failed.isPresent() && wave.jvms().indexOf(failed.get()) > 0) {
          wave = againstSharing(wave, started, failed.get());
        }
        stage.fail(wave.play());
        // The heap may grow further in another JVM.
        wave.jvms().forEach(jvm -> remember(jvm, Math.min(2 * jvm.largestHeap(), jvm.heapLimit())));
      } finally {
        wave.abandon();
      }
    }
  }

  /** Starts at least one JVM. One that is not known yet is taken to be like the one before it. */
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
        last = memoryNeeded.getOrDefault(cell, Memory.ofJvm(jvm.heapLimit()));
        taken += last;
      }
    }
    return started;
  }

  private void remember(LiveJvm jvm, long heap) {
    memoryNeeded.merge(jvm.cell(), Memory.ofJvm(heap), Math::max);
  }

  /**
   * A set-up that failed after another's passed may need something to itself, such as a port. Then
   * it passes when it goes first, and another fails. Otherwise the failure stands.
   */
  private Wave againstSharing(Wave first, List<Start> started, LiveJvm failed)
      throws IOException, InterruptedException, NeedsForks {
    String cause = failed.failure().orElse("");
    first.abandon();
    Collections.swap(started, 0, first.jvms().indexOf(failed));
    Wave second = new Wave(true);
    boolean passed = false;
    try {
      fill(second, new ArrayDeque<>(started));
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
