package dev.poolbench.stress.program;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A few threads, each with a few steps.
 *
 * @param setup makes a fresh fixture, and describes it in its {@code toString}
 */
record Program<S extends Fixture>(Supplier<S> setup, List<List<Step<S>>> threads) {
  /** The programs that lack one thread, and then those that lack one step. */
  List<Program<S>> smaller() {
    List<Program<S>> programs = new ArrayList<>();
    for (int thread = 0; thread < threads.size() && threads.size() > 1; thread++) {
      programs.add(new Program<>(setup, without(threads, thread)));
    }
    for (int thread = 0; thread < threads.size(); thread++) {
      List<Step<S>> steps = threads.get(thread);
      for (int step = 0; step < steps.size() && steps.size() > 1; step++) {
        List<List<Step<S>>> shorter = new ArrayList<>(threads);
        shorter.set(thread, without(steps, step));
        programs.add(new Program<>(setup, shorter));
      }
    }
    return programs;
  }

  private static <T> List<T> without(List<T> all, int index) {
    List<T> rest = new ArrayList<>(all);
    rest.remove(index);
    return rest;
  }

  @Override
  public String toString() {
    return IntStream.range(0, threads.size())
        .mapToObj(
            thread ->
                threads.get(thread).stream()
                    .map(Step::text)
                    .collect(joining("; ", "\n  thread " + (thread + 1) + ": ", "")))
        .collect(joining("", "  given " + setup, ""));
  }
}
