package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.slices.SlicedResult;
import dev.poolbench.measure.run.slices.SlicedRounds;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that are compared with each other. A round runs each once, and all by the same engine. */
final class ComparisonGroup {
  private final String name;
  private final List<Selection> members;
  private final RunContext context;

  /** Empty if the rows could not be listed, and so cannot be hooked. */
  private final Map<Selection, DiscoveredRow> listed = new LinkedHashMap<>();

  private @Nullable SlicedRounds slices;
  private Optional<String> whyForks = Optional.empty();
  private boolean identical;
  private boolean failedInSlices;
  private boolean forksAreBrief;
  private int rounds;
  private Duration played = Duration.ZERO;

  /** In whole forks, which run as JMH's flags say and nothing else. */
  ComparisonGroup(String name, List<Selection> members, RunContext context) {
    this.name = name;
    this.members = new ArrayList<>(members);
    this.context = context;
  }

  static ComparisonGroup ofRows(
      String name, List<DiscoveredRow> rows, boolean sliced, RunContext context) {
    ComparisonGroup group =
        new ComparisonGroup(name, rows.stream().map(DiscoveredRow::selection).toList(), context);
    rows.forEach(row -> group.listed.put(row.selection(), row));
    if (sliced) {
      group.slices = new SlicedRounds(rows, context.starter(), context.memory(), context::mayRun);
    }
    return group;
  }

  /**
   * All members start again in whole forks, since a ratio would hold the engines' difference too.
   */
  void fallBack(String reason) {
    context.progress().abandoned(members.size() * rounds);
    members.forEach(context.store()::discard);
    slices = null;
    whyForks = Optional.of(reason);
    rounds = 0;
    played = Duration.ZERO;
    context.progress().fallingBack(name, reason);
  }

  /** Whole forks that are as brief as the slices were will decide. */
  void distrustSlices(String reason) {
    failedInSlices = true;
    forksAreBrief = true;
    fallBack(reason);
  }

  boolean failedInSlices() {
    return failedInSlices;
  }

  void settleAsIdentical() {
    identical = true;
  }

  boolean isIdentical() {
    return identical;
  }

  boolean isSliced() {
    return slices != null;
  }

  List<DiscoveredRow> listedRows() {
    return List.copyOf(listed.values());
  }

  void keepOnly(Predicate<RowKey> wanted) {
    members.removeIf(member -> !member.isWholeJar() && !wanted.test(member.pattern()));
    if (slices != null) {
      slices.keepOnly(wanted);
    }
  }

  String name() {
    return name;
  }

  List<Selection> members() {
    return members;
  }

  boolean covers(RowKey row) {
    return members.stream().anyMatch(member -> member.covers(row));
  }

  Optional<String> whyForks() {
    return whyForks;
  }

  int rounds() {
    return rounds;
  }

  Duration timeForARound() {
    return played.dividedBy(Math.max(1, rounds));
  }

  int mostRoundsAtOnce() {
    if (identical || members.stream().noneMatch(context::mayRun)) {
      return 0;
    }
    return slices == null ? 1 : slices.mostAtOnce();
  }

  void play(int more) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Optional<String> reason = slices == null ? Optional.empty() : playInSlices(slices, more);
    if (reason.isPresent()) {
      context.interruption().checkAfterFailure();
      forksAreBrief = context.fallsBackBriefly();
      fallBack(reason.get());
      start = System.nanoTime();
    }
    if (slices == null) {
      playInForks();
    }
    played = played.plusNanos(System.nanoTime() - start);
  }

  /** Returns the reason to fall back, if one shows. */
  private Optional<String> playInSlices(SlicedRounds sliced, int more)
      throws IOException, InterruptedException {
    context.interruption().check();
    context.progress().starting(name, members.size() * more);
    sliced.plan(rounds, more);
    rounds += more;
    Optional<String> reason = Optional.empty();
    while (reason.isEmpty() && sliced.hasPlannedRounds()) {
      SlicedResult batch = sliced.playBatch();
      for (ForkResult fork : batch.forks()) {
        context.keep(fork);
      }
      reason = batch.whyForks();
    }
    return reason;
  }

  private void playInForks() throws IOException, InterruptedException {
    // Every other round mirrors the last, so that a steady trend favours no member.
    if (rounds % 2 == 0) {
      Collections.shuffle(members);
    } else {
      Collections.reverse(members);
    }
    for (Selection member : members) {
      if (context.mayRun(member)) {
        context.interruption().check();
        context.progress().starting(member, 1);
        context.keep(fork(member));
      }
    }
    rounds++;
  }

  /** Even alone, a hooked JVM gains a limit on hangs, and ends if this one is killed. */
  private ForkResult fork(Selection member) throws IOException, InterruptedException {
    DiscoveredRow row = listed.get(member);
    return row == null
        ? context.starter().runUnhooked(member, rounds)
        : context
            .starter()
            .runAlone(member, rounds, forksAreBrief ? row.brief() : row.whole(), List.of());
  }
}
