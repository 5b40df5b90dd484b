package dev.poolbench.measure.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan: goes round its contests in shuffled order until none is due another round. A suite
 * and a gate on two jars are both plans.
 */
public final class Rounds {
  private static final String EVERYTHING = "every row";

  private final Plan plan;
  private final Design design;
  private final Stage stage;
  private final long startNanos = System.nanoTime();
  private final List<Contest> contests = new ArrayList<>();

  private Rounds(Plan plan, Design design, Stage stage) {
    this.plan = plan;
    this.design = design;
    this.stage = stage;
  }

  /** Saves the results after each round or wave, and on Ctrl-C. */
  @SuppressWarnings("try") // The lock only has to be held.
  public static Outcome run(Plan plan, Design design, Launcher launcher, PrintStream progressLog)
      throws IOException, InterruptedException {
    try (Interruption interruption = Interruption.watch(launcher);
        Closeable lock = design.goesRowByRow() ? JmhLock.take() : null;
        Scratch scratch = new Scratch()) {
      Stage stage =
          new Stage(
              launcher,
              scratch,
              interruption,
              new Progress(progressLog),
              Memory.allowance(),
              new LinkedHashMap<>(),
              plan.failFast());
      try {
        return new Rounds(plan, design, stage).run();
      } catch (BadInputException | IOException e) {
        // Ctrl-C may have killed a fork, which then left no results.
        interruption.checkAfterFailure();
        throw e;
      }
    }
  }

  private Outcome run() throws IOException, InterruptedException {
    formContests();
    Budget budget = design.budget();
    Stopping stopping = budget == null ? null : new Stopping(budget, contests, startNanos);
    long cells = contests.stream().mapToLong(contest -> contest.cells().size()).sum();
    stage.progress().expect(cells * plan.rounds(), stopping);
    stage.launcher().record(Environment.ENGINE, design.engine().name().toLowerCase(Locale.ROOT));
    if (stopping != null && stopping.decides()) {
      stage.launcher().record(Environment.BUDGET, Progress.clock(stopping.time()));
    }
    List<Contest> order = new ArrayList<>(contests);
    for (boolean played = true; played; ) {
      played = false;
      Collections.shuffle(order);
      for (Contest contest : order) {
        int rounds = roundsFor(contest, stopping);
        if (rounds > 0) {
          contest.play(rounds);
          save(contest);
          played = true;
          if (stopping != null) {
            stopping.look();
          }
        }
      }
    }
    return new Outcome(stage.failures(), notes(stopping), this::timeForARound);
  }

  private void formContests() throws IOException, InterruptedException {
    try {
      if (design.goesRowByRow()) {
        stage.launcher().ignoreJmhLock();
        survey().forEach((conditions, rows) -> contests.add(contestOf(conditions, rows)));
      } else {
        contests.add(new Contest(EVERYTHING, plan.cells(), stage));
      }
    } catch (NeedsForks e) {
      stage.interruption().checkAfterFailure();
      contests.add(new Contest(EVERYTHING, plan.cells(), stage));
      if (design.engine() == Engine.SLICES) {
        contests.get(0).fallBack(e.reason());
      }
    }
  }

  private Map<RowKey, List<Entrant>> survey() throws IOException, InterruptedException, NeedsForks {
    stage.scratch().checkSockets();
    Survey survey = new Survey(stage.launcher(), stage.scratch());
    List<Entrant> rows = new ArrayList<>();
    for (Cell cell : plan.cells()) {
      stage.interruption().check();
      rows.addAll(survey.rowsOf(cell));
    }
    return rows.stream()
        .distinct()
        .collect(
            groupingBy(
                row -> design.conditionsOf().apply(row.cell().key()),
                LinkedHashMap::new,
                toList()));
  }

  private Contest contestOf(RowKey conditions, List<Entrant> rows) {
    boolean sliced = design.engine() == Engine.SLICES;
    boolean severalModes = stage.launcher().flags().hasSeveralModes();
    String name = conditions + (severalModes ? " " + conditions.mode() : "");
    Contest contest = Contest.ofRows(name, rows, sliced, stage);
    rows.stream()
        .flatMap(row -> design.whyForks().apply(row.cell().key()).or(row::whyForks).stream())
        .findFirst()
        .filter(reason -> sliced)
        .ifPresent(contest::fallBack);
    return contest;
  }

  private int roundsFor(Contest contest, @Nullable Stopping stopping) {
    int most = Math.min(plan.rounds() - contest.rounds(), contest.mostRoundsAtOnce());
    most = lostASide() && contest.rounds() > 0 ? 0 : Math.min(most, design.jvmsForACell());
    return stopping == null ? most : (int) Math.min(most, stopping.roundsFor(contest));
  }

  /** With all that one jar has to measure gone, there is nothing to compare. */
  private boolean lostASide() {
    Set<Cell> failed = stage.failures().keySet();
    return contests.stream()
        .flatMap(contest -> contest.cells().stream())
        .collect(groupingBy(Cell::side))
        .values()
        .stream()
        .anyMatch(failed::containsAll);
  }

  private void save(Contest played) throws IOException, InterruptedException {
    stage.interruption().check();
    Launcher launcher = stage.launcher();
    if (played.whyForks().isPresent()) {
      launcher.record("in forks: " + played.name(), played.whyForks().get());
    }
    int rounds = contests.stream().mapToInt(Contest::rounds).max().orElse(0);
    launcher.record(Environment.ROUNDS, (design.budget() == null ? "" : "up to ") + rounds);
    launcher.save(stage.failures().keySet());
  }

  private List<String> notes(@Nullable Stopping stopping) {
    List<String> notes = new ArrayList<>();
    for (Contest contest : contests) {
      contest.whyForks().ifPresent(why -> notes.add(Progress.fallback(contest.name(), why)));
    }
    if (stopping != null && stopping.decides()) {
      notes.add(
          "%d of %d rows were decided in %s, with a budget of %s."
              .formatted(
                  stopping.decidedRows(),
                  stopping.rows(),
                  Progress.clock(stopping.time().minus(stopping.timeLeft())),
                  Progress.clock(stopping.time())));
    }
    return notes;
  }

  private Duration timeForARound(RowKey row) {
    return contests.stream()
        .filter(contest -> contest.covers(row))
        .map(Contest::timeForARound)
        .findFirst()
        .orElse(Duration.ZERO);
  }
}
