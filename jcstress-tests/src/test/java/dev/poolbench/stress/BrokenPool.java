package dev.poolbench.stress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The real engine and queue, each with one realistic fault, and the test that must catch it. A
 * fault is an edit to a copy of one source file, made at build time.
 */
enum BrokenPool {
  NO_CAS(
      race("AddWorkerAtMaximum").widened("pool/control/CasControl", "^CTL.incrementAndGet(this)"),
      "pool/control/CasControl",
      "CTL.compareAndSet(this, word, word + 1)",
      "CTL.incrementAndGet(this) != 0"),
  NO_RETRY(
      race("AddWorkerRetry")
          .widened("pool/control/CasControl", "^CTL.compareAndSet(this, word, word + 1)"),
      "pool/control/CasControl",
      "if (CTL.compareAndSet(this, word, word + 1)) { return true; }",
      "return CTL.compareAndSet(this, word, word + 1);"),
  RETIRE_WITHOUT_CAS(
      race("SimultaneousExpiry").widened("pool/control/CasControl", "^CTL.decrementAndGet(this)"),
      "pool/control/CasControl",
      "CTL.compareAndSet(this, word, word - 1)",
      "CTL.decrementAndGet(this) != -1"),
  TIDY_WITHOUT_CAS(
      race("TerminatedOnce"),
      "pool/control/CasControl",
      "CTL.compareAndSet(this, word, pack(RunState.TIDYING, 0))",
      "CTL.getAndSet(this, pack(RunState.TIDYING, 0)) != -1"),
  NO_STATE_RECHECK(
      race("ExecuteVsShutdownNow")
          .widened("pool/control/Control", "queue.offer(^task)")
          .alsoRace("ExecuteVsShutdown")
          .widened("pool/control/Control", "queue.offer(^task)"),
      "pool/control/Control",
      "return isRunning() || !queue.remove(task);",
      "return true;"),
  ROLLBACK_WITHOUT_TERMINATION(
      race("FailedStartVsShutdown"),
      "pool/engine/Engine",
      "suppress(failure, cause); } tryTerminate(); } private static void suppress",
      "suppress(failure, cause); } } private static void suppress"),
  SETTERS_WITHOUT_CAS(
      race("RacingSizeSetters"),
      "pool/engine/SharedState",
      "LIMITS.compareAndSet(this, before, after)",
      "LIMITS.getAndSet(this, after) != null"),
  NO_LAST_LOOK(
      race("TakerWakeUp"),
      "queue/Waiters",
      "result = attempt.get(); if (result != null) { return result; } if (standby != null && countsAsAwake) {",
      "if (standby != null && countsAsAwake) {"),
  PUTTERS_NOT_WOKEN(
      race("PutterWakeUp"), "queue/WaitingQueue", "if (item != null) { putters.signal(); }", ""),
  FILL_WITHOUT_CAS(
      race("LastFreeSlot"),
      "queue/Segment",
      "return SLOT.compareAndSet(slots, index, (Object) null, item);",
      "if (get(index) != null) { return false; } SLOT.setVolatile(slots, index, item); return true;"),
  OLD_BOUND_LINGERS(
      fray("offerAndLoweredCapacity", "queue")
          .alsoRace("SetCapacityVsOffer")
          .widened("queue/Slots", "segment.fill((int) index, ^item)"),
      "queue/Slots",
      "if (lowered) {",
      "if (false) {"),
  LINK_WITHOUT_CAS(
      race("SegmentHandOver"),
      "queue/Segment",
      "return NEXT.compareAndSet(this, expected, newNext);",
      "next = newNext; return true;"),
  CORE_CHECKED_ONCE(
      race("AddWorkerAtCore").widened("pool/engine/Engine", "&& offerWorker(^task,"),
      "pool/engine/Engine",
      "shared.unfinished == null ? shared::coreSize : shared::maxSize",
      "shared::maxSize"),
  LATE_REFUSAL_UNREPORTED(
      race("AddWorkerVsShutdown"),
      "pool/engine/Engine",
      "settle(null); return false;",
      "settle(null); return true;"),
  STATE_CHECKED_THEN_SET(
      race("ShutdownVsShutdownNow"),
      "pool/control/CasControl",
      "CTL.updateAndGet( this, word -> stateOf(word).isBefore(target) ? pack(target, workersOf(word)) : word);",
      "if (state().isBefore(target)) { CTL.updateAndGet(this, word -> pack(target, workersOf(word))); }"),
  TERMINATED_TOO_SOON(
      race("Visibility").widened("pool/engine/TaskRunner", "^task.run();"),
      "pool/engine/Engine",
      "control.advanceTo(SHUTDOWN);",
      "control.advanceTo(SHUTDOWN); termination.countDown();"),
  COUNT_READ_BEFORE_QUEUEING(
      race("ExpiryVsExecute").widened("pool/engine/Engine", "control.enqueue(queue, ^task)"),
      "pool/engine/Engine",
      "if (control.enqueue(queue, task)) { ensureWorkerFor(task);",
      "int seen = control.workers(); if (control.enqueue(queue, task)) { if (seen == 0) { ensureWorkerFor(task); }"),
  NO_LOOK_BEFORE_THE_OFFER(
      race("RejectionVsWakeUp")
          .widened("pool/engine/FullQueueAdmission", "^engine.workers.workers()"),
      "pool/engine/FullQueueAdmission",
      "boolean hadFreeWorker = hasFreeWorker(round);",
      "boolean hadFreeWorker = false;"),

