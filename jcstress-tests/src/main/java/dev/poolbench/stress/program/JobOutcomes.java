package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;

import dev.poolbench.internal.HiddenFutures;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;

/** What became of each job that a pool was given. */
final class JobOutcomes {
  /** A handler meets a job's future before the submitter does, so they are paired only later. */
  private record Fate(Object jobOrFuture, String text) {}

  private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
  private final Queue<Fate> outcomes = new ConcurrentLinkedQueue<>();

  void expect(Job job) {
    jobs.add(job);
  }

  void note(Runnable task, String fate) {
    outcomes.add(new Fate(task, fate));
  }

  /** The pool has handed a task back. Like any caller, the program then ends its future. */
  void noteHandedBack(Runnable task, String fate) {
    note(task, fate);
    // Cancelling a task of invokeAny makes even the timed call wait for ever, in the JDK too.
    if (task instanceof Future<?> future && !HiddenFutures.mayBeIn(task)) {
      future.cancel(false);
    }
  }

  void verify() {
    IdentityHashMap<Object, List<String>> byTask = new IdentityHashMap<>();
    for (Fate fate : outcomes) {
      byTask.computeIfAbsent(fate.jobOrFuture(), task -> new ArrayList<>()).add(fate.text());
    }
    for (Job job : jobs) {
      Future<?> future = job.future;
      List<String> met = new ArrayList<>(byTask.getOrDefault(job, List.of()));
      met.addAll(byTask.getOrDefault(future, List.of()));
      require(met.size() < 2, "a task met more than one fate: " + met);
      require(
          met.size() == 1 || job.cancelled,
          "a task was lost: it was not run, returned or rejected");
      require(future == null || future.isDone(), "a future never ends");
    }
  }
}
