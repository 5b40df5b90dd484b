package dev.poolbench.measure.engine;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs one whole fork of each cell per round, in shuffled order, so that drift hits all alike. */
public final class Rounds implements Engine {
  private final PrintStream progressLog;

  /** Set on Ctrl-C, which also kills the fork under way: that is no failure of its benchmark. */
  @GuardedBy("this")
  private boolean stopped;

  public Rounds(PrintStream progressLog) {
    this.progressLog = progressLog;
  }

  /** Saves the results after each round, and on Ctrl-C. */
  @Override
  public Map<Cell, String> run(Plan plan, Launcher launcher)
      throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(launcher)));
    Progress progress = new Progress(progressLog, plan.cells().size() * plan.rounds());
    Map<Cell, String> failures = new LinkedHashMap<>();
    List<Cell> order = new ArrayList<>(plan.cells());
    try {
      for (int round = 0; round < plan.rounds(); round++) {
        // Every other round mirrors the last, so that a steady trend favours no cell.
        if (round % 2 == 0) {
          Collections.shuffle(order);
        } else {
          Collections.reverse(order);
        }
        for (Cell cell : order) {
          if (failures.isEmpty() || !(plan.failFast() || failures.containsKey(cell))) {
            progress.starting(cell);
            failures.putAll(launcher.fork(cell, round));
          }
        }
        save(launcher, failures.keySet());
      }
    } finally {
      finish();
    }
    return failures;
  }

  /** Failures take effect only here, so that Ctrl-C does not cost a cell its earlier forks. */
  private synchronized void save(Launcher launcher, Set<Cell> failed) throws IOException {
    if (!stopped) {
      launcher.save(failed);
    }
  }

  private synchronized void finish() {
    stopped = true;
  }

  private synchronized void stop(Launcher launcher) {
    if (stopped) {
      return;
    }
    stopped = true;
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
    try {
      launcher.save(Set.of());
      System.err.println("Interrupted. The finished forks are in " + launcher.folder());
    } catch (IOException e) {
      System.err.println("Interrupted, and the results could not be saved: " + e);
    }
  }
}