  NO_WORKER_RECHECK(
      fray("submittersAndExpiry", "cas"),
      "pool/engine/Engine",
      "try { coverBacklog(); } finally { tryTerminate(); }",
      "tryTerminate();"),
  EXIT_WITHOUT_TERMINATION(
      fray("submitterExpiryAndShutdown", "cas").alsoRace("LastExitVsShutdown"),
      "pool/engine/Engine",
      "try { coverBacklog(); } finally { tryTerminate(); }",
      "coverBacklog();"),
  SPLIT_WORDS_IN_WRONG_ORDER(
      fray("submitterResizeAndShutdown", "split"),
      "pool/control/SplitControl",
      "if (!count.compareAndSet(0, SEALED)) { return false; } advanceTo(RunState.TIDYING); return true;",
      "advanceTo(RunState.TIDYING); return count.compareAndSet(0, SEALED);"),
  STATE_GOES_BACK(
      fray("submitterAndBothShutdowns", "split"),
      "pool/control/SplitControl",
      "state.compareAndSet(current, target.ordinal())",
      "state.compareAndSet(state.get(), target.ordinal())"),
  NO_WAKE_UP_CHAIN(
      fray("backlogAndShutdown", "cas"), "pool/engine/Engine", "workers.wakeOne();", ""),
  WAKE_UP_REACHES_A_TASK(
      fray("taskAndShutdown", "cas"),
      "pool/engine/Worker",
      "try { interrupt(); } finally { idle.release(); }",
      "idle.release(); interrupt();"),
  STOP_INTERRUPT_CLEARED(
      fray("sleeperAndShutdownNow", "cas")
          .alsoRace("AddWorkerVsShutdownNow")
          .widened("pool/engine/Engine", "control.advanceTo(^STOP)"),
      "pool/engine/TaskRunner",
      "self.interrupt();",
      ""),
  LAGGING_DEMAND(
      fray("threadsFirstBurst", "cas"), "pool/engine/TaskRunner", "becameBusy.run();", ""),
  RESIZE_IGNORES_BACKLOG(
      fray("resizersAndSubmitter", "cas"),
      "pool/PoolManager",
      "engine.serveBacklog(pastCore ? shared::maxSize : shared::owedToBacklog);",
      ""),
  TAKE_WITHOUT_CAS(
      fray("takersAndRemover", "queue")
          .alsoRace("RemoveVsTake")
          .widened("queue/SlotRange", "here.take(i, ^content)"),
      "queue/Segment",
      "return SLOT.compareAndSet(slots, index, item, TAKEN);",
      "SLOT.setVolatile(slots, index, TAKEN); return true;"),
  AWAKE_TAKEN_FOR_RUNNING(
      fray("takersBeyondTheCpus", "queue").alsoRace("BarrierAfterBurst"),
      "queue/Standby",
      "awake.incrementAndGet();",
      "while (awake.get() >= cpus && !Thread.currentThread().isInterrupted()) { java.util.concurrent.locks.LockSupport.park(); } awake.incrementAndGet();"),
  COPY_WITHOUT_CLAIM(
      fray("takerAndCompaction", "queue"), "queue/SegmentChain", "next = next.enter();", ""),
  ONE_PASS_OVER_LANES(
      fray("lanesThatAreNeverEmpty", "lanes"),
      "queue/Lanes",
      "if (ends == before) {",
      "if (true) {"),
  SHARE_IGNORES_SIZE(
      fray("offersForTheLastRoom", "lanes"),
      "queue/LaneShares",
      "Math.max(lane.capacity(), lane.size())",
      "lane.size()"),
  NO_SUCCESSOR(
      fray("spinnerHandsOver", "queue"),
      "queue/Waiters",
      "we were the searcher or the watcher. signal();",
      ""),
  WATCHER_SLEEPS(
      fray("childAndWatcher", "lanes").alsoRace("ChildVsWatcher"),
      "queue/Waiters",
      "watcher ? Math.min(remainingNanos, Backoff.NAP_NANOS) : remainingNanos",
      "remainingNanos"),
  WATCHER_LEAVES_WITH_THE_ROLE(
      fray("childAndWatcher", "lanes").alsoRace("ChildVsWatcher"),
      "queue/Waiters",
      "watch.resign();",
      ""),
  WATCHER_SIGNALS_BEFORE_IT_RESIGNS(
      fray("childAndWatcher", "lanes"),
      "queue/Waiters",
      "if (watcher && watch != null) { watch.resign(); } // Wakes a successor for whatever arrived while we were the searcher or the watcher. signal();",
      // Fray ends a timed wait only when no other thread can run, which widens the window.
      "signal(); if (watcher && watch != null) { new java.util.concurrent.CountDownLatch(1).await(1, java.util.concurrent.TimeUnit.MILLISECONDS); watch.resign(); }"),
  WATCHER_SEEN_BEFORE_THE_OFFER(
      fray("childAndWatcher", "lanes"),
      "queue/WaitingQueue",
      "if (!store.offer(requireNonNull(item))) { return false; } if (takers.needsSignal() && !(watch.isHeld() &&",
      "boolean held = watch.isHeld(); if (!store.offer(requireNonNull(item))) { return false; } if (takers.needsSignal() && !(held &&"),
  LONE_ITEM_LEFT_TO_ITS_OWNER(
      fray("ownerAndThief", "lanes").alsoRace("ChildVsWatcher"),
      "queue/LanePoller",
      "keepOnlyTheFirst();",
      "end();"),
  TABLE_SHOWN_BEFORE_IT_IS_FULL(
      race("OwnLaneVsNewWorkers"),
      "queue/WorkerLanes",
      "kept.forEach(entry -> insert(entry, rebuilt));",
      "table = rebuilt; kept.forEach(entry -> insert(entry, rebuilt));");

