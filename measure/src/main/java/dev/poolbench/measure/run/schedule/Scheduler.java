package dev.poolbench.measure.run.schedule;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.Interruption;
import dev.poolbench.measure.run.launch.IterationSettings;
import dev.poolbench.measure.run.launch.JmhLock;
import dev.poolbench.measure.run.launch.Launcher;
import dev.poolbench.measure.run.launch.RowLister;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.launch.ScratchFolder;
import dev.poolbench.measure.run.slices.MemoryBudget;
import dev.poolbench.measure.run.store.ResultStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan: goes round its comparison groups in shuffled order until none is due another round.
 * A suite and a gate on two jars are both plans.
 */
public final class Scheduler {
  private static final String EVERYTHING = "every row";

  private final Plan plan;
  private final RunSettings settings;
  private final RunContext context;
  private final ResultStore store;
  private final @Nullable RowInspector inspector;
  private final long startNanos = System.nanoTime();
  private final List<ComparisonGroup> groups = new ArrayList<>();

  private Scheduler(
      Plan plan, RunSettings settings, RunContext context, @Nullable RowInspector inspector) {
    this.inspector = inspector;
    this.plan = plan;
    this.settings = settings;
    this.context = context;
    this.store = context.store();
  }

  public static RunSummary run(
      Plan plan, RunSettings settings, Launcher launcher, ResultStore store, PrintStream progress)
      throws IOException, InterruptedException {
    return run(plan, settings, launcher, store, progress, null);
  }

  /** Saves the store after each group's turn, and on Ctrl-C. */
  @SuppressWarnings("try") // The lock only has to be held.
  public static RunSummary run(
      Plan plan,
      RunSettings settings,
      Launcher launcher,
      ResultStore store,
      PrintStream progress,
      @Nullable RowInspector inspector)
      throws IOException, InterruptedException {
    try (Interruption interruption = Interruption.watch(store::save, store.folder());
        Closeable lock = JmhLock.take();
        ScratchFolder scratch = new ScratchFolder()) {
      RunContext context =
          new RunContext(
              new RowStarter(
                  launcher,
                  scratch,
                  interruption,
                  store.folder().resolve("profiles"),
                  inspector != null),
              store,
              new Progress(progress),
              MemoryBudget.available(),
              plan.failFast(),
              /* fallsBackBriefly= */ inspector != null);
      try {
        return new Scheduler(plan, settings, context, inspector).run();
      } catch (BadInputException | IOException e) {
        // Ctrl-C may have killed a fork, which then left no results.
        interruption.checkAfterFailure();
        store.save();
        throw e;
      }
    }
  }

  private RunSummary run() throws IOException, InterruptedException {
    formGroups();
    Budget budget = settings.budget();
    BudgetTracker tracker = budget == null ? null : new BudgetTracker(budget, groups, startNanos);
    store.record(Environment.ENGINE, settings.engine().name().toLowerCase(Locale.ROOT));
    recordBudget(tracker);
    TimeLimit limit = settings.timeLimit();
    if (limit != null) {
      playWithin(limit);
    } else {
      context.progress().expect(members() * plan.rounds(), tracker);
      playPass(tracker);
      addFurtherRows(tracker);
      do {
        while (playPass(tracker)) {
          // A group that is due no more rounds is passed over.
        }
      } while (replaceMisleadingSlices());
      explain();
    }
    context.progress().done();
    return new RunSummary(store.failures(), notes(tracker), this::timeForARound);
  }

  private void recordBudget(@Nullable BudgetTracker tracker) {
    if (tracker != null) {
      store.record(Environment.BUDGET, IterationSettings.asClock(tracker.time()));
    }
  }

  private void addFurtherRows(@Nullable BudgetTracker tracker) throws IOException {
    if (inspector != null) {
      List<DiscoveredRow> further =
          inspector.furtherRows(groups.stream().flatMap(it -> it.listedRows().stream()).toList());
      addGroups(further, /* namingModes= */ true);
      context.progress().expectMore((long) further.size() * plan.rounds());
      recordBudget(tracker);
    }
  }

  /** True if some group starts again in whole forks. */
  private boolean replaceMisleadingSlices() throws IOException, InterruptedException {
    boolean any = false;
    for (ComparisonGroup group : groups) {
      Optional<String> reason =
          inspector != null && group.isSliced()
              ? inspector.whySlicesMislead(group.listedRows(), context.starter())
              : Optional.empty();
      reason.ifPresent(group::distrustSlices);
      any |= reason.isPresent();
    }
    return any;
  }

  private void explain() throws IOException, InterruptedException {
    if (inspector != null) {
      for (ComparisonGroup group : groups) {
        inspector.explain(group.listedRows(), context.starter());
      }
    }
  }

