package dev.poolbench.measure.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.measure.engine.hook.TurnHook;
import dev.poolbench.measure.model.Cell;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One fork, which runs only when given a turn. The other end of a {@link TurnHook}. */
final class LiveJvm {
  /** Sent in the fork's name once the launcher has returned. Nothing that follows is read. */
  private static final String ENDED = "ended";

  /** For a benchmark to heed an interrupt, or for JMH to notice that its fork was killed. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** JMH gives a fork's stray threads 30 s, and a profiler may then work on what it found. */
  private static final Duration TIME_TO_EXIT = Timing.JMH_TIMEOUT;

  /** The process ids of all JVMs that are connected. */
  private static final Set<Long> GREETED = ConcurrentHashMap.newKeySet();

  private final Cell cell;
  private final Timing timing;
  private final ServerSocketChannel server;
  private final List<ProcessHandle> olderProcesses = ProcessHandle.current().descendants().toList();
  private final BlockingDeque<String> messages = new LinkedBlockingDeque<>();
  private final CompletableFuture<Map<Cell, String>> launched = new CompletableFuture<>();

  /** Written before the first message is passed on. */
  private volatile @Nullable SocketChannel channel;

  private String state = "";
  private Optional<ProcessHandle> process = Optional.empty();
  private Optional<ProcessHandle> host = Optional.empty();
  private @Nullable String hang;
  private long largestHeap;
  private long heapLimit;
  private long lastOperations;
  private long turns;

  /** Starts the JVM. {@link #awaitStart} must come before its first turn. */
  LiveJvm(Cell cell, int round, Timing timing, Launcher launcher, Scratch scratch)
      throws IOException {
    this.cell = cell;
    this.timing = timing;
    server = scratch.newSocket();
    String profiler =
        TurnHook.class.getName()
            + ":"
            + (timing.sliced() ? TurnHook.SLICED : TurnHook.WHOLE)
            + ((UnixDomainSocketAddress) server.getLocalAddress()).getPath();
    Hook hook =
        new Hook(
            scratch.classes(),
            scratch.newFolder(),
            flags -> timing.applyTo(flags).with("wf", 0).and("prof", profiler),
            timing);
    inBackground(this::listen);
    inBackground(() -> launch(launcher, round, hook));
  }

  /** Returns once the JVM waits for its first turn, or has ended. */
  void awaitStart() throws InterruptedException {
    if (state.isEmpty() && !awaitRest(Timing.JMH_TIMEOUT)) {
      hang = "did not start within " + Progress.clock(Timing.JMH_TIMEOUT);
      kill();
    }
  }

  private static void inBackground(Runnable job) {
    Thread thread = new Thread(job, "poolbench-jvm");
    thread.setDaemon(true);
    thread.start();
  }

  private void launch(Launcher launcher, int round, Hook hook) {
    try {
      launched.complete(launcher.fork(cell, round, hook));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      launched.completeExceptionally(e);
    } finally {
      messages.add(ENDED);
    }
  }

