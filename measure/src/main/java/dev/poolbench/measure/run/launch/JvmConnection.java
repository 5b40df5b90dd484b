package dev.poolbench.measure.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scheduler's end of the socket to a {@link TurnHook}, and the process behind it. */
public final class JvmConnection {
  /** For a benchmark to heed an interrupt, or for JMH to notice that its fork was killed. */
  static final Duration GRACE = Duration.ofSeconds(5);

  /** Sent in the JVM's name once its launcher has returned. Nothing that follows is read. */
  private static final String ENDED = "ended";

  /** The process ids of all JVMs that are connected. */
  private static final Set<Long> CONNECTED = ConcurrentHashMap.newKeySet();

  private final ServerSocketChannel server;
  private final List<ProcessHandle> olderProcesses = ProcessHandle.current().descendants().toList();
  private final BlockingDeque<String> messages = new LinkedBlockingDeque<>();

  /** Written before the first message is passed on. */
  private volatile @Nullable SocketChannel channel;

  private String state = "";
  private Optional<ProcessHandle> process = Optional.empty();
  private Optional<ProcessHandle> parent = Optional.empty();
  private long largestHeap;
  private long heapLimit;
  private long lastOperations;

  JvmConnection(ServerSocketChannel server) {
    this.server = server;
  }

  Path socketPath() throws IOException {
    return ((UnixDomainSocketAddress) server.getLocalAddress()).getPath();
  }

  /** Passes on what the hook says, until the connection ends. It needs a thread of its own. */
  void listen() {
    long pid = -1;
    try (server;
        SocketChannel accepted = server.accept()) {
      server.close();
      channel = accepted;
      BufferedReader lines = new BufferedReader(Channels.newReader(accepted, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (pid < 0) {
          pid = Long.parseLong(line.split(" ", -1)[1]);
          CONNECTED.add(pid);
        }
        messages.add(line);
      }
    } catch (IOException e) {
      // The JVM has gone or never came, and its launcher will say why.
    } finally {
      CONNECTED.remove(pid);
    }
  }

  void noteEnded() {
    messages.add(ENDED);
  }

  /** Whether the JVM waits at this state of {@link TurnHook}. */
  boolean isAt(String hookState) {
    return state.equals(hookState);
  }

  boolean hasStarted() {
    return !state.isEmpty();
  }

  boolean hasEnded() {
    return isAt(ENDED);
  }

  public long largestHeap() {
    return largestHeap;
  }

  public long heapLimit() {
    return heapLimit;
  }

  /** How many operations the JVM completed in its last turn. */
  public long lastOperations() {
    return lastOperations;
  }

  public Duration cpuTime() {
    return process.flatMap(jvm -> jvm.info().totalCpuDuration()).orElse(Duration.ZERO);
  }

  void send(byte order) {
    try {
      if (channel != null) {
        channel.write(ByteBuffer.wrap(new byte[] {order}));
      }
    } catch (IOException e) {
      // It has died, and its launcher will say so.
    }
  }

  /** Interrupts the benchmark, and returns the hook's answer. Empty if none came. */
  Optional<String> interrupt() throws InterruptedException {
    send(TurnHook.INTERRUPT);
    String answer = messages.poll(GRACE.toNanos(), NANOSECONDS);
    if (answer != null && !isAnswer(answer)) {
      // The turn ended just then.
      messages.addFirst(answer);
    }
    return Optional.ofNullable(answer).filter(JvmConnection::isAnswer);
  }

  private static boolean isAnswer(String message) {
    return message.startsWith(TurnHook.STUCK_AT) || message.equals(TurnHook.IN_FIXTURE);
  }

  /** Returns true once the JVM waits for a turn or has ended, and false if the time runs out. */
  boolean awaitPause(Duration limit) throws InterruptedException {
    String message;
    do {
      message = messages.poll(limit.toNanos(), NANOSECONDS);
    } while (message != null && isAnswer(message));
    if (message != null) {
      readStatus(message);
    }
    return message != null;
  }

  private void readStatus(String message) {
    String[] words = message.split(" ", -1);
    state = words[0];
    if (!hasEnded()) {
      process = process.or(() -> ProcessHandle.of(Long.parseLong(words[1])));
      parent = parent.or(() -> process.flatMap(ProcessHandle::parent));
      largestHeap = Math.max(largestHeap, Long.parseLong(words[2]));
      heapLimit = Long.parseLong(words[3]);
      lastOperations = Long.parseLong(words[4]);
    }
  }

  /** The fork goes first, so that the JMH that started it can log the end and clear up. */
  void kill() throws InterruptedException {
    while (!hasEnded()) {
      // Each time round, since one that was still starting may have connected by now.
      process.ifPresent(JvmConnection::killWithChildren);
      if (!awaitPause(GRACE)) {
        parent
            .map(Stream::of)
            .orElseGet(
                () -> ProcessHandle.current().children().filter(JvmConnection::isUnconnected))
            .filter(other -> !other.equals(ProcessHandle.current()))
            .filter(other -> !olderProcesses.contains(other))
            .forEach(JvmConnection::killWithChildren);
      }
    }
  }

  /** Of a JVM that never connects we know only that it is new, and none of those that did. */
  private static boolean isUnconnected(ProcessHandle child) {
    return Stream.concat(Stream.of(child), child.descendants())
        .noneMatch(each -> CONNECTED.contains(each.pid()));
  }

  private static void killWithChildren(ProcessHandle process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  void close() throws IOException {
    server.close();
  }
}
