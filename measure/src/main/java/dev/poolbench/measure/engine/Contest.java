package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.RowKey;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cells that are compared with each other. A round gives each one JVM, all by the same engine. */
final class Contest {
  private final String name;
  private final List<Cell> order;
  private final Stage stage;

  /** Empty if the cells cannot be hooked. */
  private final Map<Cell, Entrant> entrants = new HashMap<>();

  private @Nullable SlicedRounds slices;
  private @Nullable String whyForks;
  private int rounds;
  private Duration played = Duration.ZERO;

  /** In whole forks, which run as JMH's flags say and nothing else. */
  Contest(String name, List<Cell> cells, Stage stage) {
    this.name = name;
    this.order = new ArrayList<>(cells);
    this.stage = stage;
  }

  static Contest ofRows(String name, List<Entrant> rows, boolean sliced, Stage stage) {
    Contest contest = new Contest(name, rows.stream().map(Entrant::cell).toList(), stage);
    rows.forEach(row -> contest.entrants.put(row.cell(), row));
    contest.slices = sliced ? new SlicedRounds(rows, stage) : null;
    return contest;
  }

  /** All cells do, since a ratio between unlike engines would hold their difference too. */
  void fallBack(String reason) {
    slices = null;
    whyForks = reason;
    stage.progress().fallingBack(name, reason);
  }

  String name() {
    return name;
  }

  List<Cell> cells() {
    return order;
  }

  boolean covers(RowKey row) {
    return order.stream().anyMatch(cell -> cell.covers(row));
  }

  Optional<String> whyForks() {
    return Optional.ofNullable(whyForks);
  }

  int rounds() {
    return rounds;
  }

  Duration timeForARound() {
    return played.dividedBy(Math.max(1, rounds));
  }

  int mostRoundsAtOnce() {
    if (order.stream().noneMatch(stage::mayRun)) {
      return 0;
    }
    return slices == null ? 1 : slices.mostAtOnce();
  }

  void play(int more) throws IOException, InterruptedException {
    long start = System.nanoTime();
    if (slices != null) {
      try {
        stage.interruption().check();
        stage.progress().starting(name + ", in slices", order.size() * more);
        slices.play(rounds, more);
      } catch (NeedsForks e) {
        stage.interruption().checkAfterFailure();
        stage.progress().abandoned(order.size() * (rounds + more));
        fallBack(e.reason());
        rounds = 0;
        played = Duration.ZERO;
        start = System.nanoTime();
      }
    }
    if (slices == null) {
      playInForks();
    }
    rounds += slices == null ? 1 : more;
    played = played.plusNanos(System.nanoTime() - start);
  }

  private void playInForks() throws IOException, InterruptedException {
    // Every other round mirrors the last, so that a steady trend favours no cell.
    if (rounds % 2 == 0) {
      Collections.shuffle(order);
    } else {
      Collections.reverse(order);
    }
    for (Cell cell : order) {
      if (stage.mayRun(cell)) {
        stage.interruption().check();
        stage.progress().starting(cell, 1);
        stage.fail(fork(cell));
      }
    }
  }

  /** Alone, a hooked JVM gains a limit on hangs, and ends if this one is killed. */
  private Map<Cell, String> fork(Cell cell) throws IOException, InterruptedException {
    Entrant entrant = entrants.get(cell);
    if (entrant == null) {
      return stage.launcher().fork(cell, rounds);
    }
    LiveJvm jvm = new LiveJvm(cell, rounds, entrant.whole(), stage.launcher(), stage.scratch());
    jvm.awaitStart();
    while (!jvm.hasEnded()) {
      jvm.takeTurn();
    }
    return jvm.failure().map(cause -> Map.of(cell, cause)).orElse(Map.of());
  }
}