  /** Only the clock stops these rounds, so ordinary intervals hold. */
  private void playWithin(TimeLimit limit) throws IOException, InterruptedException {
    Duration estimate = Duration.ZERO;
    for (int round = 1; round <= plan.rounds(); round++) {
      Duration left = limit.time().minusNanos(System.nanoTime() - startNanos);
      if (round > limit.roundsForAll() && left.compareTo(estimate) < 0) {
        return;
      }
      context.progress().startingRound(round, left);
      long start = System.nanoTime();
      playPass(null);
      estimate = Duration.ofNanos(System.nanoTime() - start);
      if (round == limit.roundsForAll()) {
        long before = members();
        Predicate<RowKey> wanted = limit.shortlist().choose();
        groups.forEach(group -> group.keepOnly(wanted));
        estimate = estimate.multipliedBy(members()).dividedBy(before);
      }
    }
  }

  /** Gives each group the rounds that it is due now. False if none was due any. */
  private boolean playPass(@Nullable BudgetTracker tracker)
      throws IOException, InterruptedException {
    List<ComparisonGroup> due = new ArrayList<>(groups);
    due.removeIf(group -> roundsFor(group, tracker) <= 0);
    Collections.shuffle(due);
    try {
      for (ComparisonGroup group : tracker == null ? due : tracker.choose(due)) {
        int rounds = roundsFor(group, tracker);
        if (rounds > 0) {
          group.play(rounds);
          settleIfIdentical(group);
          save(group);
          if (tracker != null) {
            tracker.findUndecided();
          }
        }
      }
    } finally {
      context.launcher().endRound();
    }
    return !due.isEmpty();
  }

  private void settleIfIdentical(ComparisonGroup group) throws IOException {
    if (inspector != null
        && group.rounds() == 1
        && !group.failedInSlices()
        && inspector.areIdentical(group.listedRows(), context.starter())) {
      group.settleAsIdentical();
      context.progress().expectMore(group.members().size() * (1L - plan.rounds()));
    }
  }

  private long members() {
    return groups.stream().mapToLong(group -> group.members().size()).sum();
  }

  private void formGroups() throws IOException, InterruptedException {
    context.launcher().ignoreJmhLock();
    RowLister.Listing listing = new RowLister(context.starter()).list(plan.selections());
    if (listing.whyNot().isPresent()) {
      context.interruption().checkAfterFailure();
      groups.add(new ComparisonGroup(EVERYTHING, plan.selections(), context));
      listing.whyNot().filter(reason -> settings.takesTurns()).ifPresent(groups.get(0)::fallBack);
      return;
    }
    addGroups(listing.rows(), context.launcher().flags().hasSeveralModes());
  }

  private void addGroups(List<DiscoveredRow> listed, boolean namingModes) {
    listed.stream()
        .collect(
            groupingBy(
                row -> settings.conditionsOf().apply(row.key()), LinkedHashMap::new, toList()))
        .forEach((conditions, rows) -> groups.add(groupOf(conditions, rows, namingModes)));
  }

  private ComparisonGroup groupOf(
      RowKey conditions, List<DiscoveredRow> rows, boolean namingModes) {
    String name = conditions + (namingModes ? " " + conditions.mode() : "");
    ComparisonGroup group = ComparisonGroup.ofRows(name, rows, settings.takesTurns(), context);
    rows.stream()
        .flatMap(row -> settings.whyForks().apply(row.key()).or(row::whyForks).stream())
        .findFirst()
        .filter(reason -> settings.takesTurns())
        .ifPresent(group::fallBack);
    return group;
  }

  private int roundsFor(ComparisonGroup group, @Nullable BudgetTracker tracker) {
    int most = Math.min(plan.rounds() - group.rounds(), group.mostRoundsAtOnce());
    most = lostASide() && group.rounds() > 0 ? 0 : Math.min(most, settings.roundsAtOnce());
    return tracker == null ? most : (int) Math.min(most, tracker.roundsFor(group));
  }

  /** With all that one jar has to measure gone, there is nothing to compare. */
  private boolean lostASide() {
    Set<Selection> failed = store.failures().keySet();
    return groups.stream()
        .flatMap(group -> group.members().stream())
        .collect(groupingBy(Selection::side))
        .values()
        .stream()
        .anyMatch(failed::containsAll);
  }

  private void save(ComparisonGroup played) throws IOException, InterruptedException {
    context.interruption().check();
    played.whyForks().ifPresent(reason -> store.record("in forks: " + played.name(), reason));
    int rounds = groups.stream().mapToInt(ComparisonGroup::rounds).max().orElse(0);
    store.record(
        Environment.ROUNDS,
        (settings.budget() == null && settings.timeLimit() == null ? "" : "up to ") + rounds);
    store.save();
  }

  private List<String> notes(@Nullable BudgetTracker tracker) {
    List<String> notes = new ArrayList<>();
    for (ComparisonGroup group : groups) {
      group.whyForks().ifPresent(why -> notes.add(Progress.fallback(group.name(), why)));
    }
    if (tracker != null) {
      notes.add(
          "%d of %d rows were decided in %s, with a budget of %s."
              .formatted(
                  tracker.decidedRows(),
                  tracker.rows(),
                  IterationSettings.asClock(tracker.time().minus(tracker.timeLeft())),
                  IterationSettings.asClock(tracker.time())));
    }
    return notes;
  }

  private Duration timeForARound(RowKey row) {
    return groups.stream()
        .filter(group -> group.covers(row))
        .map(ComparisonGroup::timeForARound)
        .findFirst()
        .orElse(Duration.ZERO);
  }
}