  /** A jcstress race or a Fray scenario, and what it runs on. */
  record Catcher(boolean needsFray, String test, String target, List<RaceCatch> races) {
    Catcher alsoRace(String race) {
      List<RaceCatch> more = new ArrayList<>(races);
      more.add(new RaceCatch(race, null, null));
      return new Catcher(needsFray, test, target, more);
    }

    /** For the race named last, the copy spins before it uses the name that follows the ^. */
    Catcher widened(String file, String window) {
      List<RaceCatch> edited = new ArrayList<>(races);
      edited.add(new RaceCatch(edited.remove(races.size() - 1).race(), file, window));
      return new Catcher(needsFray, test, target, edited);
    }
  }

  /**
   * A race that must catch a fault on the cas pool or TaskQueue, and the window to widen, if any.
   */
  record RaceCatch(String race, String file, String window) {}

  private static final Path SOURCES = Path.of("../impl/pools/src/main/java/dev/poolbench");

  @SuppressWarnings("ImmutableEnumChecker")
  final Catcher catcher;

  private final String file;
  private final String sound;
  private final String faulty;

  BrokenPool(Catcher catcher, String file, String sound, String faulty) {
    this.catcher = catcher;
    this.file = file;
    this.sound = sound;
    this.faulty = faulty;
  }

  private static Catcher race(String test) {
    return new Catcher(false, test, "cas", List.of()).alsoRace(test);
  }

  private static Catcher fray(String test, String target) {
    return new Catcher(true, test, target, List.of());
  }

  static List<BrokenPool> forFray() {
    return Stream.of(values()).filter(pool -> pool.catcher.needsFray()).toList();
  }

  /** The source with the fault in it. Fails unless the edit applies in exactly one place. */
  String editedSource() throws IOException {
    return edit(sourceOf(file), sound, faulty);
  }

  /** The sources with the fault in them, and with its window widened if the race needs that. */
  Map<String, String> sourcesFor(RaceCatch race) throws IOException {
    Map<String, String> sources = new HashMap<>(Map.of(file, editedSource()));
    if (race.file() != null) {
      String source = sources.getOrDefault(race.file(), sourceOf(race.file()));
      String widened =
          race.window().replaceFirst("\\^(\\w+)", Window.class.getName() + ".widen($1)");
      sources.put(race.file(), edit(source, race.window().replace("^", ""), widened));
    }
    return sources;
  }

  private static String sourceOf(String file) throws IOException {
    return Files.readString(SOURCES.resolve(file + ".java"));
  }

  private String edit(String source, String before, String after) {
    Pattern place =
        Pattern.compile(Stream.of(before.split(" ")).map(Pattern::quote).collect(joining("\\s+")));
    assertThat(place.matcher(source).results().count()).as("places where %s applies", this).isOne();
    return place.matcher(source).replaceFirst(Matcher.quoteReplacement(after));
  }

  /** Compiles the faulty class into a folder, to go ahead of the library on a class path. */
  void compileInto(Path folder) throws IOException, InterruptedException {
    Path copy =
        Files.writeString(folder.resolve(Path.of(file + ".java").getFileName()), editedSource());
    // Fray's JDK has no compiler, so the build names one.
    Path javac =
        Path.of(System.getProperty("jdk", System.getProperty("java.home")), "bin", "javac");
    Launch compiler =
        Launch.of(
            folder,
            List.of(
                javac.toString(),
                "-proc:none",
                "--release",
                "17",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                ".",
                copy.toString()));
    assertThat(compiler.exitCode()).as(compiler.err()).isZero();
  }
}