  private void listen() {
    long pid = -1;
    try (server;
        SocketChannel accepted = server.accept()) {
      server.close();
      channel = accepted;
      BufferedReader lines = new BufferedReader(Channels.newReader(accepted, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (pid < 0) {
          pid = Long.parseLong(line.split(" ", -1)[1]);
          GREETED.add(pid);
        }
        messages.add(line);
      }
    } catch (IOException e) {
      // The JVM has gone or never came, and its launcher will say why.
    } finally {
      GREETED.remove(pid);
    }
  }

  Cell cell() {
    return cell;
  }

  boolean isAt(String hookState) {
    return state.equals(hookState);
  }

  boolean hasEnded() {
    return isAt(ENDED);
  }

  boolean isHalfWarm() {
    return 2 * turns >= (long) timing.warmup().count() * timing.warmup().slicesInEach();
  }

  boolean hasHung() {
    return hang != null;
  }

  /** Some benchmarks block by design, and set a short timeout so as to be interrupted. */
  boolean expectsInterrupts() {
    return !timing.timeout().equals(Timing.JMH_TIMEOUT);
  }

  long largestHeap() {
    return largestHeap;
  }

  long heapLimit() {
    return heapLimit;
  }

  long lastOperations() {
    return lastOperations;
  }

  Duration cpuTime() {
    return process.flatMap(jvm -> jvm.info().totalCpuDuration()).orElse(Duration.ZERO);
  }

  /** Returns once the JVM waits again or has ended. One that an interrupt cannot free is killed. */
  void takeTurn() throws InterruptedException {
    beginTurn();
    awaitEndOfTurn();
  }

  void beginTurn() {
    turns++;
    send(isAt(TurnHook.BEFORE_EXIT) ? TurnHook.LEAVE : TurnHook.GO);
  }

  void awaitEndOfTurn() throws InterruptedException {
    long start = System.nanoTime();
    Duration patience = isAt(TurnHook.BEFORE_EXIT) ? TIME_TO_EXIT : timing.patience();
    while (!awaitRest(patience)) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      send(TurnHook.INTERRUPT);
      String answer = messages.poll(GRACE.toNanos(), NANOSECONDS);
      if (answer != null && !isAnswer(answer)) {
        // The turn ended just then.
        messages.addFirst(answer);
      }
      if (!TurnHook.IN_FIXTURE.equals(answer) || waited.compareTo(Timing.JMH_TIMEOUT) >= 0) {
        hang = hangOf(answer, waited);
        if (!awaitRest(GRACE)) {
          kill();
        } else if (!timing.sliced()) {
          // In a whole fork, JMH's rule holds: an iteration may end by an interrupt.
          hang = null;
        }
        return;
      }
    }
  }

  private static String hangOf(@Nullable String answer, Duration waited) {
    String place =
        answer == null || !isAnswer(answer)
            ? ""
            : answer
                .replace(TurnHook.STUCK_AT, " at ")
                .replace(TurnHook.IN_FIXTURE, " in set-up or tear-down");
    return "hung for " + Progress.clock(waited) + place + "; JMH's -to sets the limit";
  }

  private static boolean isAnswer(String message) {
    return message.startsWith(TurnHook.STUCK_AT) || message.equals(TurnHook.IN_FIXTURE);
  }

  private boolean awaitRest(Duration limit) throws InterruptedException {
    String message;
    do {
      message = messages.poll(limit.toNanos(), NANOSECONDS);
    } while (message != null && isAnswer(message));
    if (message != null) {
      comeToRest(message);
    }
    return message != null;
  }

  private void comeToRest(String message) {
    String[] words = message.split(" ", -1);
    state = words[0];
    if (!hasEnded()) {
      process = process.or(() -> ProcessHandle.of(Long.parseLong(words[1])));
      host = host.or(() -> process.flatMap(ProcessHandle::parent));
      largestHeap = Math.max(largestHeap, Long.parseLong(words[2]));
      heapLimit = Long.parseLong(words[3]);
      lastOperations = Long.parseLong(words[4]);
    }
  }

  private void send(byte order) {
    try {
      if (channel != null) {
        channel.write(ByteBuffer.wrap(new byte[] {order}));
      }
    } catch (IOException e) {
      // It has died, and its launcher will say so.
    }
  }

  /** The fork first, so that its JMH can log the end and clear up. */
  void kill() throws InterruptedException {
    while (!hasEnded()) {
      // Each time round, since one that was still starting may have greeted by now.
      process.ifPresent(LiveJvm::killWithChildren);
      if (!awaitRest(GRACE)) {
        host.map(Stream::of)
            .orElseGet(() -> ProcessHandle.current().children().filter(LiveJvm::hasNotGreeted))
            .filter(other -> !other.equals(ProcessHandle.current()))
            .filter(other -> !olderProcesses.contains(other))
            .forEach(LiveJvm::killWithChildren);
      }
    }
  }

  /** Of a JVM that never greets we know only that it is new, and none of those that did. */
  private static boolean hasNotGreeted(ProcessHandle child) {
    return Stream.concat(Stream.of(child), child.descendants())
        .noneMatch(each -> GREETED.contains(each.pid()));
  }

  private static void killWithChildren(ProcessHandle process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  /** Once it has ended: the cause, if it failed. */
  Optional<String> failure() throws IOException {
    server.close();
    try {
      Optional<String> reported = launched.join().values().stream().findFirst();
      return hang != null ? Optional.of(hang) : reported;
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
